//! The scene's lists of models, meshes and materials.

use std::collections::{BTreeSet, HashMap};

use maquette_sdk::Warnings;
use maquette_sdk::model::asset;
use maquette_sdk::model::export::{Image, Model, Scene};
use maquette_sdk::model::geometry::{Material, Mesh};
use maquette_sdk::model::glam::Vec3;
use maquette_sdk::prelude::*;

use crate::table::{Lua, Table};
use crate::value::matrix;

/// What objects draw.
pub struct Drawn<'a> {
    pub models: Lua,
    pub meshes: Lua,
    pub materials: Lua,
    /// The files that the materials name.
    pub images: Vec<&'a Image>,
}

/// Some of a list's indices, in order of first use.
#[derive(Default)]
struct Used {
    indices: Vec<usize>,
    places: HashMap<u32, usize>,
}

impl Used {
    /// Its place in Lua's list.
    fn place(&mut self, index: u32) -> Lua {
        Lua::literal(self.places.entry(index).or_insert_with(|| {
            self.indices.push(index as usize);
            self.indices.len()
        }))
    }
}

impl<'a> Drawn<'a> {
    pub fn of(scene: &'a Scene, warnings: &mut Warnings) -> Self {
        let wanted = scene.options.get("triangles").and_then(Value::as_str).unwrap_or("made");
        let (mut meshes, mut materials) = (Used::default(), Used::default());
        let model = |model: &Model| {
            let is_made = model.asset.is_empty() || asset::scheme(&model.asset).is_some();
            let mut table = Table::new(2);
            if !model.asset.is_empty() {
                table.set("asset", Lua::text(&model.asset));
            }
            if wanted == "all" || wanted == "made" && is_made {
                let pieces = model.pieces.iter().map(|piece| {
                    let all = [("mesh", meshes.place(piece.mesh)), ("material", materials.place(piece.material))];
                    let moved = (piece.model_from_mesh != DAffine3::IDENTITY).then_some(piece.model_from_mesh);
                    Table::map(4, all.into_iter().chain(moved.map(|moved| ("matrix", matrix(moved)))))
                });
                table.set("pieces", Table::list(3, pieces));
            } else if model.asset.is_empty() {
                warnings.add("shapes that have no file, such as blockout, are left out, since `triangles` is \"none\"");
            }
            table.finish()
        };
        let models = Table::list(1, scene.models.iter().map(model));
        let materials: Vec<&Material> = materials.indices.iter().map(|&index| &scene.materials[index]).collect();
        let images: BTreeSet<u32> = materials.iter().filter_map(|one| Some(one.base_texture?.image)).collect();
        Self {
            models,
            meshes: Table::list(1, meshes.indices.iter().map(|&index| mesh(&scene.meshes[index]))),
            materials: Table::list(1, materials.iter().map(|one| material(scene, one, warnings))),
            images: images.into_iter().map(|index| &scene.images[index as usize]).collect(),
        }
    }
}

fn mesh(mesh: &Mesh) -> Lua {
    let vertex = |index: u32, flat: [f32; 3]| {
        let at = index as usize;
        let (uv, normal) = (mesh.uvs.get(at).unwrap_or(&[0.0; 2]), mesh.normals.get(at).unwrap_or(&flat));
        let colour = mesh.colours.get(at).map(|&colour| Colour::from_linear(colour).0.map(|channel| channel as f32));
        Lua::numbers(mesh.positions[at].iter().chain(uv).chain(normal).chain(colour.iter().flatten()).copied())
    };
    let (vertices, indices) = if mesh.normals.is_empty() {
        // Flat triangles cannot share their corners.
        let corners = mesh.indices.as_chunks::<3>().0.iter().flat_map(|corners| {
            let [a, b, c] = corners.map(|index| Vec3::from(mesh.positions[index as usize]));
            let normal = (b - a).cross(c - a).normalize_or(Vec3::Y) + 0.0;
            corners.map(|index| vertex(index, normal.into()))
        });
        (Table::list(3, corners), Table::list(3, (1..=mesh.indices.len()).map(Lua::literal)))
    } else {
        let vertices = (0..mesh.positions.len() as u32).map(|index| vertex(index, [0.0; 3]));
        (Table::list(3, vertices), Table::list(3, mesh.indices.iter().map(|index| Lua::literal(index + 1))))
    };
    Table::map(2, [("vertices", vertices), ("indices", indices)])
}

fn material(scene: &Scene, material: &Material, warnings: &mut Warnings) -> Lua {
    let mut table = Table::new(2);
    table.set("colour", Lua::numbers(Colour::from_linear(material.base_colour).0));
    if let Some(texture) = material.base_texture {
        table.set("texture", Lua::text(&scene.images[texture.image as usize].name));
    }
    if material.emissive != [0.0; 3] {
        let [red, green, blue] = material.emissive;
        table.set("emissive", Lua::numbers(Colour::from_linear([red, green, blue, 1.0]).0));
    }
    table.set("metallic", Lua::number(material.metallic));
    table.set("roughness", Lua::number(material.roughness));
    for (name, is_set) in [("double_sided", material.double_sided), ("unlit", material.unlit)] {
        if is_set {
            table.set(name, Lua::literal(true));
        }
    }
    if material.normal_texture.or(material.emissive_texture).or(material.metallic_roughness_texture).is_some() {
        warnings.add("a material keeps only its base texture: normal, emissive and roughness maps are left out");
    }
    table.finish()
}
