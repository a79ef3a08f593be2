//! glTF exports as other tools see them: Khronos's validator, and Assimp. `tests/run` installs both.

use std::path::Path;

use maquette_tests::{Run, Sandbox, corpus, workspace};
use serde_json::{Value as Json, json};

use super::{model, scene};
use crate::headless::expect::{is_near, mentions};
use crate::headless::scenes::info;

fn validator(sandbox: &Sandbox, files: &[String]) -> Run {
    Run::of(sandbox.command("node").arg(workspace().join("tests/validator/validate.js")).args(files))
}

#[track_caller]
pub fn validate(sandbox: &Sandbox, files: &[String]) {
    validator(sandbox, files).exits(0);
}

/// The triangles and bounds of every instance, from the STL that Assimp turns the file into.
pub fn read_by_assimp(sandbox: &Sandbox, file: &str) -> Json {
    // Only `info` runs Assimp's own checks. Without `-ptv`, version 5.2 aborts on writing a node with nested extras.
    Run::of(sandbox.command("assimp").args(["info", file])).exits(0);
    Run::of(sandbox.command("assimp").args(["export", file, "assimp.stl", "-fstlb", "-ptv"])).exits(0);
    let stl = sandbox.read("assimp.stl");
    let triangles = stl[84..].as_chunks::<50>().0;
    let bound = |pick: fn(f32, f32) -> f32| {
        [0, 1, 2].map(|axis| {
            let numbers = triangles.iter().flat_map(|one| one[12..48].as_chunks::<4>().0.iter().skip(axis).step_by(3));
            numbers.map(|bytes| f32::from_le_bytes(*bytes)).reduce(pick)
        })
    };
    json!({ "triangles": triangles.len(), "bounds": { "min": bound(f32::min), "max": bound(f32::max) } })
}

/// Exports a file as `STEM.ENDING`, has Assimp compare it with `wanted`, and gives what was written.
#[track_caller]
fn read_back(sandbox: &Sandbox, source: &str, stem: &str, ending: &str, wanted: &Json) -> String {
    let output = format!("{stem}.{ending}");
    let corners = ["min", "max"].into_iter().flat_map(|name| wanted["bounds"][name].as_array()).flatten();
    let reach = corners.filter_map(Json::as_f64).fold(1.0, |most, number| number.abs().max(most));
    sandbox.run(["convert", source, &output]).exits(0);
    if wanted["triangles"] != 0 {
        let found = read_by_assimp(sandbox, &output);
        assert_eq!(found["triangles"], wanted["triangles"], "{source}");
        assert!(is_near(&found["bounds"], &wanted["bounds"], reach * 1e-4), "{source}: {found} is not {wanted}");
    }
    output
}

#[test]
fn the_validator_finds_an_error_where_there_is_one() {
    let sandbox = Sandbox::default();
    sandbox.write("bad.gltf", json!({ "asset": { "version": "2.0" }, "nodes": [{ "mesh": 3 }] }).to_string());
    mentions(&validator(&sandbox, &["bad.gltf".into()]).exits(1).stderr, &["UNRESOLVED_REFERENCE"]);
}

#[test]
fn every_sample_is_valid_and_reads_back_the_same() {
    let (sandbox, mut written) = (Sandbox::default(), Vec::new());
    let below = |folder: &Path| folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    let folders = below(&workspace().join("samples")).flat_map(|folder| below(&folder).chain([folder.clone()]));
    for project in folders.filter(|folder| folder.join("maquette.toml").exists()) {
        let scenes = sandbox.host().project_scenes(&project).unwrap().unwrap();
        for source in scenes.iter().map(|path| path.to_str().unwrap()).filter(|path| !path.contains(".material.")) {
            let stem = written.len().to_string();
            written.push(read_back(&sandbox, source, &stem, "glb", &info(&sandbox, source)));
            written.push(format!("{stem}-godot.gltf"));
            sandbox.run(["convert", source, written.last().unwrap(), "--option", "preset=godot"]).exits(0);
        }
    }
    assert!(!written.is_empty());
    validate(&sandbox, &written);
}

#[test]
#[ignore = "needs MAQUETTE_CORPUS"]
fn every_corpus_model_is_valid_and_reads_back_the_same_whether_opened_or_placed() {
    let (sandbox, mut written) = (Sandbox::default(), Vec::new());
    let expected: Json = serde_json::from_slice(&std::fs::read(corpus().join("expected.json")).unwrap()).unwrap();
    let is_model = |case: &Json| (case["kind"] == "gltf" || case["kind"] == "obj") && case["needs_draco"] != true;
    for (name, case) in expected["files"].as_object().unwrap().iter().filter(|(_, case)| is_model(case)) {
        let (path, stem) = (dunce::canonicalize(corpus().join(name)).unwrap(), name.replace('/', " "));
        let source = path.to_str().unwrap();
        written.push(read_back(&sandbox, source, &stem, "glb", case));
        scene(&sandbox, "placed.mq.json", json!([model(1, source)]));
        written.push(read_back(&sandbox, "placed.mq.json", &format!("placed {stem}"), "gltf", case));
    }
    assert!(!written.is_empty());
    validate(&sandbox, &written);
}
