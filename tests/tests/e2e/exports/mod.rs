//! Exports: targets, what exporters are given, and glTF.

mod gltf;
mod outside;
mod resolving;
mod safety;
mod stranger;
mod targets;
mod window;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use maquette_tests::{Run, Sandbox};
use serde_json::{Value as Json, json};

use crate::headless::scenes::write_scene;

/// A target that writes JSON to `out`. More of its lines may follow.
const JSON: &str = "[export.game]\nformat = \"json\"\nfolder = \"out\"\n";

/// A project with one scene, `level.mq.json`.
fn project(manifest: &str, objects: Json) -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.write("maquette.toml", manifest);
    scene(&sandbox, "level.mq.json", objects);
    sandbox
}

fn scene(sandbox: &Sandbox, path: &str, objects: Json) {
    write_scene(sandbox, path, json!([]), objects);
}

/// An object with the id `1-SERIAL`, whose siblings sort by that.
fn object(serial: u32, type_id: &str, name: &str, mut properties: Json) -> Json {
    properties["@id"] = format!("1-{serial}").into();
    properties["@type"] = type_id.into();
    properties["name"] = name.into();
    properties
}

fn model(serial: u32, path: &str) -> Json {
    object(serial, "core.mesh", "Model", json!({ "mesh": { "asset": path } }))
}

fn export(sandbox: &Sandbox) -> Run {
    sandbox.run(["export", "."])
}

fn read_json(sandbox: &Sandbox, path: &str) -> Json {
    serde_json::from_slice(&sandbox.read(path)).unwrap()
}

/// The first in a list that has this name.
#[track_caller]
fn named<'a>(list: &'a Json, name: &str) -> &'a Json {
    let found = list.as_array().unwrap().iter().find(|one| one["name"] == name);
    found.unwrap_or_else(|| panic!("no {name:?} in {list:#}"))
}

fn names(list: &Json) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|one| one["name"].as_str().unwrap()).collect()
}

/// Every file below a folder, hidden ones too.
fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let (mut found, mut waiting) = (BTreeMap::new(), vec![folder.to_owned()]);
    while let Some(next) = waiting.pop() {
        for path in next.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect::<Vec<PathBuf>>() {
            if path.is_dir() {
                waiting.push(path);
            } else {
                let name = path.strip_prefix(folder).unwrap().to_str().unwrap().replace('\\', "/");
                found.insert(name, std::fs::read(path).unwrap());
            }
        }
    }
    found
}

/// The files in `out` that a game would see.
fn exported(sandbox: &Sandbox) -> Vec<String> {
    files(&sandbox.path("out")).into_keys().filter(|name| name != ".maquette-export").collect()
}

fn picture(sandbox: &Sandbox, path: &str, red: u8) {
    image::RgbImage::from_pixel(2, 2, image::Rgb([red, 0, 0])).save(sandbox.write(path, "")).unwrap();
}

/// `FOLDER/sign.obj`, whose material library has the texture `FOLDER/paint/sign.png`.
fn signpost(sandbox: &Sandbox, folder: &str) {
    let obj = "mtllib sign.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
    sandbox.write(format!("{folder}/sign.obj"), obj);
    sandbox.write(format!("{folder}/sign.mtl"), "newmtl paint\nmap_Kd paint/sign.png\n");
    picture(sandbox, &format!("{folder}/paint/sign.png"), 200);
}
