//! Exporting from the editor.

use serde_json::json;

use super::{JSON, export, files, model, names, object, project, read_json, signpost};
use crate::headless::expect::mentions;
use crate::headless::scenes::info;
use crate::window::designer::Designer;

#[test]
fn the_menus_mark_an_object_editor_only_and_export_what_the_command_line_would() {
    let all = json!([object(1, "core.mesh", "Crate", json!({})), object(2, "core.mesh", "Yardstick", json!({}))]);
    let mut designer = Designer::launch(project(JSON, all), Some("level.mq.json"), &[]);
    designer.click("Yardstick");
    designer.choose(&["Edit", "Editor only"]);
    designer.choose(&["File", "Save and export the project"]);
    designer.wait_until(|designer| {
        designer.host().tasks().is_empty() && designer.sandbox.path("out/level.mq.json").exists()
    });

    assert_eq!(names(&read_json(&designer.sandbox, "out/level.mq.json")["objects"]), ["Crate"]);
    let before = files(&designer.sandbox.path("out"));
    mentions(&export(&designer.sandbox).exits(0).stdout, &["0 written"]);
    assert_eq!(files(&designer.sandbox.path("out")), before);
    designer.undo();
    assert_eq!(designer.value("Yardstick", "editor_only"), None);
}

#[test]
fn the_command_says_why_an_export_failed_and_leaves_the_open_scene() {
    let sandbox = project(JSON, json!([object(1, "core.mesh", "Crate", json!({}))]));
    sandbox.write("zoo.mq.json", "{ not a scene");
    let mut editor = sandbox.rpc();
    editor.open("level.mq.json");
    mentions(&editor.refusal("command", json!({ "id": "project.export" })), &["zoo.mq.json", "line 1"]);
    assert_eq!(editor.names(), ["Crate"]);
}

#[test]
fn a_copy_has_the_models_that_are_still_loading() {
    let sandbox = project("", json!([model(1, "art/sign.obj")]));
    signpost(&sandbox, "art");
    let host = sandbox.host();
    host.work_in_background(|| {});
    host.open(&sandbox.path("level.mq.json")).unwrap();
    drop(host.stage());
    assert!(host.is_loading_scene_models());
    host.export(&sandbox.path("copy.glb")).unwrap();
    assert_eq!([host.stage().triangles(), info(&sandbox, "copy.glb")["triangles"].as_u64().unwrap()], [1, 1]);
}

#[test]
#[cfg(unix)]
fn an_export_that_nothing_follows_any_more_stops_and_changes_nothing() {
    let sandbox = project(JSON, json!([]));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = sandbox.command(maquette_tests::program()).args(["export", ".", "--json"]).stdout(writer).output();
    assert_eq!(output.unwrap().status.code(), Some(1));
    assert!(!sandbox.path("out").exists());
}
