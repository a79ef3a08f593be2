//! The buildings, whose fronts are to +Z. Their footings go below the origin, for uneven ground.

use maquette_figure::Paint::{self, Plain, Team};

use crate::prop::Prop;

pub const STONE: Paint = Plain(0xa39e92);
pub const DARK_STONE: Paint = Plain(0x7d7970);
pub const TIMBER: Paint = Plain(0x5e4129);
pub const PLANK: Paint = Plain(0xa57c4c);
const PLASTER: Paint = Plain(0xeadfc4);
const SHADOW: Paint = Plain(0x2b2320);
const ROOF: Paint = Team(0xdcdcdc);
const CLOTH: Paint = Team(0xffffff);

pub fn all() -> Vec<(&'static str, Prop)> {
    vec![("hall", hall()), ("barracks", barracks()), ("house", house()), ("scaffold", scaffold()), ("banner", banner())]
}

/// Half-timbered walls under a tiled roof whose ridge runs along X. Gives the ridge's height.
fn cottage(prop: &mut Prop, [x, y, z]: [f32; 3], [width, height, depth]: [f32; 3]) -> f32 {
    let (eaves, rise) = (y + height, depth * 1.05);
    prop.at([x, 0.0, z], 0.0).cuboid(PLASTER, [y, eaves], [width, depth]);
    prop.cuboid(TIMBER, [eaves - 0.16, eaves], [width + 0.03, depth + 0.03]);
    prop.cuboid(TIMBER, [y, y + 0.12], [width + 0.03, depth + 0.03]);
    for course in [0.0, 1.0, 2.0] {
        let slice = |share: f32, lip: f32| {
            [eaves + rise * share, width + 0.25 - share * 0.5, (depth + 0.25) * (1.0 - share) + lip]
        };
        prop.lathe(ROOF, 4, &[slice(course / 3.0, 0.08), slice((course + 1.0) / 3.0, 0.0)]);
    }
    prop.cuboid(TIMBER, [eaves + rise - 0.06, eaves + rise + 0.08], [width - 0.15, 0.08]);
    for (across, side) in [-1.0, -0.33, 0.33, 1.0].into_iter().flat_map(|across| [(across, -1.0), (across, 1.0)]) {
        prop.at([x + across * width, 0.0, z + side * depth], 0.0).cuboid(TIMBER, [y, eaves], [0.07, 0.07]);
    }
    for across in [-0.66, 0.66] {
        let sill = y + height * 0.4;
        prop.at([x + across * width, 0.0, z], 0.0).cuboid(SHADOW, [sill, sill + 0.45], [0.18, depth + 0.02]);
    }
    eaves + rise
}

fn door(prop: &mut Prop, z: f32, width: f32, height: f32) {
    prop.at([0.0, 0.0, z], 0.0).cuboid(TIMBER, [0.0, height + 0.12], [width + 0.1, 0.06]);
    prop.cuboid(PLANK, [0.0, height], [width, 0.09]);
}

fn flag(prop: &mut Prop, [x, y, z]: [f32; 3], height: f32) {
    prop.at([x, y, z], 0.0).cuboid(TIMBER, [0.0, height], [0.035, 0.035]);
    prop.at([x + 0.36, y + height, z], 0.0).cuboid(CLOTH, [-0.5, -0.05], [0.33, 0.015]);
}

fn hall() -> Prop {
    let mut prop = Prop::default();
    prop.cuboid(DARK_STONE, [-1.0, 0.2], [2.4, 2.4]);
    prop.at([0.0, 0.0, 0.45], 0.0).cuboid(STONE, [0.2, 1.3], [2.05, 1.55]);
    cottage(&mut prop, [0.0, 1.3, 0.45], [2.1, 1.4, 1.6]);
    door(&mut prop, 2.05, 0.45, 1.65);
    for (x, height) in [(-1.4, 4.3), (1.55, 3.4)] {
        let girth = height * 0.2;
        let walls = [[0.2, 1.1], [height - 0.6, 0.95], [height - 0.5, 1.12], [height, 1.12]];
        prop.at([x, 0.0, -1.45], 0.0).lathe(STONE, 8, &walls.map(|[y, share]| [y, girth * share, girth * share]));
        prop.lathe(ROOF, 8, &[[height, girth * 1.3, girth * 1.3], [height + 1.5, 0.0, 0.0]]);
        prop.cuboid(SHADOW, [height - 1.2, height - 0.75], [0.1, girth + 0.02]);
    }
    flag(&mut prop, [-1.4, 5.6, -1.45], 0.9);
    prop
}

fn barracks() -> Prop {
    let mut prop = Prop::default();
    prop.cuboid(DARK_STONE, [-1.0, 0.15], [1.95, 1.95]);
    prop.cuboid(STONE, [0.15, 2.1], [1.5, 1.5]);
    prop.lathe(ROOF, 4, &[[2.1, 1.3, 1.3], [3.4, 0.12, 0.12]]);
    for turn in [0.0_f32, 90.0, 180.0, 270.0] {
        let (sine, cosine) = turn.to_radians().sin_cos();
        let place = |x: f32, z: f32| [x * cosine + z * sine, 0.0, z * cosine - x * sine];
        prop.at(place(1.45, 1.45), turn).cuboid(STONE, [0.15, 2.6], [0.38, 0.38]);
        prop.cuboid(DARK_STONE, [2.6, 2.85], [0.46, 0.46]);
        for x in [-0.65, 0.0, 0.65] {
            prop.at(place(x, 1.42), turn).cuboid(DARK_STONE, [2.1, 2.4], [0.19, 0.1]);
        }
        for x in [-0.8, 0.8] {
            prop.at(place(x, 1.52), turn).cuboid(CLOTH, [0.9, 1.95], [0.17, 0.02]);
        }
    }
    door(&mut prop, 1.5, 0.42, 1.6);
    flag(&mut prop, [0.0, 3.3, 0.0], 1.1);
    prop
}

fn house() -> Prop {
    let mut prop = Prop::default();
    prop.cuboid(DARK_STONE, [-1.0, 0.25], [1.4, 1.25]);
    let ridge = cottage(&mut prop, [0.0, 0.25, 0.0], [1.25, 1.6, 1.1]);
    door(&mut prop, 1.1, 0.28, 1.45);
    prop.at([0.65, 0.0, -0.35], 0.0).cuboid(STONE, [1.9, ridge + 0.35], [0.2, 0.2]);
    prop.cuboid(SHADOW, [ridge + 0.35, ridge + 0.37], [0.12, 0.12]);
    prop
}

/// Two metres each way, to be stretched round a building.
fn scaffold() -> Prop {
    let mut prop = Prop::default();
    prop.cuboid(Plain(0x8a7350), [-0.5, 0.05], [0.95, 0.95]);
    for (x, z, turn) in [(0.0, 0.97, 0.0), (0.0, -0.97, 0.0), (0.97, 0.0, 90.0), (-0.97, 0.0, 90.0)] {
        prop.at([x, 0.0, z], turn).cuboid(PLANK, [0.55, 0.62], [1.0, 0.02]);
        prop.cuboid(PLANK, [1.25, 1.32], [1.0, 0.02]).cuboid(TIMBER, [-0.5, 1.5], [0.03, 0.03]);
        prop.at([x + z, 0.0, z - x], 0.0).cuboid(TIMBER, [-0.5, 1.6], [0.035, 0.035]);
    }
    prop
}

fn banner() -> Prop {
    let mut prop = Prop::default();
    prop.lathe(STONE, 6, &[[-0.2, 0.3, 0.3], [0.2, 0.2, 0.2]]).cuboid(TIMBER, [0.2, 3.0], [0.04, 0.04]);
    prop.cuboid(TIMBER, [2.75, 2.82], [0.5, 0.04]);
    prop.at([0.0, 0.0, 0.06], 0.0).lathe(CLOTH, 4, &[[1.3, 0.0, 0.015], [1.7, 0.42, 0.015], [2.78, 0.42, 0.015]]);
    prop
}
