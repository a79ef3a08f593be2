//! What the tests share, and the check against the corpus.

mod faces;
mod files;
mod materials;

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use maquette_sdk::model::geometry::{Image, Model};
use maquette_sdk::model::glam::{DAffine3, DVec3};
use maquette_sdk::model::{Pose, Record, Value, asset};
use serde_json::Value as Json;

use crate::{import, load};

const PATH: &str = "no such folder/kit.obj";
/// The corners of a unit square that faces +Z.
const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

fn loaded(bytes: impl AsRef<[u8]>) -> (Model, Vec<String>) {
    load(bytes.as_ref(), Path::new(PATH)).inspect(|(model, _)| assert_sound(model)).unwrap()
}

type Triangle = [DVec3; 3];

/// The triangles of a fragment, moved by `matrix`.
fn triangles(model: &Model, fragment: &str, matrix: DAffine3) -> Vec<Triangle> {
    let fragment = model.fragments.iter().find(|one| one.name == fragment).unwrap();
    let placed = fragment.placements.iter().flat_map(|placement| {
        let (mesh, matrix) = (&model.meshes[placement.mesh as usize], matrix * placement.model_from_mesh);
        let point = move |index: u32| matrix.transform_point3(mesh.positions[index as usize].map(f64::from).into());
        mesh.indices.as_chunks::<3>().0.iter().map(move |triangle| triangle.map(point))
    });
    placed.collect()
}

fn whole(model: &Model) -> Vec<Triangle> {
    triangles(model, "", DAffine3::IDENTITY)
}

/// The triangles that imported records show. Parents come before their children.
fn shown(records: &[Record], model: &Model) -> Vec<Triangle> {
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
fn assert_sound(model: &Model) {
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
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 % limit as u64) as usize
    }
}

#[test]
#[ignore = "needs MAQUETTE_CORPUS"]
fn every_corpus_file_gives_its_triangles_and_bounds_both_placed_and_imported() {
    let corpus = std::path::PathBuf::from(std::env::var_os("MAQUETTE_CORPUS").unwrap());
    let expected: Json = serde_json::from_slice(&fs::read(corpus.join("expected.json")).unwrap()).unwrap();
    let cases: Vec<_> = expected["files"].as_object().unwrap().iter().filter(|case| case.1["kind"] == "obj").collect();
    assert!(!cases.is_empty());
    println!("{} files", cases.len());
    for (name, case) in cases {
        let path = corpus.join(name);
        let bytes = fs::read(&path).unwrap();
        let (loaded, imported) = (load(&bytes, &path), import(&bytes, &path));
        let ((model, warnings), (records, import_warnings)) = (loaded.expect(name), imported.expect(name));
        assert_sound(&model);
        warnings.iter().chain(&import_warnings).for_each(|warning| println!("{name}: {warning}"));
        for image in &model.images {
            if matches!(image, Image::File(path) if !path.is_file()) {
                println!("{name}: missing {image:?}");
            }
        }
        // Triangles that overlap or spill out of a concave face would add up to more than its area.
        if case["faces"] == 1 {
            let areas = whole(&model).into_iter().map(|[a, b, c]| (b - a).cross(c - a));
            let (signed, unsigned) = (areas.clone().sum::<DVec3>().length(), areas.map(DVec3::length).sum::<f64>());
            assert!((unsigned / signed - 1.0).abs() < 1e-4, "{name}");
        }
        for triangles in [whole(&model), shown(&records, &model)] {
            assert_eq!(case["triangles"], triangles.len(), "{name}");
            for (end, pick) in [("min", DVec3::min as fn(_, _) -> _), ("max", DVec3::max)] {
                let found = triangles.iter().flatten().copied().reduce(pick).unwrap();
                let wanted = DVec3::from_array(serde_json::from_value(case["bounds"][end].clone()).unwrap());
                assert!(found.abs_diff_eq(wanted, 1e-4), "{name}: {end} is {found}, not {wanted}");
            }
        }
    }
}
