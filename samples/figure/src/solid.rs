//! Faceted shapes, coloured by vertex and weighted to bones.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec3};

use crate::posture::Bone;

/// An sRGB colour, and whether a team's colour multiplies it.
#[derive(Clone, Copy)]
pub enum Paint {
    /// As `0xRRGGBB`.
    Plain(u32),
    /// The same, in the material that is marked for a team.
    Team(u32),
}

/// A level slice of a shape.
#[derive(Clone, Copy)]
pub struct Ring {
    centre: Vec3,
    half_width: f32,
    half_depth: f32,
    /// It follows the two alike.
    bones: [Bone; 2],
}

/// A ring of half a width and half a depth.
pub fn ring(centre: [f32; 3], half_width: f32, half_depth: f32, bone: Bone) -> Ring {
    Ring { centre: centre.into(), half_width, half_depth, bones: [bone; 2] }
}

impl Ring {
    /// Has it bend between its bone and another.
    pub fn and(self, other: Bone) -> Self {
        Self { bones: [self.bones[0], other], ..self }
    }
}

pub struct Vertex {
    pub position: Vec3,
    pub colour: u32,
    pub bones: [Bone; 2],
}

#[derive(Default)]
pub struct Triangles {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u16>,
}

/// A model being made.
#[derive(Default)]
pub struct Solid {
    pub(crate) plain: Triangles,
    pub(crate) team: Triangles,
    /// Moves what is added.
    pub place: Affine3A,
}

impl Solid {
    /// Joins rings, from the lowest up, and closes the ends. Each has a flat side to the front.
    pub fn loft(&mut self, paint: Paint, sides: u16, rings: &[Ring]) {
        let (Paint::Plain(colour) | Paint::Team(colour)) = paint;
        let Triangles { vertices, indices } = if let Paint::Team(_) = paint { &mut self.team } else { &mut self.plain };
        let (first, step) = (vertices.len() as u16, TAU / f32::from(sides));
        for ring in rings {
            vertices.extend((0..sides).map(|side| {
                let (sine, cosine) = (step * (f32::from(side) + 0.5)).sin_cos();
                let out = Vec3::new(-sine * ring.half_width, 0.0, -cosine * ring.half_depth) / (step / 2.0).cos();
                Vertex { position: self.place.transform_point3(ring.centre + out), colour, bones: ring.bones }
            }));
        }
        let (at, top) = (|ring: u16, side: u16| first + ring * sides + side % sides, rings.len() as u16 - 1);
        let mut triangles = Vec::new();
        for (ring, side) in (0..top).flat_map(|ring| (0..sides).map(move |side| (ring, side))) {
            let [a, b, c, d] = [at(ring, side), at(ring, side + 1), at(ring + 1, side + 1), at(ring + 1, side)];
            triangles.extend([[a, b, c], [a, c, d]]);
        }
        for side in 1..sides - 1 {
            triangles
                .extend([[at(0, 0), at(0, side + 1), at(0, side)], [at(top, 0), at(top, side), at(top, side + 1)]]);
        }
        // A ring may be a point or an edge.
        let has_area = |corners: &[u16; 3]| {
            let [a, b, c] = corners.map(|corner| vertices[usize::from(corner)].position);
            (b - a).cross(c - a).length() > 1e-7
        };
        indices.extend(triangles.into_iter().filter(has_area).flatten());
    }

    /// A box of half a width, height and depth.
    pub fn block(&mut self, paint: Paint, [x, y, z]: [f32; 3], [width, height, depth]: [f32; 3], bone: Bone) {
        self.loft(paint, 4, &[y - height, y + height].map(|y| ring([x, y, z], width, depth, bone)));
    }
}
