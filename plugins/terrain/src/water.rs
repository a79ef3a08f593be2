//! The water's surface: clear over the shallows and opaque over the deeps.

use maquette_sdk::model::geometry::Mesh;
use maquette_sdk::model::glam::Vec4;
use maquette_sdk::model::visual::ModelVisual;
use maquette_sdk::prelude::*;
use maquette_terrain::Grid;

use crate::terrain::Terrain;

pub const COLOUR: &str = "water_colour";
pub const REACH: &str = "water_reach";

/// The depth in metres that hides the bottom.
const DEEP: f32 = 4.0;

#[derive(Clone, Copy, Debug)]
pub struct Water {
    level: f32,
    /// As linear light.
    colour: Vec4,
    reach: f32,
}

impl Water {
    pub fn of(terrain: &Terrain<'_>) -> Option<Self> {
        let (colour, reach) = (terrain.object.get::<Colour>(COLOUR)?, terrain.object.get::<f64>(REACH)?);
        Some(Self { level: terrain.water()? as f32, colour: colour.to_linear().into(), reach: reach as f32 })
    }

    /// Over each of a tile's triangles that is not all dry.
    pub fn draw_over(self, grid: Grid, ground: &Mesh, draw: Draw<'_>) {
        let is_wet = |corners: &&[u32]| corners.iter().any(|&at| ground.positions[at as usize][1] < self.level);
        let indices: Vec<u32> = ground.indices.chunks(3).filter(is_wet).flatten().copied().collect();
        if indices.is_empty() {
            return;
        }
        let shallow = (self.colour * 1.3 + Vec4::new(0.06, 0.28, 0.16, 0.0)).min(Vec4::ONE).with_w(0.42);
        let shade = |depth: f32| shallow.lerp(self.colour, 1.0 - (1.0 - (depth / DEEP).clamp(0.0, 1.0)).powi(2));
        let colours = ground.positions.iter().map(|position| shade(self.level - position[1]).into()).collect();
        let positions = ground.positions.iter().map(|&[x, _, z]| [x, self.level, z]).collect();
        let mut mesh = Mesh { positions, colours, indices, ..Mesh::default() };
        if self.reach <= 0.0 {
            self.close_edge(grid, ground, &mut mesh);
        }
        show(mesh, draw);
    }

    /// Hangs a wall from the surface to the bottom, where the terrain ends.
    fn close_edge(self, grid: Grid, ground: &Mesh, surface: &mut Mesh) {
        let (rim, corner) = (((grid.size - grid.spacing()) / 2.0) as f32, |at: u32| ground.positions[at as usize]);
        let is_on_rim = |[a, b]: &[u32; 2]| {
            [0, 2].iter().any(|&axis| corner(*a)[axis] == corner(*b)[axis] && corner(*a)[axis].abs() > rim)
        };
        let edges = surface.indices.as_chunks().0.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        for [a, b] in edges.filter(is_on_rim).collect::<Vec<_>>() {
            let below = surface.positions.len() as u32;
            surface.positions.extend([a, b].map(corner).map(|[x, y, z]| [x, y.min(self.level), z]));
            surface.colours.extend([(self.colour * 0.35).with_w(1.0).to_array(); 2]);
            surface.indices.extend([a, below, below + 1, a, below + 1, b]);
        }
    }

    /// A frame round the terrain.
    pub fn draw_beyond(self, grid: Grid, draw: Draw<'_>) {
        if self.reach > 0.0 {
            let square = |half: f32| {
                [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]].map(|[x, z]| [x * half, self.level, z * half])
            };
            let side = |a: u32| [a, a + 4, (a + 1) % 4 + 4, a, (a + 1) % 4 + 4, (a + 1) % 4];
            let positions = [0.0, self.reach].map(|beyond| square(grid.size as f32 / 2.0 + beyond)).concat();
            let (colours, indices) = (vec![self.colour.into(); 8], (0..4).flat_map(side).collect());
            show(Mesh { positions, colours, indices, ..Mesh::default() }, draw);
        }
    }
}

fn show(mut mesh: Mesh, draw: Draw<'_>) {
    mesh.normals = vec![[0.0, 1.0, 0.0]; mesh.positions.len()];
    // Never quite opaque, so that the deeps cast no shadow either.
    let tint = Colour::WHITE.with_alpha(0.998);
    draw.triangles(&mesh, &ModelVisual { tint, gloss: 0.75, outlined: false, ..ModelVisual::new("") });
}
