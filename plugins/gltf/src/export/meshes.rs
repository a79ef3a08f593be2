//! Meshes. The pieces of a model that sit in one place are the primitives of one mesh.

use std::borrow::Cow;
use std::collections::HashMap;

use maquette_sdk::model::asset;
use maquette_sdk::model::export::{Model, Piece};
use maquette_sdk::model::geometry::{Material, Mesh};
use maquette_sdk::model::glam::Vec3;
use maquette_sdk::prelude::*;
use serde_json::{Value as Json, json};

use super::File;
use super::buffer::Buffer;

#[derive(Default)]
pub(super) struct Meshes {
    pub list: Vec<Json>,
    /// By the text of their primitives.
    known: HashMap<String, usize>,
    /// By the scene's mesh, and whether it must have texture coordinates.
    primitives: HashMap<(u32, bool), Json>,
    /// By the scene's model.
    of_models: HashMap<u32, Vec<(usize, DAffine3)>>,
}

impl Meshes {
    pub fn add(&mut self, name: &str, primitives: Json) -> usize {
        *self.known.entry(primitives.to_string()).or_insert_with(|| {
            self.list.push(json!({ "name": name, "primitives": primitives }));
            self.list.len() - 1
        })
    }
}

impl File<'_> {
    /// Each mesh of a model, with its `model_from_mesh`. `owner` names those that come from no file.
    pub(super) fn meshes_of(&mut self, index: u32, owner: &str) -> Result<Vec<(usize, DAffine3)>> {
        if let Some(known) = self.meshes.of_models.get(&index) {
            return Ok(known.clone());
        }
        let Model { asset, pieces, .. } = &self.scene.models[index as usize];
        if pieces.is_empty() && !asset.is_empty() {
            self.warnings
                .add(format!("the model {asset:?} has no triangles that could be read, so its objects are empty"));
        }
        let (name, mut meshes) = (if asset.is_empty() { owner } else { asset::stem(asset) }, Vec::new());
        for group in pieces.chunk_by(|a, b| a.model_from_mesh == b.model_from_mesh) {
            let primitives = group.iter().map(|piece| self.primitive(piece)).collect::<Result<_>>()?;
            meshes.push((self.meshes.add(name, primitives), group[0].model_from_mesh));
        }
        self.meshes.of_models.insert(index, meshes.clone());
        Ok(meshes)
    }

    /// A mesh that is not in the scene, and has no material.
    pub(super) fn bare_mesh(&mut self, name: &str, mesh: &Mesh) -> Result<usize> {
        let primitive = geometry(&mut self.buffer, mesh, false)?;
        Ok(self.meshes.add(name, json!([primitive])))
    }

    /// The same with a material.
    pub(super) fn made_primitive(&mut self, mesh: &Mesh, material: u32) -> Result<Json> {
        let mut primitive = geometry(&mut self.buffer, mesh, is_textured(&self.scene.materials[material as usize]))?;
        primitive["material"] = material.into();
        Ok(primitive)
    }

    pub(super) fn primitive(&mut self, &Piece { mesh, material, .. }: &Piece) -> Result<Json> {
        let key = (mesh, is_textured(&self.scene.materials[material as usize]));
        let mut primitive = match self.meshes.primitives.get(&key) {
            Some(known) => known.clone(),
            None => geometry(&mut self.buffer, &self.scene.meshes[mesh as usize], key.1)?,
        };
        self.meshes.primitives.entry(key).or_insert_with(|| primitive.clone());
        primitive["material"] = material.into();
        Ok(primitive)
    }
}

fn is_textured(material: &Material) -> bool {
    let Material { base_texture, emissive_texture, normal_texture, metallic_roughness_texture, .. } = material;
    base_texture.or(*emissive_texture).or(*normal_texture).or(*metallic_roughness_texture).is_some()
}

fn geometry(buffer: &mut Buffer, mesh: &Mesh, needs_uvs: bool) -> Result<Json> {
    if !mesh.positions.as_flattened().iter().chain(mesh.uvs.as_flattened()).all(|number| number.is_finite()) {
        return Err(Error::new("its mesh has numbers that are too large for glTF"));
    }
    let mut attributes = json!({ "POSITION": buffer.positions(&mesh.positions) });
    if !mesh.normals.is_empty() {
        attributes["NORMAL"] = buffer.vectors(&unit_normals(mesh)).into();
    }
    if !mesh.uvs.is_empty() {
        attributes["TEXCOORD_0"] = buffer.vectors(&mesh.uvs).into();
    } else if needs_uvs {
        attributes["TEXCOORD_0"] = buffer.vectors(&vec![[0.0; 2]; mesh.positions.len()]).into();
    }
    if !mesh.colours.is_empty() {
        let colours: Vec<[f32; 4]> = mesh.colours.iter().map(|colour| colour.map(|one| one.clamp(0.0, 1.0))).collect();
        attributes["COLOR_0"] = buffer.vectors(&colours).into();
    }
    Ok(json!({ "attributes": attributes, "indices": buffer.indices(&mesh.indices) }))
}

/// glTF allows no normal of zero length, so a vertex with one takes that of a triangle that it is in.
fn unit_normals(mesh: &Mesh) -> Cow<'_, [[f32; 3]]> {
    const NONE: [f32; 3] = [0.0; 3];
    if !mesh.normals.contains(&NONE) {
        return Cow::Borrowed(&mesh.normals);
    }
    let mut normals = mesh.normals.clone();
    for corners in mesh.indices.as_chunks::<3>().0 {
        let [a, b, c] = corners.map(|index| Vec3::from(mesh.positions[index as usize]));
        for index in corners.map(|index| index as usize) {
            if normals[index] == NONE {
                normals[index] = (b - a).cross(c - a).normalize_or_zero().into();
            }
        }
    }
    normals.into_iter().map(|normal| if normal == NONE { Vec3::Y.into() } else { normal }).collect()
}
