//! What the tests share, and the check against the corpus.

mod faults;
mod geometry;
mod materials;
mod scenes;

#[path = "../../../../tests/models/mod.rs"]
mod models;

use models::*;
use std::fs;
use std::path::Path;

use base64::Engine;
use maquette_sdk::model::geometry::{Image, Model};
use maquette_sdk::model::glam::{DAffine3, DVec3};
use maquette_sdk::model::{Record, Value};
use serde_json::{Value as Json, json};

use crate::{import, load};

const PATH: &str = "no such folder/kit.glb";
const SQUARE: [f32; 12] = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0];

fn floats(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", base64::engine::general_purpose::STANDARD.encode(bytes))
}

/// A file being made.
#[derive(Clone)]
struct Sample {
    json: Json,
    binary: Vec<u8>,
}

impl Sample {
    /// One node with a unit square that faces +Z. Accessor 0 has its positions and accessor 1 its indices.
    fn square() -> Self {
        let json = json!({
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
            "accessors": [], "bufferViews": [], "buffers": [{"byteLength": 0}],
        });
        let mut sample = Self { json, binary: Vec::new() };
        sample.accessor(&floats(&SQUARE), 5126, "VEC3", 4);
        sample.accessor(&[0, 1, 2, 2, 1, 3], 5121, "SCALAR", 6);
        sample
    }

    fn push(&mut self, list: &str, item: Json) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len()});
        self.binary.extend(bytes);
        self.json["buffers"][0]["byteLength"] = json!(self.binary.len());
        self.push("bufferViews", view)
    }

    fn accessor(&mut self, bytes: &[u8], component: u32, shape: &str, count: usize) -> usize {
        let view = self.view(bytes);
        self.push("accessors", json!({"bufferView": view, "componentType": component, "type": shape, "count": count}))
    }

    fn primitive(&mut self) -> &mut Json {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    /// The same with the value at a JSON pointer set.
    fn with(mut self, pointer: &str, value: Json) -> Self {
        *pointer.split('/').skip(1).fold(&mut self.json, |json, key| match key.parse::<usize>() {
            Ok(index) => &mut json[index],
            Err(_) => &mut json[key],
        }) = value;
        self
    }

    fn glb(&self) -> Vec<u8> {
        let text = self.json.to_string();
        let [all, json, binary] =
            [28 + text.len() + self.binary.len(), text.len(), self.binary.len()].map(|len| (len as u32).to_le_bytes());
        [&b"glTF\x02\0\0\0"[..], &all, &json, b"JSON", text.as_bytes(), &binary, b"BIN\0", &self.binary].concat()
    }

    fn load(&self) -> (Model, Vec<String>) {
        load(&self.glb(), Path::new(PATH)).inspect(|(model, _)| assert_sound(model)).unwrap()
    }

    fn import(&self) -> (Vec<Record>, Vec<String>) {
        import(&self.glb(), Path::new(PATH)).unwrap()
    }
}

#[test]
#[ignore = "needs MAQUETTE_CORPUS"]
fn every_corpus_file_gives_its_triangles_and_bounds_both_placed_and_imported() {
    let corpus = std::path::PathBuf::from(std::env::var_os("MAQUETTE_CORPUS").unwrap());
    let expected: Json = serde_json::from_slice(&fs::read(corpus.join("expected.json")).unwrap()).unwrap();
    let cases: Vec<_> = expected["files"].as_object().unwrap().iter().filter(|case| case.1["kind"] == "gltf").collect();
    assert!(!cases.is_empty());
    println!("{} files", cases.len());
    for (name, case) in cases {
        let path = corpus.join(name);
        let bytes = fs::read(&path).unwrap();
        let (loaded, imported) = (load(&bytes, &path), import(&bytes, &path));
        if case["needs_draco"] == true {
            assert!([loaded.unwrap_err(), imported.unwrap_err()].iter().all(|error| error.message().contains("Draco")));
            continue;
        }
        let ((model, warnings), (records, import_warnings)) = (loaded.expect(name), imported.expect(name));
        assert_sound(&model);
        warnings.iter().chain(&import_warnings).for_each(|warning| println!("{name}: {warning}"));
        for image in &model.images {
            if matches!(image, Image::File(path) if !path.is_file()) {
                println!("{name}: missing {image:?}");
            }
        }
        if case["triangles"] == 0 {
            assert!(shown(&records, &model).is_empty() && whole(&model).is_empty(), "{name}");
            continue;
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
