//! What an export must never harm.

use serde_json::json;

use super::{JSON, export, exported, files, model, object, project, scene, signpost};
use crate::headless::expect::mentions;
use crate::headless::scenes::listing;

fn group(name: &str) -> serde_json::Value {
    json!([object(1, "core.group", name, json!({}))])
}

#[test]
fn a_failed_export_leaves_the_previous_one_whole() {
    let sandbox = project(&format!("{JSON}[export.art]\nformat = \"glb\"\nfolder = \"out/art\""), group("Old"));
    export(&sandbox).exits(0);
    let before = files(&sandbox.path("out"));
    scene(&sandbox, "level.mq.json", group("New"));

    sandbox.write("zoo.mq.json", "{ not a scene");
    mentions(&export(&sandbox).exits(1).stderr, &["zoo.mq.json", "line 1"]);
    assert_eq!(files(&sandbox.path("out")), before);

    let instance = object(1, "core.prefab", "Cage", json!({ "instance_of": { "asset": "gone.mq.json" } }));
    scene(&sandbox, "zoo.mq.json", json!([instance]));
    mentions(&export(&sandbox).exits(1).stderr, &["zoo.mq.json", "gone.mq.json"]);
    assert_eq!(files(&sandbox.path("out")), before);
}

#[test]
fn a_failure_while_files_take_their_places_puts_the_old_ones_back() {
    let sandbox = project(JSON, group("Old"));
    scene(&sandbox, "stale.mq.json", json!([]));
    export(&sandbox).exits(0);
    std::fs::remove_file(sandbox.path("stale.mq.json")).unwrap();
    scene(&sandbox, "level.mq.json", group("New"));
    ["new/a.mq.json", "zone/b.mq.json"].into_iter().for_each(|path| scene(&sandbox, path, json!([])));
    sandbox.write("out/zone", "a file, where a folder has to go");
    let before = (files(&sandbox.path("out")), listing(&sandbox.path("out")));

    mentions(&export(&sandbox).exits(1).stderr, &["b.mq.json", "cannot be replaced"]);
    assert_eq!((files(&sandbox.path("out")), listing(&sandbox.path("out"))), before);
}

#[test]
fn only_stale_files_that_an_export_wrote_are_removed() {
    let sandbox = project(JSON, json!([model(1, "models/sign.obj")]));
    signpost(&sandbox, "models");
    export(&sandbox).exits(0);
    sandbox.write("out/main.lua", "the game");
    sandbox.write("out/models/sign.mtl", "someone's own work");
    scene(&sandbox, "level.mq.json", json!([]));

    let run = export(&sandbox).exits(0);
    mentions(&(run.stdout + &run.stderr), &["2 removed", "sign.mtl: it is no longer exported"]);
    assert_eq!(exported(&sandbox), ["level.mq.json", "main.lua", "models/sign.mtl"]);
    assert!(!sandbox.path("out/models/paint").exists());
}

#[test]
fn a_list_of_written_files_cannot_reach_outside_its_folder() {
    let sandbox = project(JSON, json!([]));
    export(&sandbox).exits(0);
    let list = String::from_utf8(sandbox.read("out/.maquette-export")).unwrap();
    sandbox.write("copy.txt", sandbox.read("out/level.mq.json"));
    sandbox.write("out/.maquette-export", list.replace("level.mq.json", "../copy.txt"));
    mentions(&export(&sandbox).exits(1).stderr, &[".maquette-export", "outside its folder"]);
    assert!(sandbox.path("copy.txt").exists());
}

#[test]
fn a_file_that_no_export_wrote_is_never_replaced() {
    let sandbox = project(&JSON.replace("json", "glb"), group("Level"));
    sandbox.write("out/level.glb", "an artist's model");
    let before = files(&sandbox.path(""));
    mentions(&export(&sandbox).exits(1).stderr, &["level.glb", "no export wrote this"]);
    assert_eq!(files(&sandbox.path("")), before);
}

#[test]
fn a_folder_of_the_projects_own_scenes_is_refused() {
    let sandbox = project(JSON, group("Level"));
    scene(&sandbox, "out/cellar.mq.json", json!([]));
    let before = files(&sandbox.path(""));
    mentions(&export(&sandbox).exits(1).stderr, &["cellar.mq.json", "another `folder`"]);
    assert_eq!(files(&sandbox.path("")), before);
}

#[test]
fn a_folder_of_the_projects_own_assets_is_refused() {
    let sandbox = project(JSON, json!([model(1, "out/art/wedge.obj")]));
    sandbox.write("out/art/wedge.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    let before = files(&sandbox.path(""));
    mentions(&export(&sandbox).exits(1).stderr, &["wedge.obj", "another `folder`"]);
    assert_eq!(files(&sandbox.path("")), before);
}

#[test]
fn an_exported_file_that_a_scene_has_come_to_use_is_a_source() {
    let sandbox = project(&JSON.replace("json", "glb"), json!([model(1, "builtin:cube")]));
    export(&sandbox).exits(0);
    scene(&sandbox, "level.mq.json", json!([model(1, "out/level.glb"), model(2, "builtin:sphere")]));
    let before = files(&sandbox.path(""));
    mentions(&export(&sandbox).exits(1).stderr, &["level.glb", "made from this file"]);
    assert_eq!(files(&sandbox.path("")), before);
}

#[test]
fn two_scenes_that_would_share_a_name_are_refused() {
    let sandbox = project(JSON, group("Level"));
    sandbox.run(["convert", "level.mq.json", "level.mqb"]).exits(0);
    scene(&sandbox, "level.mq.json", group("Another"));
    mentions(&export(&sandbox).exits(1).stderr, &["level.mq.json", "two different files"]);
    assert!(!sandbox.path("out").exists());
}

#[test]
fn convert_replaces_neither_a_model_that_the_scene_draws_nor_its_buffer() {
    let sandbox = project("", json!([model(1, "builtin:cube")]));
    sandbox.run(["convert", "level.mq.json", "box.gltf"]).exits(0);
    std::fs::rename(sandbox.path("box.gltf"), sandbox.path("crate.gltf")).unwrap();
    scene(&sandbox, "level.mq.json", json!([model(1, "crate.gltf"), model(2, "builtin:sphere")]));
    let before = files(&sandbox.path(""));
    for (output, source) in [("crate.gltf", "crate.gltf"), ("box.gltf", "box.bin")] {
        mentions(&sandbox.run(["convert", "level.mq.json", output]).exits(1).stderr, &[source, "draws from"]);
    }
    assert_eq!(files(&sandbox.path("")), before);
}

/// A link stands in for a disk on which both spellings are one file.
#[cfg(target_os = "linux")]
#[test]
fn a_file_whose_name_changes_only_in_case_is_not_removed_as_stale() {
    let sandbox = project(JSON, json!([]));
    scene(&sandbox, "Cave.mq.json", group("Cave"));
    export(&sandbox).exits(0);
    let before = sandbox.read("out/Cave.mq.json");
    std::fs::rename(sandbox.path("Cave.mq.json"), sandbox.path("cave.mq.json")).unwrap();
    std::os::unix::fs::symlink("Cave.mq.json", sandbox.path("out/cave.mq.json")).unwrap();
    export(&sandbox).exits(0);
    assert_eq!(sandbox.read("out/cave.mq.json"), before);
    assert_eq!(exported(&sandbox), ["cave.mq.json", "level.mq.json"]);
}

#[test]
fn scenes_in_a_build_tools_cache_are_not_the_projects() {
    let sandbox = project(JSON, json!([]));
    sandbox.write("target/CACHEDIR.TAG", "");
    scene(&sandbox, "target/debug/level.mq.json", json!([]));
    export(&sandbox).exits(0);
    assert_eq!(exported(&sandbox), ["level.mq.json"]);
}

#[test]
fn a_model_that_cannot_be_read_is_copied_with_a_warning() {
    let sandbox = project(JSON, json!([model(1, "sign.gltf")]));
    sandbox.write("sign.gltf", "half downloaded");
    mentions(&export(&sandbox).exits(0).stderr, &["sign.gltf", "copied without"]);
    assert_eq!(exported(&sandbox), ["level.mq.json", "sign.gltf"]);
}
