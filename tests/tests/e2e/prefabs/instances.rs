//! Making, overriding, nesting and unpacking.

use maquette_tests::Sandbox;
use serde_json::json;

use super::room::*;

#[test]
fn making_a_prefab_moves_nothing_and_one_undo_takes_back_the_file_too() {
    let sandbox = Sandbox::default();
    let mut editor = sandbox.rpc();
    editor.save_as("room.mq.json");
    let post = editor.create("core.mesh", "Post", json!({ "position": [4, 0, 1] }));
    let bulb = editor.create("core.light", "Bulb", json!({ "position": [4, 2, 0] }));
    let before = editor.objects();
    let lamp = make(&mut editor, &[&bulb, &post], "Lamp");
    let part = inside(&mut editor, &lamp, "Bulb");
    assert_eq!(place(&mut editor, &part), json!([4.0, 2.0, 0.0]));
    let written = sandbox.read(PREFAB);

    editor.ask("undo");
    assert_eq!(editor.objects(), before);
    assert!(!sandbox.path(PREFAB).exists());
    editor.ask("redo");
    assert_eq!(sandbox.read(PREFAB), written);
    assert_eq!(inside(&mut editor, &lamp, "Bulb"), part);
}

#[test]
fn an_untitled_scene_says_why_it_cannot_make_a_prefab() {
    let sandbox = Sandbox::default();
    let mut editor = sandbox.rpc();
    let post = editor.create("core.mesh", "Post", json!({}));
    select(&mut editor, &[&post]);
    assert!(editor.refusal("command", json!({ "id": "prefab.make" })).contains("save the scene first"));
}

#[test]
fn parts_are_counted_but_never_saved() {
    let sandbox = Sandbox::default();
    let (_editor, _) = room(&sandbox);
    assert!(!String::from_utf8(sandbox.read("room.mq.json")).unwrap().contains("Bulb"));
    assert_eq!(sandbox.run(["info", "room.mq.json", "--json"]).exits(0).json()["triangles"], 24);
    sandbox.run(["check", "room.mq.json"]).exits(0);
}

#[test]
fn a_reference_inside_a_prefab_stays_inside_each_instance() {
    let sandbox = Sandbox::default();
    let (mut editor, lamps) = room(&sandbox);
    for lamp in &lamps {
        let (post, bulb) = (inside(&mut editor, lamp, "Post"), inside(&mut editor, lamp, "Bulb"));
        let stand = editor.get(&bulb, "stand");
        assert_eq!(place(&mut editor, stand["ref"].as_str().unwrap()), place(&mut editor, &post));
    }
}

#[test]
fn references_into_and_out_of_a_selection_survive_packing_and_unpacking() {
    let sandbox = Sandbox::default();
    let mut editor = sandbox.rpc();
    editor.save_as("room.mq.json");
    let gate = editor.create("core.mesh", "Gate", json!({}));
    let lever = editor.create("core.mesh", "Lever", json!({ "opens": { "ref": gate } }));
    editor.set(&gate, "opened_by", json!({ "ref": lever }));
    let instance = make(&mut editor, &[&lever], "Switch");
    for step in ["edit.select_all", "prefab.unpack"] {
        editor.command(step, json!({}));
        let lever = inside(&mut editor, &instance, "Lever");
        assert_eq!(editor.get(&lever, "opens"), json!({ "ref": gate }));
        let back = editor.get(&gate, "opened_by");
        assert_eq!(editor.get(back["ref"].as_str().unwrap(), "name"), "Lever");
    }
    assert!(!String::from_utf8(sandbox.read("prefabs/switch.mq.json")).unwrap().contains(&gate));
}

#[test]
fn an_override_touches_one_instance_and_survives_renaming_and_reordering_in_the_prefab() {
    let sandbox = Sandbox::default();
    let (mut editor, [first, second]) = room(&sandbox);
    let bulb = inside(&mut editor, &first, "Bulb");
    editor.set(&bulb, "intensity", json!(77));
    editor.ask("save");
    edit_lamp(&sandbox, |lamp| {
        let (bulb, post) = (named(lamp, "Bulb"), named(lamp, "Post"));
        lamp.set(&bulb, "name", json!("Flame"));
        lamp.set(&bulb, "intensity", json!(5));
        lamp.reparent(&bulb, &post);
    });
    editor.open("room.mq.json");
    let flames = [inside(&mut editor, &first, "Flame"), inside(&mut editor, &second, "Flame")];
    assert_eq!(flames.map(|flame| editor.get(&flame, "intensity")), [77.0, 5.0]);
}

#[test]
fn overrides_round_trip_through_every_format() {
    let sandbox = Sandbox::default();
    let (mut editor, [first, _]) = room(&sandbox);
    let (post, bulb) = (inside(&mut editor, &first, "Post"), inside(&mut editor, &first, "Bulb"));
    editor.set(&bulb, "position", json!([0, 3, 0]));
    editor.create("core.group", "Moth", json!({ "circles": { "ref": bulb } }));
    editor.delete(&post);
    editor.ask("save");
    for step in ["room.mq.json", "a.mq.xml", "b.mqb", "c.mq.json"].windows(2) {
        sandbox.run(["convert", step[0], step[1]]).exits(0);
    }
    assert_eq!(sandbox.read("c.mq.json"), sandbox.read("room.mq.json"));
}

#[test]
fn revert_brings_back_values_and_deleted_parts() {
    let sandbox = Sandbox::default();
    let (mut editor, [first, _]) = room(&sandbox);
    let (post, bulb) = (inside(&mut editor, &first, "Post"), inside(&mut editor, &first, "Bulb"));
    editor.set(&bulb, "position", json!([0, 3, 0]));
    editor.set(&bulb, "intensity", json!(77));
    editor.delete(&post);
    assert_eq!(editor.objects().len(), 5);

    editor.command("prefab.revert", json!({ "id": bulb, "property": "position" }));
    assert_eq!([editor.get(&bulb, "position"), editor.get(&bulb, "intensity")], [json!([0.0, 2.0, 0.0]), json!(77.0)]);
    editor.command("prefab.revert", json!({ "id": first }));
    assert_eq!(inside(&mut editor, &first, "Post"), post);
    assert_ne!(editor.get(&bulb, "intensity"), 77.0);
}

#[test]
fn apply_reaches_every_instance_and_is_undone_in_the_file() {
    let sandbox = Sandbox::default();
    let (mut editor, [first, second]) = room(&sandbox);
    let (own, other) = (inside(&mut editor, &first, "Bulb"), inside(&mut editor, &second, "Bulb"));
    let (file, usual) = (sandbox.read(PREFAB), editor.get(&other, "intensity"));
    editor.set(&own, "intensity", json!(77));
    editor.command("prefab.apply", json!({ "id": first }));
    assert_eq!(editor.get(&other, "intensity"), 77.0);

    editor.ask("undo");
    assert_eq!(sandbox.read(PREFAB), file);
    assert_eq!([editor.get(&own, "intensity"), editor.get(&other, "intensity")], [json!(77.0), usual]);
}

#[test]
fn undo_leaves_a_prefab_that_someone_has_changed_since() {
    let sandbox = Sandbox::default();
    let (mut editor, [first, _]) = room(&sandbox);
    let bulb = inside(&mut editor, &first, "Bulb");
    editor.set(&bulb, "intensity", json!(77));
    editor.command("prefab.apply", json!({ "id": first }));
    edit_lamp(&sandbox, |lamp| drop(lamp.create("core.mesh", "Shade", json!({}))));
    let theirs = sandbox.read(PREFAB);
    editor.ask("undo");
    assert_eq!(sandbox.read(PREFAB), theirs);
    assert!(editor.stderr().contains("changed since that step"), "{}", editor.stderr());
}

#[test]
fn a_nested_part_takes_the_outermost_override_and_unpacks_a_level_at_a_time() {
    let sandbox = Sandbox::default();
    let (mut editor, [first, second]) = room(&sandbox);
    let bulb = inside(&mut editor, &first, "Bulb");
    editor.set(&bulb, "intensity", json!(20));
    editor.set(&first, "name", json!("Left"));
    let street = make(&mut editor, &[&second, &first], "Street");
    let left = inside(&mut editor, &street, "Left");
    let bulb = inside(&mut editor, &left, "Bulb");
    assert_eq!(editor.get(&bulb, "intensity"), 20.0);
    editor.set(&bulb, "intensity", json!(30));

    editor.command("prefab.unpack", json!({ "id": street }));
    let left = inside(&mut editor, &street, "Left");
    assert_eq!(editor.get(&left, "instance_of"), PREFAB);
    editor.command("prefab.unpack", json!({ "id": left }));
    editor.ask("save");
    editor.open("room.mq.json");
    let bulb = inside(&mut editor, &left, "Bulb");
    assert_eq!((editor.get(&bulb, "intensity"), place(&mut editor, &bulb)), (json!(30.0), json!([4.0, 2.0, 0.0])));
}

#[test]
fn a_prefab_that_would_contain_itself_is_refused_with_the_chain() {
    let sandbox = Sandbox::default();
    let (mut editor, [first, _]) = room(&sandbox);
    make(&mut editor, &[&first], "Street");
    editor.open(PREFAB);
    let street = json!({ "type": "core.prefab", "properties": { "instance_of": "street.mq.json" } });
    let refusal = editor.refusal("create", street);
    assert!(refusal.contains("lamp.mq.json > street.mq.json > lamp.mq.json"), "{refusal}");
    assert_eq!(editor.objects().len(), 2);
}

#[test]
fn a_missing_prefab_is_a_problem_and_costs_no_override() {
    let sandbox = Sandbox::default();
    let (mut editor, [first, _]) = room(&sandbox);
    let bulb = inside(&mut editor, &first, "Bulb");
    editor.set(&bulb, "intensity", json!(77));
    editor.ask("save");
    std::fs::remove_file(sandbox.path(PREFAB)).unwrap();
    assert!(sandbox.run(["check", "room.mq.json"]).exits(1).stdout.contains("lamp.mq.json"));
    sandbox.run(["convert", "room.mq.json", "copy.mq.json"]).exits(0);
    assert_eq!(sandbox.read("copy.mq.json"), sandbox.read("room.mq.json"));
}

#[test]
fn a_part_cannot_leave_its_instance_and_a_pasted_copy_is_an_ordinary_object() {
    let sandbox = Sandbox::default();
    let (mut editor, [first, _]) = room(&sandbox);
    let post = inside(&mut editor, &first, "Post");
    assert!(editor.refusal("reparent", json!({ "ids": [post], "parent": null })).contains("prefab"));
    select(&mut editor, &[&post]);
    editor.command("edit.copy", json!({}));
    editor.command("edit.paste", json!({}));
    let copy = editor.ask("selection")[0].as_str().unwrap().to_owned();
    editor.ask("save");
    editor.open("room.mq.json");
    assert_eq!(place(&mut editor, &copy), json!([4.0, 0.0, 0.0]));
}

#[test]
fn editing_in_place_changes_every_instance_and_keeps_the_scenes_history() {
    let sandbox = Sandbox::default();
    let (mut editor, [first, second]) = room(&sandbox);
    editor.create("core.group", "Unsaved", json!({}));
    editor.command("prefab.edit", json!({ "id": first }));
    assert_eq!(editor.objects().len(), 2);
    editor.create("core.mesh", "Shade", json!({ "position": [0, 3, 0] }));
    editor.command("prefab.finish", json!({}));
    let shade = inside(&mut editor, &second, "Shade");
    assert_eq!(place(&mut editor, &shade), json!([10.0, 3.0, 0.0]));
    assert!(editor.names().contains(&"Unsaved".into()));
    editor.ask("undo");
    assert!(!editor.names().contains(&"Unsaved".into()));
}

#[test]
fn overrides_are_recovered_after_a_kill() {
    let sandbox = Sandbox::default();
    let (mut editor, [first, _]) = room(&sandbox);
    let bulb = inside(&mut editor, &first, "Bulb");
    editor.set(&bulb, "intensity", json!(77));
    drop(editor);
    let mut editor = sandbox.rpc();
    editor.call("open", json!({ "path": "room.mq.json", "recover": true }));
    assert_eq!(editor.get(&bulb, "intensity"), 77.0);
}
