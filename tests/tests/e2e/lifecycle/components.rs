//! Groups of properties that a designer adds to any object.

use maquette_model::Space;
use maquette_tests::{Rpc, Sandbox};
use serde_json::{Value as Json, json};

use super::gadget::*;
use crate::headless::expect::mentions;
use crate::headless::scenes::{ENDINGS, text};

const HEALTH: &str = "+gadget.health";
const POINTS: &str = "gadget.health/points";
const MOOD: &str = "gadget.health/mood";

fn health(editor: &mut Rpc, id: &str) -> Json {
    [HEALTH, POINTS, MOOD].map(|name| editor.get(id, name)).into_iter().collect()
}

fn with_guard() -> (Sandbox, Rpc, String) {
    let (sandbox, mut editor) = with_gadget();
    let id = editor.create("core.mesh", "Guard", json!({ POINTS: 7 }));
    editor.save_as(SCENE);
    (sandbox, editor, id)
}

#[test]
fn adding_setting_resetting_and_removing_are_one_step_each() {
    let (_sandbox, mut editor) = with_gadget();
    assert_eq!(editor.ask("components")[0]["id"], "gadget.health");
    let id = editor.create("core.light", "Lamp", json!({}));
    editor.call("select", json!({ "ids": [id] }));
    editor.command("component.add.gadget.health", json!({}));
    editor.set(&id, POINTS, json!(20));
    editor.set(&id, HEALTH, json!(true));
    editor.set(&id, POINTS, Json::Null);
    editor.set(&id, HEALTH, Json::Null);
    let absent = json!([null, null, null]);
    for state in [&absent, &json!([1, 10, "calm"]), &json!([1, 20, "calm"]), &json!([1, 10, "calm"]), &absent] {
        assert_eq!(health(&mut editor, &id), *state);
        editor.ask("undo");
    }
    assert!(editor.names().is_empty());
}

#[test]
fn a_value_that_is_refused_does_not_add_the_component() {
    let (_sandbox, mut editor) = with_gadget();
    let id = editor.create("core.mesh", "Guard", json!({}));
    for (name, value, cause) in [
        (POINTS, json!(100), "from 0 to 99"),
        (POINTS, json!("many"), "it needs"),
        (MOOD, json!("sad"), "calm, angry"),
        ("+gadget.absent", json!(true), "no loaded plugin has the component"),
    ] {
        mentions(&editor.refusal("set", json!({ "ids": [id], "property": name, "value": value })), &[cause]);
    }
    assert_eq!(health(&mut editor, &id), json!([null, null, null]));
}

#[test]
fn a_duplicate_has_its_own_values_and_refers_to_its_own_copies() {
    let (_sandbox, mut editor, id) = with_guard();
    editor.set(&id, "gadget.health/healer", json!({ "ref": id }));
    let copy = editor.call("duplicate", json!({ "ids": [id] }))[0].as_str().unwrap().to_owned();
    editor.set(&id, POINTS, json!(1));
    assert_eq!(health(&mut editor, &copy), json!([1, 7, "calm"]));
    assert_eq!(editor.get(&copy, "gadget.health/healer"), json!({ "ref": copy }));
}

#[test]
fn every_format_keeps_a_component_with_or_without_its_plugin() {
    let (sandbox, mut editor, id) = with_guard();
    for ending in ENDINGS {
        let copy = format!("copy{ending}");
        mentions(&sandbox.run(["convert", SCENE, &copy]).exits(0).stderr, &["unknown component gadget.health"]);
        editor.open(&copy);
        assert_eq!(health(&mut editor, &id), json!([1, 7, "calm"]));
        editor.ask("save");
        sandbox.run(["convert", &copy, "back.mq.json"]).exits(0);
        assert_eq!(text(&sandbox, "back.mq.json"), text(&sandbox, SCENE));
    }
}

#[test]
fn check_reports_an_unknown_component_a_newer_one_and_a_wrong_value() {
    let (sandbox, _editor, _) = with_guard();
    mentions(&sandbox.run(["check", SCENE]).exits(1).stdout, &["Guard", "unknown component gadget.health"]);
    let (check, saved) = (|| sandbox.run(["check", SCENE, "--plugin-dir", "plugins"]), text(&sandbox, SCENE));
    check().exits(0);
    sandbox.write(SCENE, saved.replace("calm", "sad"));
    mentions(&check().exits(1).stdout, &[MOOD, "not one of calm, angry"]);
    sandbox.write(SCENE, saved.replace("health\": 1", "health\": 4"));
    mentions(&check().exits(1).stdout, &["saved at version 4"]);
}

#[test]
fn a_component_can_be_removed_and_brought_back_while_its_plugin_is_away() {
    let (_sandbox, mut editor, id) = with_guard();
    tell(&mut editor, "unload", "gadget");
    editor.set(&id, HEALTH, Json::Null);
    assert_eq!(health(&mut editor, &id), json!([null, null, null]));
    editor.ask("undo");
    tell(&mut editor, "load", "gadget");
    assert_eq!(health(&mut editor, &id), json!([1, 7, "calm"]));
}

#[test]
fn edits_to_different_members_merge_and_an_edit_against_a_removal_conflicts() {
    let (sandbox, mut editor, id) = with_guard();
    for (file, name, value) in
        [("ours", POINTS, json!(8)), ("theirs", MOOD, json!("angry")), ("removed", HEALTH, Json::Null)]
    {
        editor.open(SCENE);
        editor.set(&id, name, value);
        editor.save_as(&format!("{file}.mq.json"));
    }
    sandbox.run(["merge", SCENE, "ours.mq.json", "theirs.mq.json"]).exits(0);
    editor.open("ours.mq.json");
    assert_eq!(health(&mut editor, &id), json!([1, 8, "angry"]));
    sandbox.run(["merge", SCENE, "theirs.mq.json", "removed.mq.json"]).exits(1);
    mentions(&text(&sandbox, "theirs.mq.json"), &["angry"]);
}

#[test]
fn a_new_version_migrates_a_component_in_the_scene_its_history_and_its_file() {
    let (sandbox, mut editor, id) = with_guard();
    let lives = |editor: &mut Rpc| json!([editor.get(&id, "gadget.health/lives"), health(editor, &id)]);
    editor.set(&id, POINTS, json!(8));
    build(&sandbox, "plugins", "gadget", &["-DVERSION=2"]);
    wait_until(&mut editor, |editor| lives(editor) == json!([8, [2, null, "calm"]]));
    editor.ask("undo");
    assert_eq!(lives(&mut editor), json!([7, [2, null, "calm"]]));
    editor.open(SCENE);
    assert_eq!(lives(&mut editor), json!([7, [2, null, "calm"]]));
}

#[test]
fn a_components_visuals_join_its_objects_and_follow_its_values() {
    let sandbox = Sandbox::default();
    build(&sandbox, "plugins", "gadget", &[]);
    let options = maquette_host::Options { plugin_folders: vec![sandbox.path("plugins")], ..sandbox.options() };
    let host = maquette_host::Host::new(&options).unwrap();
    let id = host.create("core.mesh", None, &[(HEALTH, true.into())]).unwrap();
    let icons = || host.stage().sprites().map(|(.., sprite)| sprite.icon.to_string()).collect::<Vec<_>>();
    assert_eq!((icons(), host.stage().triangles()), (vec!["heart".into()], 12));
    host.set(&[id], POINTS, Some(0_i64.into()), Space::Local).unwrap();
    assert_eq!(icons(), ["skull"]);
    host.set(&[id], HEALTH, None, Space::Local).unwrap();
    assert!(icons().is_empty());
}
