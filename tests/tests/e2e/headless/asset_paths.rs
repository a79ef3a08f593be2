//! Asset paths stay right however a scene is reached or moved.

use maquette_tests::Sandbox;
use serde_json::json;

use super::expect::mentions;
use super::scenes::{TRIANGLE, info, write_scene};

fn scene_with(sandbox: &Sandbox, path: &str, asset: &str) {
    write_scene(sandbox, path, json!([]), json!([{ "@id": "1-1", "@type": "core.mesh", "mesh": { "asset": asset } }]));
}

#[test]
fn a_path_from_the_projects_folder_survives_a_move_inside_or_outside_it() {
    let sandbox = Sandbox::default();
    sandbox.write("game/maquette.toml", "");
    sandbox.write("game/models/c.obj", TRIANGLE);
    scene_with(&sandbox, "game/levels/a.mq.json", "models/c.obj");
    for copy in ["game/b.mq.json", "b.mq.json"] {
        sandbox.run(["convert", "game/levels/a.mq.json", copy]).exits(0);
        assert_eq!(info(&sandbox, copy)["triangles"], 1, "{copy}");
    }
}

#[cfg(unix)]
#[test]
fn a_scene_linked_from_another_folder_keeps_its_models() {
    let sandbox = Sandbox::default();
    sandbox.write("real/c.obj", TRIANGLE);
    scene_with(&sandbox, "real/levels/a.mq.json", "../c.obj");
    std::os::unix::fs::symlink("real/levels/a.mq.json", sandbox.path("link.mq.json")).unwrap();
    let mut editor = sandbox.rpc();
    editor.open("real/levels/a.mq.json");
    editor.save_as("link.mq.json");
    for path in ["link.mq.json", "real/levels/a.mq.json"] {
        assert_eq!(info(&sandbox, path)["triangles"], 1, "{path}");
    }
}

#[test]
fn check_finds_an_absolute_path() {
    let sandbox = Sandbox::default();
    scene_with(&sandbox, "a.mq.json", sandbox.write("c.obj", TRIANGLE).to_str().unwrap());
    mentions(&sandbox.run(["check", "a.mq.json"]).exits(1).stdout, &["absolute path"]);
}

#[test]
fn edits_to_an_import_are_recovered_by_its_path() {
    let sandbox = Sandbox::default();
    sandbox.write("c.obj", TRIANGLE);
    let mut editor = sandbox.rpc();
    editor.open("c.obj");
    let id = editor.create("core.group", "Added", json!({}));
    drop(editor);
    let mut editor = sandbox.rpc();
    editor.call("open", json!({ "path": "c.obj", "recover": true }));
    assert_eq!(editor.get(&id, "name"), "Added");
}
