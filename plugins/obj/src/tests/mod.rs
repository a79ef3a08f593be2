//! What the tests share, and the check against the corpus.

mod faces;
mod files;
mod materials;

#[path = "../../../../tests/models/mod.rs"]
mod models;

use models::*;
use std::fs;
use std::path::Path;

use maquette_sdk::model::geometry::{Image, Model};
use maquette_sdk::model::glam::{DAffine3, DVec3};
use maquette_sdk::model::{Record, Value};
use serde_json::Value as Json;

use crate::{import, load};

const PATH: &str = "no such folder/kit.obj";
/// The corners of a unit square that faces +Z.
const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

fn loaded(bytes: impl AsRef<[u8]>) -> (Model, Vec<String>) {
    load(bytes.as_ref(), Path::new(PATH)).inspect(|(model, _)| assert_sound(model)).unwrap()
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
