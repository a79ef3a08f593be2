//! Each feature is a library of its own, and a bad library harms no other.

use std::env::consts::DLL_SUFFIX;

use maquette_tests::{Sandbox, library};
use serde_json::{Value as Json, json};

use super::expect::{mentions, near};
use super::scenes::{TEST_PLUGIN, TRIANGLE, room, with_test_plugin};
use super::staged::Staged;

fn loaded(list: &Json) -> Vec<&str> {
    let plugins = list.as_array().unwrap().iter();
    plugins.filter(|one| one["loaded"] == true).map(|one| one["id"].as_str().unwrap()).collect()
}

#[test]
fn deleting_any_library_leaves_the_others_loaded() {
    let sandbox = Sandbox::default();
    let all = sandbox.run(["plugin", "list", "--json"]).exits(0).json();
    for feature in ["objects", "tree", "properties", "gizmos", "resources", "json", "gltf", "obj", "startup"] {
        let id = format!("core.{feature}");
        assert!(loaded(&all).contains(&id.as_str()), "{id}");
        let run = Staged::keeping(|other| other != id).run(&sandbox, &["plugin", "list", "--json"]).exits(0);
        let mut wanted = loaded(&all);
        // A plugin that is built on the deleted one must say so.
        wanted.retain(|other| *other != id && !(feature == "objects" && *other == "core.startup"));
        assert_eq!(loaded(&run.json()), wanted);
        assert_eq!(run.stderr.contains("needs the plugin core.objects"), feature == "objects");
    }
}

#[test]
fn deleting_a_library_takes_only_its_feature() {
    let sandbox = Sandbox::default();
    room(&sandbox, "a.mq.json");
    sandbox.write("wall.obj", TRIANGLE);

    let staged = Staged::keeping(|id| id != "core.obj");
    mentions(&staged.run(&sandbox, &["info", "wall.obj"]).exits(1).stderr, &["wall.obj", "no loaded plugin"]);
    staged.run(&sandbox, &["convert", "a.mq.json", "a.mqb"]).exits(0);

    let staged = Staged::keeping(|id| id != "core.json");
    staged.run(&sandbox, &["info", "a.mq.json"]).exits(1);
    near(&staged.run(&sandbox, &["info", "a.mqb", "--json"]).exits(0).json(), json!({ "triangles": 12 }));

    let staged = Staged::keeping(|id| id != "core.objects");
    mentions(&staged.run(&sandbox, &["convert", "a.mqb", "b.mq.json"]).exits(0).stderr, &["core.mesh", "placeholder"]);
    assert_eq!(sandbox.read("b.mq.json"), sandbox.read("a.mq.json"));
}

#[test]
fn a_file_that_is_no_library_or_half_of_one_gets_a_message_and_the_rest_load() {
    let (sandbox, _editor) = with_test_plugin();
    let list = || sandbox.run(TEST_PLUGIN.into_iter().chain(["plugin", "list", "--json"])).exits(0);
    let before = list().json();
    assert!(loaded(&before).contains(&"test"));
    let whole = std::fs::read(library("maquette-plugin-obj")).unwrap();
    let bad = [
        ("text", &b"not a library"[..]),
        ("empty", &[]),
        ("head", &whole[..4096]),
        ("half", &whole[..whole.len() / 2]),
    ];
    for (name, bytes) in bad {
        sandbox.write(format!("plugins/{name}{DLL_SUFFIX}"), bytes);
    }
    let run = list();
    assert_eq!(loaded(&run.json()), loaded(&before));
    for (name, _) in bad {
        mentions(&run.stderr, &[&format!("{name}{DLL_SUFFIX}: the plugin was not loaded")]);
    }
}
