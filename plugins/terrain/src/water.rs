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
const DEEP: f32 = 5.0;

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
    pub fn draw_over(self, ground: &Mesh, draw: Draw<'_>) {
        let is_wet = |corners: &&[u32]| corners.iter().any(|&at| ground.positions[at as usize][1] < self.level);
        let indices: Vec<u32> = ground.indices.chunks(3).filter(is_wet).flatten().copied().collect();
        if indices.is_empty() {
            return;
        }
        let shallow = (self.colour * 1.3 + Vec4::new(0.06, 0.28, 0.16, 0.0)).min(Vec4::ONE).with_w(0.3);
        let shade = |depth: f32| shallow.lerp(self.colour, 1.0 - (1.0 - (depth / DEEP).clamp(0.0, 1.0)).powi(2));
        let colours = ground.positions.iter().map(|position| shade(self.level - position[1]).into()).collect();
        let positions = ground.positions.iter().map(|&[x, _, z]| [x, self.level, z]).collect();
        show(Mesh { positions, colours, indices, ..Mesh::default() }, draw);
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
    // Only a tint that is not opaque has the corners' own alpha heeded.
    let tint = Colour::WHITE.with_alpha(0.995);
    draw.triangles(&mesh, &ModelVisual { tint, gloss: 0.75, outlined: false, ..ModelVisual::new("") });
}
