//! The character's body, and what it wears.

use crate::posture::{CAPE, CHEST, HEAD, HIPS, SIDES, Side};
use crate::solid::Paint::{self, Plain, Team};
use crate::solid::{Solid, ring};

pub const STEEL: Paint = Plain(0xc3ccd6);
pub const GOLD: Paint = Plain(0xe3b34a);
pub const LEATHER: Paint = Plain(0x6b4630);
pub const CLOTH: Paint = Team(0xffffff);
const SHADED_CLOTH: Paint = Team(0xc8c8c8);
const MAIL: Paint = Plain(0x6d7683);
const SKIN: Paint = Plain(0xeab590);
const LINEN: Paint = Plain(0xe2d6bb);
const DARK: Paint = Plain(0x23252d);

/// What the character wears. Each has the same bones and clips, and cloth in its team's colour.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Outfit {
    /// A plumed helmet, plate and a cape.
    Knight,
    /// A straw hat and rolled sleeves.
    Worker,
    /// A hood and a quiver.
    Archer,
    /// A robe, a beard and a pointed hat.
    Mage,
}

impl Outfit {
    /// Each of them.
    pub const ALL: [Self; 4] = [Self::Knight, Self::Worker, Self::Archer, Self::Mage];

    /// The stem of its files.
    pub fn name(self) -> &'static str {
        ["knight", "worker", "archer", "mage"][self as usize]
    }

    pub(crate) fn solid(self) -> Solid {
        let mut solid = Solid::default();
        let [sleeve, cuff, hose, boot] = match self {
            Self::Knight => [MAIL, STEEL, MAIL, STEEL],
            Self::Worker => [LINEN, SKIN, Plain(0x8a7355), LEATHER],
            Self::Archer => [Plain(0x55683f), LEATHER, Plain(0x4a4f3c), LEATHER],
            Self::Mage => [CLOTH, SHADED_CLOTH, DARK, LEATHER],
        };
        trunk(&mut solid, if self == Self::Mage { 0.36 } else { 0.7 });
        for side in SIDES {
            arm(&mut solid, side, [sleeve, cuff, if self == Self::Knight { LEATHER } else { SKIN }]);
            leg(&mut solid, side, [hose, boot]);
        }
        match self {
            Self::Knight => armour(&mut solid),
            Self::Worker => straw_hat(&mut solid),
            Self::Archer => hood_and_quiver(&mut solid),
            Self::Mage => hat_and_beard(&mut solid),
        }
        solid
    }
}

/// A tunic that ends at the height `hem`, with a belt.
fn trunk(solid: &mut Solid, hem: f32) {
    let flare = (1.0 - hem) * 0.14;
    let tunic = [
        ring([0.0, hem, 0.0], 0.2 + flare, 0.14 + flare, HIPS),
        ring([0.0, 1.02, 0.0], 0.165, 0.12, HIPS).and(CHEST),
        ring([0.0, 1.31, -0.01], 0.235, 0.155, CHEST),
        ring([0.0, 1.46, 0.0], 0.17, 0.1, CHEST),
    ];
    solid.loft(CLOTH, 8, &tunic);
    // The hem swings with the legs, or they would show through it.
    for vertex in solid.team.vertices.iter_mut().filter(|vertex| vertex.position.y == hem) {
        let thigh = SIDES[usize::from(vertex.position.x > 0.0)].thigh;
        vertex.bones = [thigh, if hem > 0.5 && vertex.position.z > 0.0 { HIPS } else { thigh }];
    }
    solid.loft(
        LEATHER,
        8,
        &[ring([0.0, 0.95, 0.0], 0.195, 0.15, HIPS), ring([0.0, 1.03, 0.0], 0.18, 0.135, HIPS).and(CHEST)],
    );
    solid.block(GOLD, [0.0, 0.985, -0.148], [0.04, 0.04, 0.012], HIPS);
}

fn arm(solid: &mut Solid, Side { sign, shoulder, forearm, hand, .. }: Side, [sleeve, cuff, glove]: [Paint; 3]) {
    let elbow = |half| ring([0.31 * sign, 1.11, 0.0], half, half, shoulder).and(forearm);
    let top = ring([0.255 * sign, 1.44, 0.0], 0.05, 0.055, shoulder);
    solid.loft(sleeve, 5, &[elbow(0.048), ring([0.28 * sign, 1.37, 0.0], 0.068, 0.068, shoulder), top]);
    solid.loft(
        cuff,
        5,
        &[
            ring([0.32 * sign, 0.89, 0.0], 0.042, 0.042, forearm),
            ring([0.312 * sign, 1.06, 0.0], 0.06, 0.06, forearm),
            elbow(0.048),
        ],
    );
    solid.block(glove, [0.32 * sign, 0.84, 0.0], [0.048, 0.055, 0.055], hand);
}

fn leg(solid: &mut Solid, Side { sign, thigh, shin, foot, .. }: Side, [hose, boot]: [Paint; 2]) {
    let x = 0.11 * sign;
    let knee = ring([x, 0.5, 0.0], 0.066, 0.07, thigh).and(shin);
    solid.loft(
        hose,
        5,
        &[ring([x, 0.4, 0.0], 0.058, 0.058, shin), knee, ring([x * 0.8, 0.93, 0.0], 0.072, 0.078, thigh)],
    );
    solid.loft(boot, 5, &[ring([x, 0.08, 0.0], 0.052, 0.056, shin), ring([x, 0.43, 0.0], 0.076, 0.08, shin)]);
    solid.loft(
        boot,
        4,
        &[
            ring([x, 0.0, -0.055], 0.068, 0.135, foot),
            ring([x, 0.06, -0.055], 0.068, 0.13, foot),
            ring([x, 0.14, 0.0], 0.055, 0.065, foot),
        ],
    );
}

/// Rings round the head, each as its height, its radius, and how far back it is.
fn headgear(solid: &mut Solid, paint: Paint, rings: &[[f32; 3]]) {
    let rings: Vec<_> = rings.iter().map(|&[y, radius, z]| ring([0.0, y, z], radius, radius, HEAD)).collect();
    solid.loft(paint, 8, &rings);
}

fn face(solid: &mut Solid) {
    headgear(solid, SKIN, &[[1.45, 0.08, -0.01], [1.54, 0.135, 0.0], [1.74, 0.135, 0.0]]);
    for x in [-0.045, 0.045] {
        solid.block(DARK, [x, 1.63, -0.132], [0.014, 0.022, 0.008], HEAD);
    }
}

fn cape(solid: &mut Solid) {
    let rings = [(0.62, 0.26, 0.27), (1.25, 0.19, 0.21), (1.45, 0.12, 0.15)];
    solid.loft(SHADED_CLOTH, 6, &rings.map(|(y, z, half_width)| ring([0.0, y, z], half_width * 0.87, 0.022, CAPE)));
}

fn armour(solid: &mut Solid) {
    headgear(solid, STEEL, &[[1.45, 0.125, -0.01], [1.56, 0.15, -0.005], [1.72, 0.145, 0.0], [1.8, 0.07, 0.0]]);
    solid.block(DARK, [0.0, 1.645, -0.115], [0.1, 0.016, 0.042], HEAD);
    solid.block(GOLD, [0.0, 1.62, -0.152], [0.014, 0.11, 0.012], HEAD);
    let plume = [([1.76, 0.06], [0.015, 0.1]), ([1.88, 0.08], [0.035, 0.16]), ([1.95, 0.12], [0.0, 0.1])];
    solid.loft(CLOTH, 4, &plume.map(|([y, z], [width, depth])| ring([0.0, y, z], width, depth, HEAD)));
    let breast = [
        ring([0.0, 1.17, -0.008], 0.21, 0.148, CHEST),
        ring([0.0, 1.31, -0.015], 0.245, 0.17, CHEST),
        ring([0.0, 1.47, 0.0], 0.175, 0.108, CHEST),
    ];
    solid.loft(STEEL, 8, &breast);
    for Side { sign, shoulder, .. } in SIDES {
        let rings = [(0.31, 1.3, 0.09), (0.295, 1.42, 0.095), (0.26, 1.48, 0.05)];
        solid.loft(STEEL, 6, &rings.map(|(x, y, half)| ring([x * sign, y, 0.0], half, half * 1.1, shoulder)));
    }
    cape(solid);
}

fn straw_hat(solid: &mut Solid) {
    face(solid);
    headgear(solid, Plain(0xd9bb6a), &[[1.69, 0.27, 0.0], [1.745, 0.14, 0.0], [1.84, 0.1, 0.0]]);
}

fn hood_and_quiver(solid: &mut Solid) {
    face(solid);
    headgear(
        solid,
        SHADED_CLOTH,
        &[[1.4, 0.19, 0.02], [1.5, 0.135, 0.05], [1.68, 0.16, 0.035], [1.76, 0.15, 0.0], [1.86, 0.0, 0.1]],
    );
    solid.loft(
        LEATHER,
        5,
        &[ring([-0.08, 0.98, 0.18], 0.045, 0.045, CHEST), ring([0.12, 1.45, 0.21], 0.06, 0.055, CHEST)],
    );
    solid.loft(LINEN, 4, &[ring([0.12, 1.45, 0.21], 0.02, 0.02, CHEST), ring([0.18, 1.6, 0.22], 0.045, 0.035, CHEST)]);
}

fn hat_and_beard(solid: &mut Solid) {
    face(solid);
    headgear(solid, SHADED_CLOTH, &[[1.69, 0.26, 0.0], [1.74, 0.14, 0.0], [1.96, 0.06, 0.04], [2.08, 0.0, 0.14]]);
    let beard = [(1.28, -0.19, 0.0), (1.5, -0.12, 0.085), (1.585, -0.1, 0.08)];
    solid.loft(Plain(0xeeeeea), 5, &beard.map(|(y, z, half)| ring([0.0, y, z], half, half * 0.6, HEAD)));
    cape(solid);
}
