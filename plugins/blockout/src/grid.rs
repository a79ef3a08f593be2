//! The material of a shape that has been given none: a grid that shows its scale.

use maquette_sdk::model::geometry::{Image, Material, Mesh, Model, Texture};
use maquette_sdk::prelude::*;

pub const GRID: &str = "builtin:grid";
/// Pixels across one metre.
const SIZE: u32 = 128;

pub fn register(plugin: &mut Plugin) {
    plugin.loader("blockout.grid", |_| Ok(model())).builtins(&[GRID]).reads_materials();
}

fn model() -> Model {
    let pixels = (0..SIZE * SIZE).map(|index| shade(index % SIZE, index / SIZE));
    let sample = Mesh {
        positions: vec![[-1.0, 0.0, -1.0], [-1.0, 0.0, 1.0], [1.0, 0.0, 1.0], [1.0, 0.0, -1.0]],
        uvs: vec![[0.0, 0.0], [0.0, 2.0], [2.0, 2.0], [2.0, 0.0]],
        indices: vec![0, 1, 2, 0, 2, 3],
        material: Some(0),
        ..Mesh::default()
    };
    Model {
        meshes: vec![sample],
        materials: vec![Material { base_texture: Some(Texture::new(0)), ..Material::default() }],
        images: vec![Image::Pixels { width: SIZE, rgba: pixels.flat_map(|grey| [grey, grey, grey, 255]).collect() }],
        ..Model::default()
    }
}

/// A line round each metre, and a faint chequer of half metres.
fn shade(x: u32, y: u32) -> u8 {
    match [x, y].map(|at| at.min(SIZE - 1 - at)).into_iter().min() {
        Some(0) => 135,
        Some(1) => 185,
        _ if (x < SIZE / 2) == (y < SIZE / 2) => 255,
        _ => 243,
    }
}
