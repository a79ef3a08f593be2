//! The stock trees and rocks. Each reaches a little below its origin, so that it stands on a slope with no gap.

use std::f32::consts::TAU;

use fastrand::Rng;
use maquette_sdk::model::geometry::{Fragment, Material, Mesh, Model, Placement};
use maquette_sdk::model::glam::{Vec3, Vec4};
use maquette_sdk::prelude::*;

/// Each one's asset and label.
pub const PLANTS: [[&str; 2]; 4] =
    [["builtin:pine", "Pine"], ["builtin:oak", "Oak"], ["builtin:bush", "Bush"], ["builtin:boulder", "Boulder"]];
const BARK: [u32; 2] = [0x54402e, 0x6e543a];

pub fn register(plugin: &mut Plugin) {
    plugin.loader("terrain.plants", |file| model(file.name())).builtins(&PLANTS.map(|plant| plant[0]));
}

fn model(name: &str) -> Result<Model> {
    let mut shape = Shape { mesh: Mesh { material: Some(0), ..Mesh::default() }, random: Rng::with_seed(7) };
    match name.trim_start_matches("builtin:") {
        "pine" => {
            shape.turn(Vec3::ZERO, &[[0.3, -0.6], [0.16, 3.2]], 6, 0.0, BARK);
            for (radius, foot, top) in [(1.9, 2.6, 5.2), (1.55, 3.9, 6.3), (1.15, 5.1, 7.3), (0.75, 6.3, 8.4)] {
                let outline = [[0.0, foot + 0.3], [radius, foot], [0.0, top]];
                shape.turn(Vec3::ZERO, &outline, 8, 0.14, [0x2c5a3a, 0x4f8a4b]);
            }
        }
        "oak" => {
            shape.turn(Vec3::ZERO, &[[0.55, -0.6], [0.3, 0.6], [0.24, 3.2]], 6, 0.03, BARK);
            let crowns = [[0.0, 4.8, 0.0, 1.9], [1.4, 3.8, 0.5, 1.35], [-1.2, 3.9, 0.9, 1.3], [-0.3, 3.7, -1.4, 1.4]];
            for [x, y, z, radius] in crowns {
                shape.lump(Vec3::new(x, y, z), radius, 0.82, [0x47752f, 0x86ad45]);
            }
        }
        "bush" => {
            for [x, z, radius] in [[0.0, 0.0, 0.75], [0.6, 0.3, 0.5], [-0.45, 0.4, 0.45]] {
                shape.lump(Vec3::new(x, radius * 0.45, z), radius, 0.85, [0x3b6630, 0x6c9c44]);
            }
        }
        "boulder" => {
            shape.lump(Vec3::new(0.0, 0.25, 0.0), 0.95, 0.75, [0x6d6a67, 0xa39e95]);
            shape.lump(Vec3::new(0.85, 0.05, 0.45), 0.45, 0.8, [0x6d6a67, 0x99948b]);
        }
        _ => return Err(Error::new(format!("{name} is not a stock plant"))),
    }
    let placements = vec![Placement { mesh: 0, model_from_mesh: DAffine3::IDENTITY }];
    Ok(Model {
        meshes: vec![shape.mesh],
        materials: vec![Material::default()],
        fragments: vec![Fragment { placements, ..Fragment::default() }],
        ..Model::default()
    })
}

struct Shape {
    mesh: Mesh,
    random: Rng,
}

impl Shape {
    /// A rough ball, `squash` times as tall as it is wide.
    fn lump(&mut self, centre: Vec3, radius: f32, squash: f32, colours: [u32; 2]) {
        let outline = [[0.0, -1.0], [0.75, -0.65], [1.0, 0.05], [0.7, 0.7], [0.0, 1.0]];
        self.turn(centre, &outline.map(|[out, up]| [out * radius, up * radius * squash]), 7, radius * 0.13, colours);
    }

    /// Spins an outline of radii and heights into flat faces, whose colour goes from the first at its foot.
    fn turn(&mut self, centre: Vec3, outline: &[[f32; 2]], sides: usize, rough: f32, colours: [u32; 2]) {
        let (random, start) = (&mut self.random, self.mesh.positions.len() as f32);
        let ring = |(row, &[radius, height]): (usize, &[f32; 2])| -> Vec<Vec3> {
            let corner = |side: usize| {
                let (sin, cos) = (start + (side as f32 + row as f32 / 2.0) * TAU / sides as f32).sin_cos();
                let nudge = (Vec3::new(random.f32(), random.f32(), random.f32()) * 2.0 - 1.0) * rough.min(radius);
                centre + Vec3::new(cos * radius, height, -sin * radius) + nudge
            };
            (0..sides).map(corner).collect()
        };
        let rings: Vec<Vec<Vec3>> = outline.iter().enumerate().map(ring).collect();
        let [dark, light] = colours.map(|colour| Vec4::from(Colour::hex(colour).to_linear()));
        let (foot, top) = (centre.y + outline[0][1], centre.y + outline[outline.len() - 1][1]);
        for (pair, side) in rings.windows(2).flat_map(|pair| (0..sides).map(move |side| (pair, side))) {
            let (below, above, next) = (&pair[0], &pair[1], (side + 1) % sides);
            for [a, b, c] in [[below[side], below[next], above[side]], [below[next], above[next], above[side]]] {
                let Some(normal) = (b - a).cross(c - a).try_normalize() else { continue };
                let tone = self.random.f32() * 0.2;
                for corner in [a, b, c] {
                    let share = ((corner.y - foot) / (top - foot) * 0.8 + tone).clamp(0.0, 1.0);
                    self.mesh.indices.push(self.mesh.positions.len() as u32);
                    self.mesh.positions.push(corner.into());
                    self.mesh.normals.push(normal.into());
                    self.mesh.colours.push(dark.lerp(light, share).into());
                }
            }
        }
    }
}
