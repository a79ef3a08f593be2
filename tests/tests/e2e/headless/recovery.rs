//! Getting unsaved work back, and taking in changes that others have made to the file.

use maquette_host::{Host, Options, Overwrite};
use maquette_model::Space;
use maquette_tests::{Rpc, Sandbox};
use serde_json::json;

use super::expect::{mentions, near};
use super::scenes::{Room, TRIANGLE, listing, room, text};

const SCENE: &str = "a.mq.json";

/// The room, with two edits left in the journal of an editor that was killed.
fn crashed() -> (Sandbox, Room) {
    let sandbox = Sandbox::default();
    let (mut editor, ids) = room(&sandbox, SCENE);
    editor.set(&ids.chest, "gold", json!(9));
    editor.set(&ids.lamp, "name", json!("Torch"));
    (sandbox, ids)
}

fn recover(sandbox: &Sandbox) -> Rpc {
    let mut editor = sandbox.rpc();
    editor.call("open", json!({ "path": SCENE, "recover": true }));
    editor
}

fn change_on_disk(sandbox: &Sandbox, from: &str, to: &str) -> String {
    let changed = text(sandbox, SCENE).replace(from, to);
    assert_ne!(changed, text(sandbox, SCENE));
    sandbox.write(SCENE, &changed);
    changed
}

#[test]
fn unsaved_edits_are_offered_until_they_are_recovered_and_saved() {
    let (sandbox, _) = crashed();
    let (before, mut editor) = (sandbox.read(SCENE), sandbox.rpc());
    near(&editor.ask("recoverable"), json!([{ "title": SCENE, "steps": 2 }]));
    editor.open(SCENE);
    assert_eq!(editor.names(), ["Room", "Chest", "Lamp"]);
    mentions(&editor.stderr(), &["unsaved edits", "recover"]);
    drop(editor);
    let mut editor = recover(&sandbox);
    assert_eq!(editor.names(), ["Room", "Chest", "Torch"]);
    assert_eq!(sandbox.read(SCENE), before, "recovering writes nothing");
    editor.ask("save");
    drop(editor);
    assert_eq!(sandbox.rpc().ask("recoverable"), json!([]));
}

#[test]
fn a_running_editors_journal_is_not_offered_to_another() {
    let sandbox = Sandbox::default();
    let (mut first, ids) = room(&sandbox, SCENE);
    first.delete(&ids.room);
    assert_eq!(recover(&sandbox).names(), ["Room", "Chest", "Lamp"]);
    drop(first);
    assert_eq!(recover(&sandbox).names(), ["Lamp"]);
}

#[test]
fn an_editor_recovers_its_own_edits_when_it_opens_the_scene_again() {
    let sandbox = Sandbox::default();
    let (mut editor, ids) = room(&sandbox, SCENE);
    editor.delete(&ids.room);
    editor.open(SCENE);
    assert_eq!(editor.names(), ["Room", "Chest", "Lamp"]);
    editor.call("open", json!({ "path": SCENE, "recover": true }));
    assert_eq!(editor.names(), ["Lamp"]);
}

#[test]
fn an_edited_import_is_recovered_with_its_models() {
    let sandbox = Sandbox::default();
    sandbox.write("kit/wall.obj", TRIANGLE);
    let mut editor = sandbox.rpc();
    editor.open("kit/wall.obj");
    editor.create("core.mesh", "Cube", json!({}));
    drop(editor);
    let mut editor = sandbox.rpc();
    editor.call("open", json!({ "recover": true }));
    editor.save_as(SCENE);
    near(&super::scenes::info(&sandbox, SCENE), json!({ "triangles": 13, "warnings": [] }));
}

#[test]
fn a_torn_tail_costs_only_the_torn_edit_and_is_explained() {
    let (sandbox, ids) = crashed();
    let folder = sandbox.home().join("journals");
    let journal = std::fs::File::options().write(true).open(folder.join(&listing(&folder)[0])).unwrap();
    journal.set_len(journal.metadata().unwrap().len() - 3).unwrap();
    let mut editor = recover(&sandbox);
    assert_eq!([editor.get(&ids.chest, "gold"), editor.get(&ids.lamp, "name")], [json!(9), json!("Lamp")]);
    mentions(&editor.stderr(), &[SCENE, "torn"]);
}

#[test]
fn edits_are_merged_into_a_scene_that_has_changed_since() {
    let (sandbox, ids) = crashed();
    change_on_disk(&sandbox, "\"Room\"", "\"Hall\"");
    change_on_disk(&sandbox, "\"gold\": 5", "\"gold\": 77");
    let mut editor = recover(&sandbox);
    assert_eq!(editor.names(), ["Hall", "Chest", "Torch"]);
    mentions(&editor.stderr(), &["changed on disk", "1 conflict"]);
    mentions(&editor.get(&ids.chest, "mq.conflicts").to_string(), &["9", "77"]);
    editor.ask("save");
}

#[test]
fn a_scene_that_has_been_deleted_is_recovered_whole_even_twice() {
    let (sandbox, _) = crashed();
    std::fs::remove_file(sandbox.path(SCENE)).unwrap();
    drop(recover(&sandbox));
    let mut editor = recover(&sandbox);
    assert_eq!(editor.names(), ["Room", "Chest", "Torch"]);
    mentions(&editor.stderr(), &["journal alone", "no such file"]);
    editor.ask("save");
    mentions(&text(&sandbox, SCENE), &["Torch"]);
}

#[test]
fn a_scene_that_has_become_unreadable_is_recovered_whole_and_not_overwritten_silently() {
    let (sandbox, _) = crashed();
    change_on_disk(&sandbox, "  \"objects\"", "<<<<<<< HEAD\n  \"objects\"");
    let mut editor = recover(&sandbox);
    assert_eq!(editor.names(), ["Room", "Chest", "Torch"]);
    mentions(&editor.refusal("save", json!({})), &["changed on disk"]);
}

#[test]
fn a_file_that_changed_on_disk_is_never_overwritten_silently() {
    let sandbox = Sandbox::default();
    let (mut editor, ids) = room(&sandbox, SCENE);
    editor.set(&ids.lamp, "name", json!("Torch"));
    let theirs = change_on_disk(&sandbox, "Room", "Hall");
    for (method, parameters) in [
        ("save", json!({})),
        ("save", json!({ "path": "./a.mq.json" })),
        ("command", json!({ "id": "file.save" })),
        ("command", json!({ "id": "file.export", "arguments": { "path": SCENE } })),
    ] {
        mentions(&editor.refusal(method, parameters), &[SCENE, "changed on disk"]);
        assert_eq!(text(&sandbox, SCENE), theirs);
    }
    editor.call("save", json!({ "overwrite": true }));
    mentions(&text(&sandbox, SCENE), &["Room", "Torch"]);
}

#[test]
fn merging_from_disk_keeps_both_peoples_edits_even_through_a_crash() {
    let sandbox = Sandbox::default();
    let (mut editor, ids) = room(&sandbox, SCENE);
    editor.set(&ids.lamp, "name", json!("Torch"));
    change_on_disk(&sandbox, "Room", "Hall");
    editor.command("file.merge", json!({}));
    assert_eq!(editor.names(), ["Hall", "Chest", "Torch"]);
    drop(editor);
    recover(&sandbox).ask("save");
    mentions(&text(&sandbox, SCENE), &["Hall", "Torch"]);
}

#[test]
fn reloading_takes_the_file_and_undo_brings_the_edits_back() {
    let sandbox = Sandbox::default();
    let (mut editor, ids) = room(&sandbox, SCENE);
    editor.set(&ids.lamp, "name", json!("Torch"));
    let theirs = change_on_disk(&sandbox, "Room", "Hall");
    editor.command("file.reload", json!({}));
    editor.ask("save");
    assert_eq!(text(&sandbox, SCENE), theirs);
    editor.ask("undo");
    assert_eq!(editor.names(), ["Room", "Chest", "Torch"]);
    drop(editor);
    assert_eq!(recover(&sandbox).names(), ["Room", "Chest", "Torch"]);
}

#[test]
fn a_journal_that_cannot_be_read_is_reported_and_hides_no_other() {
    let sandbox = Sandbox::default();
    sandbox.rpc().create("core.group", "Room", json!({}));
    let damaged = sandbox.home().join("journals/ffffffffffffffff.journal");
    std::fs::write(&damaged, [0xa5; 100]).unwrap();
    let mut editor = sandbox.rpc();
    editor.call("open", json!({ "recover": true }));
    assert_eq!(editor.names(), ["Room"]);
    mentions(&editor.stderr(), &["warning", "ffffffffffffffff.journal"]);
    assert!(damaged.exists());
}

#[test]
fn an_edit_during_a_background_save_is_not_in_the_file_and_is_still_recovered() {
    let sandbox = Sandbox::default();
    let (_, ids) = room(&sandbox, SCENE);
    let host = Host::new(&Options { safeguards: true, ..sandbox.options() }).unwrap();
    let rename =
        |id: &str, name: &str| host.set(&[id.parse().unwrap()], "name", Some(name.into()), Space::Local).unwrap();
    host.open(&sandbox.path(SCENE)).unwrap();
    rename(&ids.room, "Hall");
    host.start_save(None, Overwrite::Never).unwrap();
    rename(&ids.lamp, "Torch");
    host.tick().unwrap();
    host.finish_save().unwrap();
    assert!(host.is_modified());
    mentions(&text(&sandbox, SCENE), &["Hall", "Lamp"]);
    drop(host);
    assert_eq!(recover(&sandbox).names(), ["Hall", "Chest", "Torch"]);
}
