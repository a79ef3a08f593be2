//! A model with no bones, built from upright shapes.

use glam::{Affine3A, Quat};
use maquette_figure::{HIPS, Paint, Solid, ring};

#[derive(Default)]
pub struct Prop(pub Solid);

impl Prop {
    /// Puts what is added next at a point, turned by some degrees.
    pub fn at(&mut self, point: [f32; 3], degrees: f32) -> &mut Self {
        self.placed(Affine3A::from_rotation_translation(Quat::from_rotation_y(degrees.to_radians()), point.into()))
    }

    pub fn placed(&mut self, place: Affine3A) -> &mut Self {
        self.0.place = place;
        self
    }

    /// Joins slices from the lowest up. Each is a height, half a width and half a depth.
    pub fn lathe(&mut self, paint: Paint, sides: u16, slices: &[[f32; 3]]) -> &mut Self {
        let rings: Vec<_> = slices.iter().map(|&[y, width, depth]| ring([0.0, y, 0.0], width, depth, HIPS)).collect();
        self.0.loft(paint, sides, &rings);
        self
    }

    /// A box between two heights, of half a width and half a depth.
    pub fn cuboid(&mut self, paint: Paint, heights: [f32; 2], [width, depth]: [f32; 2]) -> &mut Self {
        self.lathe(paint, 4, &heights.map(|y| [y, width, depth]))
    }
}
