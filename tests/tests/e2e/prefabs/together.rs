//! Prefabs together with reloading, merging, tabs, play and undo.

use maquette_tests::{Rpc, Sandbox};
use serde_json::json;

use super::room::{PREFAB, inside, make, named, room, select};

const LAMPS: [&str; 6] = ["Lamp", "Bulb", "Post", "Lamp", "Bulb", "Post"];

fn run(editor: &mut Rpc, command: &str) {
    editor.command(command, json!({}));
}

#[test]
fn reloading_over_an_unpacked_instance_brings_its_parts_back_and_can_be_undone() {
    let sandbox = Sandbox::default();
    let (mut editor, [first, _]) = room(&sandbox);
    editor.command("prefab.unpack", json!({ "id": first }));
    let bulb = inside(&mut editor, &first, "Bulb");
    editor.set(&bulb, "name", json!("Freed"));
    let unpacked = editor.objects();
    run(&mut editor, "file.reload");
    assert_eq!(editor.names(), LAMPS);
    editor.ask("undo");
    assert_eq!(editor.objects(), unpacked);
    editor.ask("redo");
    assert_eq!(editor.names(), LAMPS);
}

#[test]
fn undo_leaves_a_new_prefab_that_the_saved_scene_needs() {
    let sandbox = Sandbox::default();
    let mut editor = sandbox.rpc();
    editor.save_as("room.mq.json");
    let post = editor.create("core.mesh", "Post", json!({}));
    make(&mut editor, &[&post], "Lamp");
    editor.ask("save");
    editor.ask("undo");
    assert_eq!(editor.names(), ["Post"]);

    let mut later = sandbox.rpc();
    later.open("room.mq.json");
    assert_eq!(later.names(), ["Lamp", "Post"]);
    editor.ask("redo");
    assert_eq!(editor.names(), ["Lamp", "Post"]);
    assert!(!editor.stderr().contains("error"), "{}", editor.stderr());
}

#[test]
fn an_asset_that_moves_during_play_is_followed_by_the_scene_and_its_journal() {
    let sandbox = Sandbox::default();
    let (mut editor, [first, _]) = room(&sandbox);
    editor.set(&first, "position", json!([1, 2, 3]));
    run(&mut editor, "play.start");
    editor.command("asset.move", json!({ "from": PREFAB, "to": "street/lamp.mq.json" }));
    run(&mut editor, "play.stop");
    assert_eq!(editor.get(&first, "instance_of"), "street/lamp.mq.json");
    let before = editor.objects();
    drop(editor);

    let mut editor = sandbox.rpc();
    editor.call("open", json!({ "path": "room.mq.json", "recover": true }));
    assert_eq!((editor.names(), editor.objects()), (LAMPS.map(String::from).into(), before));
    assert_eq!(editor.get(&first, "position"), json!([1.0, 2.0, 3.0]));
}

#[test]
fn what_waits_on_the_clipboard_or_to_be_kept_from_play_follows_a_moved_asset() {
    let sandbox = Sandbox::default();
    let (mut editor, [first, _]) = room(&sandbox);
    select(&mut editor, &[&first]);
    run(&mut editor, "edit.cut");
    run(&mut editor, "play.start");
    editor.create("core.prefab", "Lamp", json!({ "instance_of": PREFAB }));
    editor.command("asset.move", json!({ "from": PREFAB, "to": "street/lamp.mq.json" }));
    run(&mut editor, "edit.paste");
    sandbox.write("levels/keep", "");
    editor.save_as("levels/room.mq.json");
    run(&mut editor, "play.keep");
    assert_eq!(editor.names(), [&LAMPS[..], &LAMPS[..3]].concat());
}

#[test]
fn redo_does_not_take_a_new_prefab_for_the_moved_one_whose_name_it_has() {
    let sandbox = Sandbox::default();
    let (mut editor, _) = room(&sandbox);
    let torch = editor.create("core.light", "Torch", json!({}));
    editor.command("asset.move", json!({ "from": PREFAB, "to": "street/lamp.mq.json" }));
    make(&mut editor, &[&torch], "Lamp");
    let before = editor.objects();
    for method in ["undo", "undo", "redo", "redo"] {
        editor.ask(method);
    }
    assert_eq!(editor.objects(), before);
}

#[test]
fn a_prefab_that_is_made_during_play_is_made_in_the_scene() {
    let sandbox = Sandbox::default();
    let (mut editor, [first, second]) = room(&sandbox);
    run(&mut editor, "play.start");
    let pair = make(&mut editor, &[&first, &second], "Pair");
    run(&mut editor, "play.stop");
    assert_eq!(editor.get(&pair, "instance_of"), "prefabs/pair.mq.json");
    assert!(String::from_utf8(sandbox.read("prefabs/pair.mq.json")).unwrap().contains("lamp.mq.json"));
}

#[test]
fn a_material_that_is_changed_during_play_can_be_undone_after_it() {
    let sandbox = Sandbox::default();
    let (mut editor, _) = room(&sandbox);
    let material = "materials/brass.material.mq.json";
    editor.command("materials.new", json!({ "name": "brass" }));
    let before = sandbox.read(material);
    run(&mut editor, "play.start");
    editor.command("materials.set", json!({ "asset": material, "property": "metallic", "value": 1.0 }));
    run(&mut editor, "play.stop");
    assert_ne!(sandbox.read(material), before);
    editor.ask("undo");
    assert_eq!(sandbox.read(material), before);
}

#[test]
fn a_prefabs_own_tab_takes_in_what_is_applied_from_another_and_keeps_its_unsaved_edits() {
    let sandbox = Sandbox::default();
    let (mut editor, [first, second]) = room(&sandbox);
    editor.command("prefab.edit", json!({ "id": first }));
    let post = named(&mut editor, "Post");
    editor.set(&post, "name", json!("Pole"));
    editor.command("asset.show_use", json!({ "path": "../room.mq.json" }));
    let bulb = inside(&mut editor, &first, "Bulb");
    editor.set(&bulb, "intensity", json!(77.0));
    editor.command("prefab.apply", json!({ "id": first }));
    editor.command("prefab.edit", json!({ "id": first }));
    run(&mut editor, "prefab.finish");

    let bulb = inside(&mut editor, &second, "Bulb");
    assert_eq!((editor.get(&bulb, "intensity"), editor.names()[5].as_str()), (json!(77.0), "Pole"));
}

#[test]
fn an_override_follows_its_part_when_the_other_side_of_a_merge_has_unpacked_it() {
    for we_unpack in [true, false] {
        let sandbox = Sandbox::default();
        let (mut ours, [first, _]) = room(&sandbox);
        let [bulb, post] = ["Bulb", "Post"].map(|name| inside(&mut ours, &first, name));
        ours.set(&bulb, "intensity", json!(5.0));
        ours.ask("save");
        let mut theirs = sandbox.rpc();
        theirs.open("room.mq.json");
        let (unpacker, other) = if we_unpack { (&mut ours, &mut theirs) } else { (&mut theirs, &mut ours) };
        unpacker.command("prefab.unpack", json!({ "id": first }));
        other.set(&bulb, "intensity", json!(77.0));
        other.set(&post, "name", json!("Pole"));
        theirs.ask("save");
        run(&mut ours, "file.merge");
        assert_eq!(ours.get(&bulb, "intensity"), 77.0);

        // The name that the post had is in the prefab, so the merge cannot tell whether both changed it.
        assert!(ours.stderr().contains("1 conflict"), "{}", ours.stderr());
        select(&mut ours, &[&post]);
        ours.command("conflicts.resolve", json!({ "side": if we_unpack { "theirs" } else { "ours" } }));
        assert_eq!(ours.get(&post, "name"), "Pole");
        ours.ask("save");
        assert!(!String::from_utf8(sandbox.read("room.mq.json")).unwrap().contains(":intensity"));
    }
}
