//! Scenes and models for the tests to start from.

use maquette_tests::{Rpc, Sandbox, library, program};
use serde_json::{Value as Json, json};

pub const ENDINGS: [&str; 3] = [".mq.json", ".mq.xml", ".mqb"];
pub const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
/// The arguments that load what [`with_test_plugin`] has copied.
pub const TEST_PLUGIN: [&str; 2] = ["--plugin-dir", "plugins"];

/// The ids in a scene of a group that holds a cube, and a light.
pub struct Room {
    pub room: String,
    pub chest: String,
    pub lamp: String,
}

/// Builds the room and saves it, and gives the editor that has it open.
pub fn room(sandbox: &Sandbox, path: &str) -> (Rpc, Room) {
    let mut editor = sandbox.rpc();
    let room = editor.create("core.group", "Room", json!({}));
    let chest = editor.create("core.mesh", "Chest", json!({ "position": [2, 0.5, 0], "gold": 5 }));
    editor.reparent(&chest, &room);
    let lamp = editor.create("core.light", "Lamp", json!({ "position": [3, 2, 2], "target": { "ref": chest } }));
    editor.save_as(path);
    (editor, Room { room, chest, lamp })
}

/// Writes a scene as a person or another tool would.
pub fn write_scene(sandbox: &Sandbox, path: &str, types: Json, objects: Json) {
    let scene = json!({ "format": "maquette-scene", "version": 1, "types": types, "objects": objects });
    sandbox.write(path, format!("{scene:#}"));
}

pub fn text(sandbox: &Sandbox, path: &str) -> String {
    String::from_utf8(sandbox.read(path)).unwrap()
}

pub fn info(sandbox: &Sandbox, path: &str) -> Json {
    sandbox.run(["info", path, "--json"]).exits(0).json()
}

/// The names in a folder, hidden ones too, sorted.
pub fn listing(folder: &std::path::Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).into_iter().flatten();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// A sandbox with the test plugin in its folder `plugins`, and an editor that has loaded it.
pub fn with_test_plugin() -> (Sandbox, Rpc) {
    let (sandbox, library) = (Sandbox::default(), library("maquette-test-plugin"));
    std::fs::create_dir(sandbox.path("plugins")).unwrap();
    std::fs::copy(&library, sandbox.path("plugins").join(library.file_name().unwrap())).unwrap();
    let editor = Rpc::start(sandbox.command(program()).arg("rpc").args(TEST_PLUGIN));
    (sandbox, editor)
}
