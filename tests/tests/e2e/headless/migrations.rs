//! Scenes that are older or newer than their plugins, or have outlived them.

use maquette_tests::{Rpc, Sandbox};
use serde_json::{Value as Json, json};

use super::expect::{mentions, near};
use super::scenes::{ENDINGS, text, with_test_plugin, write_scene};

fn open_old_gates(objects: Json) -> (Sandbox, Rpc) {
    let (sandbox, mut editor) = with_test_plugin();
    let types = json!([{ "@type": "test.gate", "@version": 1, "name": "", "time": 4.0, "health": 50 }]);
    write_scene(&sandbox, "a.mq.json", types, objects);
    editor.open("a.mq.json");
    (sandbox, editor)
}

fn values(editor: &mut Rpc, id: &str) -> Json {
    json!(["travel_time", "time", "health"].map(|name| editor.get(id, name)))
}

#[test]
fn a_renamed_type_and_property_keep_their_values() {
    let (sandbox, mut editor) =
        open_old_gates(json!([{ "@id": "1-1", "@type": "test.gate", "time": 2.5, "health": 7, "note": "mine" }]));
    assert_eq!(editor.objects()[0]["type"], "test.door");
    assert_eq!(values(&mut editor, "1-1"), json!([2.5, null, 7]));
    assert_eq!(editor.get("1-1", "note"), "mine");
    assert_eq!(editor.ask("undo"), false);
    editor.ask("save");
    let saved = text(&sandbox, "a.mq.json");
    assert!(!saved.contains("test.gate"), "{saved}");
    editor.open("a.mq.json");
    editor.ask("save");
    assert_eq!(text(&sandbox, "a.mq.json"), saved);
}

#[test]
fn an_object_that_relied_on_an_old_default_keeps_it() {
    let (_sandbox, mut editor) = open_old_gates(json!([{ "@id": "1-1", "@type": "test.gate" }]));
    let new = editor.create("test.door", "New", json!({}));
    editor.ask("save");
    editor.open("a.mq.json");
    assert_eq!(values(&mut editor, "1-1"), json!([4.0, null, 50]));
    assert_eq!(values(&mut editor, &new), json!([1.0, null, 100]));
}

#[test]
fn a_failed_migration_leaves_that_object_as_it_was_until_it_can_succeed() {
    let (_sandbox, mut editor) = open_old_gates(json!([
        { "@id": "1-1", "@type": "test.gate", "name": "Rusty", "time": 2.5 },
        { "@id": "1-2", "@type": "test.gate" },
    ]));
    mentions(&editor.stderr(), &["a.mq.json", "test.gate", "rusted shut"]);
    near(&editor.ask("objects"), json!([{ "type": "test.gate" }, { "type": "test.door" }]));
    assert_eq!(values(&mut editor, "1-1"), json!([null, 2.5, 50]));
    editor.set("1-1", "name", json!("Oiled"));
    editor.ask("save");
    editor.open("a.mq.json");
    assert_eq!(values(&mut editor, "1-1"), json!([2.5, null, 50]));
}

#[test]
fn an_object_from_a_newer_plugin_is_kept_unchanged() {
    let (sandbox, mut editor) = with_test_plugin();
    let types = json!([{ "@type": "test.door", "@version": 9, "health": "full" }]);
    write_scene(
        &sandbox,
        "hand.mq.json",
        types,
        json!([{ "@id": "1-1", "@type": "test.door", "@version": 9, "travel_time": 3 }]),
    );
    sandbox.run(["convert", "hand.mq.json", "a.mq.json"]).exits(0);
    editor.open("a.mq.json");
    mentions(&editor.stderr(), &["test.door", "version 9", "placeholder"]);
    assert_eq!(values(&mut editor, "1-1"), json!([3, null, "full"]));
    mentions(&editor.refusal("create", json!({ "type": "test.door" })), &["newer than the one that test declares"]);
    editor.save_as("b.mq.json");
    assert_eq!(text(&sandbox, "b.mq.json"), text(&sandbox, "a.mq.json"));
}

#[test]
fn a_missing_plugins_objects_are_saved_byte_for_byte_and_can_be_moved() {
    let (sandbox, mut with) = with_test_plugin();
    let shelf = with.create("core.group", "Shelf", json!({ "position": [0, 2, 0] }));
    let barrel = with.create("test.barrel", "Barrel", json!({ "diameter": 3, "owner": { "ref": shelf } }));
    with.create("test.door", "Door", json!({ "health": 1 }));
    let mut without = sandbox.rpc();
    for path in ENDINGS.map(|ending| format!("a{ending}")) {
        with.save_as(&path);
        let before = sandbox.read(&path);
        without.open(&path);
        without.ask("save");
        assert_eq!(sandbox.read(&path), before, "{path}");
    }
    mentions(&without.stderr(), &["test.barrel", "test.door", "placeholder"]);
    assert_eq!(without.get(&barrel, "nailed"), false, "the scene carries the type's defaults");
    without.reparent(&barrel, &shelf);
    without.ask("save");
    with.open("a.mqb");
    assert_eq!(with.objects()[1]["parent"], shelf);
    near(&json!([with.get(&barrel, "position"), with.get(&barrel, "diameter")]), json!([[0, -2, 0], 3]));
}
