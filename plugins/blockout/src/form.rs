//! The geometry of each kind of shape. Each fills a box from its origin to its size.

use std::f64::consts::{PI, TAU};

use maquette_sdk::prelude::*;

use crate::face::Face;
use crate::solid::Solid;

/// The least size on any axis, in metres.
pub const LEAST: f64 = 0.001;
/// The greatest size on any axis, in metres.
pub const MOST: f64 = 100_000.0;
pub const SIDES: std::ops::RangeInclusive<f64> = 3.0..=128.0;
const MOST_STEPS: f64 = 200.0;

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Figure {
    #[default]
    Box,
    Ramp,
    Stairs,
    Cylinder,
    Arch,
    Room,
}

impl Figure {
    pub const ALL: [Self; 6] = [Self::Box, Self::Ramp, Self::Stairs, Self::Cylinder, Self::Arch, Self::Room];

    pub fn name(self) -> &'static str {
        ["box", "ramp", "stairs", "cylinder", "arch", "room"][self as usize]
    }

    pub fn label(self) -> &'static str {
        ["Box", "Ramp", "Stairs", "Cylinder", "Arch", "Room"][self as usize]
    }

    pub fn icon(self) -> &'static str {
        ["cube", "angle", "steps", "cylinder", "rainbow", "house-simple"][self as usize]
    }

    pub fn named(name: &str) -> Self {
        Self::ALL.into_iter().find(|figure| figure.name() == name).unwrap_or_default()
    }

    pub fn has(self, face: Face) -> bool {
        match face {
            Face::Top | Face::Bottom => true,
            Face::Around => self == Self::Cylinder,
            Face::Inside => matches!(self, Self::Arch | Self::Room),
            Face::Floor => self == Self::Room,
            Face::Front => !matches!(self, Self::Cylinder | Self::Ramp),
            Face::Left | Face::Right | Face::Back => self != Self::Cylinder,
        }
    }
}

/// All that a shape's geometry follows from.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    pub figure: Figure,
    pub size: DVec3,
    step_height: f64,
    sides: u32,
    thickness: f64,
    roof: bool,
}

impl Form {
    /// Values out of range, as a file may hold, are taken as the nearest that make sense.
    pub fn read(shape: Object<'_>) -> Self {
        Self {
            figure: Figure::named(&shape.text("shape")),
            size: shape.get::<DVec3>("size").unwrap_or(DVec3::ONE).map(|length| length.clamp(LEAST, MOST)),
            step_height: shape.get("step_height").unwrap_or(LEAST).max(LEAST),
            sides: (shape.get::<i64>("sides").unwrap_or(0) as f64).clamp(*SIDES.start(), *SIDES.end()) as u32,
            thickness: shape.get("thickness").unwrap_or(LEAST).max(LEAST),
            roof: shape.get("roof").unwrap_or(false),
        }
    }

    /// With an arch or a room filled in, which is how it cuts.
    pub fn filled(self) -> Solid {
        let size = self.size;
        match self.figure {
            Figure::Box | Figure::Room => cuboid(DVec3::ZERO, size),
            Figure::Ramp => {
                let outline =
                    [(DVec3::ZERO, Face::Bottom), (DVec3::Z * size, Face::Top), (DVec3::Y * size, Face::Back)];
                Solid::prism(&outline, DVec3::X * size, [Face::Left, Face::Right])
            }
            Figure::Stairs => {
                let count = (size.y / self.step_height).round().clamp(1.0, MOST_STEPS);
                let step = |step: u32| {
                    let [front, back] = [step, step + 1].map(|edge| f64::from(edge) / count);
                    cuboid(DVec3::Z * size * (1.0 - back), size * DVec3::new(1.0, back, 1.0 - front))
                };
                Solid::row(&(0..count as u32).map(step).collect::<Vec<_>>())
            }
            Figure::Cylinder => {
                let corner = |side: u32| {
                    let way = DVec2::from_angle(TAU * f64::from(side) / f64::from(self.sides));
                    (DVec3::new(1.0 + way.x, 0.0, 1.0 + way.y) * size / 2.0, Face::Around)
                };
                Solid::prism(
                    &(0..self.sides).map(corner).collect::<Vec<_>>(),
                    DVec3::Y * size,
                    [Face::Bottom, Face::Top],
                )
            }
            Figure::Arch => self.doorway(DVec3::ZERO, size),
        }
    }

    pub fn solid(self) -> Solid {
        let (mut solid, size) = (self.filled(), self.size);
        // However thick it is asked to be, some of the hollow is left.
        let wall = DVec3::splat(self.thickness).min(size / 3.0);
        let mut hollow = match self.figure {
            Figure::Arch => {
                let wall = wall.x.min(wall.y);
                self.doorway(DVec3::X * wall, size - DVec3::new(2.0 * wall, wall, 0.0))
            }
            Figure::Room => cuboid(wall, size - if self.roof { wall } else { wall.with_y(0.0) }),
            _ => return solid,
        };
        for polygon in &mut hollow.surface {
            polygon.face = if polygon.face == Face::Bottom { Face::Floor } else { Face::Inside };
        }
        solid.cut(&hollow, None);
        solid
    }

    /// A slab with a round top, which is a half circle if there is the height for one.
    fn doorway(self, corner: DVec3, size: DVec3) -> Solid {
        // An even number puts a corner at the crown.
        let (segments, rise) = (self.sides.div_ceil(4) * 2, size.y.min(size.x / 2.0));
        let curve = (0..=segments).map(|index| {
            let way = DVec2::from_angle(PI * f64::from(index) / f64::from(segments));
            let point = DVec3::new((1.0 + way.x) * size.x / 2.0, size.y - rise * (1.0 - way.y), 0.0);
            (corner + point, if index == segments { Face::Left } else { Face::Top })
        });
        let outline: Vec<_> = curve.chain([(corner, Face::Bottom), (corner + DVec3::X * size, Face::Right)]).collect();
        Solid::prism(&outline, DVec3::Z * size, [Face::Back, Face::Front])
    }
}

fn cuboid(min: DVec3, max: DVec3) -> Solid {
    let outline = [
        (min, Face::Bottom),
        (min.with_x(max.x), Face::Right),
        (max.with_z(min.z), Face::Top),
        (min.with_y(max.y), Face::Left),
    ];
    Solid::prism(&outline, DVec3::Z * (max - min), [Face::Back, Face::Front])
}
