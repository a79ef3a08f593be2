//! Trees, rocks and walls, and the small things that play shows.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Affine3A;
use maquette_figure::Paint::Plain;

use crate::buildings::{DARK_STONE, PLANK, STONE, TIMBER};
use crate::prop::Prop;

pub fn all() -> Vec<(&'static str, Prop)> {
    let makers: [(_, fn(&mut Prop)); 8] = [
        ("grove", grove),
        ("birch", birch),
        ("rock", rock),
        ("wall", wall),
        ("logs", logs),
        ("ring", ring),
        ("arrow", arrow),
        ("firebolt", firebolt),
    ];
    let make = |(name, maker): (_, fn(&mut Prop))| {
        let mut prop = Prop::default();
        maker(&mut prop);
        (name, prop)
    };
    makers.map(make).into()
}

/// Slices that are as deep as they are wide.
fn round<const N: usize>(slices: [[f32; 2]; N]) -> [[f32; 3]; N] {
    slices.map(|[y, radius]| [y, radius, radius])
}

fn grove(prop: &mut Prop) {
    let trees = [
        (-0.8, -0.75, 1.15, 0x2f6b3a),
        (0.85, -0.6, 0.95, 0x3a7a3c),
        (-0.1, 0.3, 1.05, 0x2a6238),
        (-0.95, 0.95, 0.65, 0x468a44),
    ];
    for (x, z, size, green) in trees {
        prop.at([x, 0.0, z], x * 70.0).lathe(TIMBER, 5, &round([[-0.6, 0.18 * size], [size, 0.12 * size]]));
        for (foot, girth) in [(0.8, 0.9), (1.7, 0.72), (2.6, 0.5)] {
            prop.lathe(Plain(green), 7, &round([[foot * size, girth * size], [(foot + 1.6) * size, 0.0]]));
        }
    }
    prop.at([0.95, 0.0, 0.95], 0.0).lathe(TIMBER, 6, &round([[-0.4, 0.3], [0.3, 0.22]]));
    prop.lathe(Plain(0xe0c08a), 6, &round([[0.3, 0.2], [0.32, 0.2]]));
}

fn birch(prop: &mut Prop) {
    prop.lathe(Plain(0xd8d4c4), 5, &round([[-0.8, 0.13], [1.3, 0.08]]));
    prop.lathe(Plain(0x93a83c), 6, &round([[0.9, 0.35], [1.5, 0.9], [2.3, 0.75], [2.9, 0.2]]));
    prop.at([0.45, 0.0, 0.35], 20.0).lathe(Plain(0x6f9238), 5, &round([[-0.4, 0.45], [0.4, 0.6], [0.85, 0.2]]));
}

fn rock(prop: &mut Prop) {
    prop.lathe(STONE, 5, &[[-0.7, 0.8, 0.7], [0.35, 0.9, 0.75], [0.95, 0.55, 0.5], [1.2, 0.2, 0.15]]);
    prop.at([0.6, 0.0, 0.5], 40.0).lathe(DARK_STONE, 5, &round([[-0.5, 0.4], [0.25, 0.45], [0.55, 0.15]]));
}

/// Two metres of it.
fn wall(prop: &mut Prop) {
    prop.cuboid(DARK_STONE, [-1.0, 0.4], [1.0, 0.5]).cuboid(STONE, [0.4, 1.6], [1.0, 0.42]);
    prop.cuboid(DARK_STONE, [1.6, 1.75], [1.0, 0.5]);
    for x in [-0.5, 0.5] {
        prop.at([x, 0.0, 0.0], 0.0).cuboid(STONE, [1.75, 2.1], [0.28, 0.46]);
    }
}

/// On a worker's back.
fn logs(prop: &mut Prop) {
    for (y, z) in [(1.12, 0.28), (1.32, 0.26), (1.22, 0.44)] {
        prop.placed(Affine3A::from_translation([0.0, y, z].into()) * Affine3A::from_rotation_z(FRAC_PI_2));
        prop.lathe(PLANK, 6, &round([[-0.5, 0.09], [0.5, 0.09]]));
    }
}

/// Of radius 1.
fn ring(prop: &mut Prop) {
    for turn in (0..20_u8).map(|step| f32::from(step) / 20.0 * TAU) {
        prop.at([turn.sin(), 0.0, turn.cos()], turn.to_degrees()).lathe(
            Plain(0xffffff),
            4,
            &[[0.0, 0.17, 0.075], [0.02, 0.17, 0.0]],
        );
    }
}

fn arrow(prop: &mut Prop) {
    prop.placed(Affine3A::from_rotation_x(-FRAC_PI_2)).cuboid(PLANK, [-0.5, 0.35], [0.022, 0.022]);
    prop.lathe(DARK_STONE, 4, &round([[0.35, 0.06], [0.55, 0.0]]));
    prop.lathe(Plain(0xffffff), 4, &round([[-0.55, 0.07], [-0.3, 0.0]]));
}

fn firebolt(prop: &mut Prop) {
    prop.placed(Affine3A::from_rotation_x(-FRAC_PI_2));
    prop.lathe(Plain(0xfff2a0), 6, &round([[-0.1, 0.27], [0.15, 0.22], [0.3, 0.0]]));
    prop.lathe(Plain(0xffa028), 6, &round([[-0.55, 0.17], [-0.1, 0.27]]));
    prop.lathe(Plain(0xff4a1c), 6, &round([[-1.4, 0.0], [-0.55, 0.17]]));
}
