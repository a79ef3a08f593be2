//! What the unit tests of the model readers share. Each includes this file by its path.

use std::collections::HashMap;

use maquette_sdk::model::geometry::Model;
use maquette_sdk::model::glam::{DAffine3, DVec3};
use maquette_sdk::model::{Pose, Record, Value, asset};

pub type Triangle = [DVec3; 3];

/// The triangles of a fragment, moved by `matrix`.
pub fn triangles(model: &Model, fragment: &str, matrix: DAffine3) -> Vec<Triangle> {
    let fragment = model.fragments.iter().find(|one| one.name == fragment).unwrap();
    let placed = fragment.placements.iter().flat_map(|placement| {
        let (mesh, matrix) = (&model.meshes[placement.mesh as usize], matrix * placement.model_from_mesh);
        let point = move |index: u32| matrix.transform_point3(mesh.positions[index as usize].map(f64::from).into());
        mesh.indices.as_chunks::<3>().0.iter().map(move |triangle| triangle.map(point))
    });
    placed.collect()
}

pub fn whole(model: &Model) -> Vec<Triangle> {
    triangles(model, "", DAffine3::IDENTITY)
}

/// The triangles that imported records show. Parents come before their children.
pub fn shown(records: &[Record], model: &Model) -> Vec<Triangle> {
    let (mut matrices, mut all) = (HashMap::new(), Vec::new());
    for record in records {
        let get = |name| record.properties.get(name);
        let pose = Pose {
            position: get("position").and_then(Value::to).unwrap_or_default(),
            rotation: get("rotation").and_then(Value::to).unwrap_or_default(),
            scale: get("scale").and_then(Value::to).unwrap_or(DVec3::ONE),
        };
        let matrix = record.parent.map_or(DAffine3::IDENTITY, |parent| matrices[&parent]) * pose.to_affine();
        assert_eq!(matrices.insert(record.id, matrix), None);
        if let Some(Value::Asset(reference)) = get("mesh") {
            all.extend(triangles(model, asset::split_fragment(reference).1, matrix));
        }
    }
    all
}

/// Asserts what the editor demands of a model.
pub fn assert_sound(model: &Model) {
    for mesh in &model.meshes {
        let count = mesh.positions.len();
        assert!([mesh.normals.len(), mesh.uvs.len(), mesh.colours.len()].iter().all(|len| [0, count].contains(len)));
        assert!(mesh.indices.len().is_multiple_of(3) && mesh.indices.iter().all(|&index| (index as usize) < count));
        let floats = [mesh.positions.as_flattened(), mesh.normals.as_flattened(), mesh.uvs.as_flattened()];
        assert!(floats.concat().iter().all(|float| float.is_finite()));
        assert!(mesh.material.is_none_or(|index| (index as usize) < model.materials.len()));
    }
}

/// Seeded xorshift.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 % limit as u64) as usize
    }
}
