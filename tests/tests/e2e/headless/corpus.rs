//! Models written by other tools, against figures that were worked out without Maquette.

use maquette_tests::{Sandbox, corpus};
use serde_json::{Value as Json, json};

use super::expect::{is_near, mentions};
use super::scenes::write_scene;

/// Each glTF and OBJ file's path, and what is expected of it.
fn cases() -> Vec<(String, Json)> {
    let expected: Json = serde_json::from_slice(&std::fs::read(corpus().join("expected.json")).unwrap()).unwrap();
    let models = expected["files"]
        .as_object()
        .unwrap()
        .iter()
        .filter(|(_, case)| case["kind"] == "gltf" || case["kind"] == "obj");
    let path = |name: &str| dunce::canonicalize(corpus().join(name)).unwrap().to_str().unwrap().to_owned();
    models.map(|(name, case)| (path(name), case.clone())).collect()
}

fn compare(summarise: impl Fn(&str) -> Json) {
    let cases: Vec<_> = cases().into_iter().filter(|(_, case)| case["needs_draco"] != true).collect();
    assert!(!cases.is_empty());
    let mismatch = |(path, case): &(String, Json)| {
        let (found, wanted) = (summarise(path), json!({ "triangles": case["triangles"], "bounds": case["bounds"] }));
        (!is_near(&found, &wanted, 1e-4)).then(|| format!("{path}: {found} is not {wanted}\n"))
    };
    let mismatches: String = cases.iter().filter_map(mismatch).collect();
    assert!(mismatches.is_empty(), "{mismatches}");
}

fn place(sandbox: &Sandbox, path: &str) -> Json {
    let objects = json!([{ "@id": "1-1", "@type": "core.mesh", "mesh": { "asset": path } }]);
    write_scene(sandbox, "placed.mq.json", json!([]), objects);
    super::scenes::info(sandbox, "placed.mq.json")
}

#[test]
#[ignore = "needs MAQUETTE_CORPUS"]
fn every_model_imports_with_its_triangles_and_bounds() {
    let sandbox = Sandbox::default();
    compare(|path| super::scenes::info(&sandbox, path));
}

#[test]
#[ignore = "needs MAQUETTE_CORPUS"]
fn every_model_is_placed_with_its_triangles_and_bounds() {
    let sandbox = Sandbox::default();
    compare(|path| place(&sandbox, path));
}

#[test]
#[ignore = "needs MAQUETTE_CORPUS"]
fn draco_is_refused_by_name() {
    let sandbox = Sandbox::default();
    let (path, _) = cases().into_iter().find(|(_, case)| case["needs_draco"] == true).unwrap();
    let name = path.rsplit(['/', '\\']).next().unwrap();
    for message in [sandbox.run(["info", &path]).exits(1).stderr, place(&sandbox, &path)["warnings"].to_string()] {
        mentions(&message, &[name]);
        mentions(&message.replace(name, "").to_lowercase(), &["draco"]);
    }
}
