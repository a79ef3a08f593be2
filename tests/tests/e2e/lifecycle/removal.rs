//! The editor starts and saves without any one of its own plugins, and with none but a format.

use maquette_tests::{Rpc, Sandbox};
use serde_json::json;

use crate::headless::scenes::room;
use crate::headless::staged::Staged;
use crate::window::designer::Designer;

/// A room in two formats, and for each case the plugins to leave out and the file that can still be opened.
fn cases(sandbox: &Sandbox) -> Vec<(Vec<String>, &'static str)> {
    let (mut editor, _) = room(sandbox, "room.mq.json");
    editor.save_as("room.mqb");
    let plugins = editor.ask("plugins");
    let ids: Vec<String> = plugins.as_array().unwrap().iter().map(|one| one["id"].as_str().unwrap().into()).collect();
    assert!(ids.len() >= 12, "{ids:?}");
    let each = ids.iter().map(|id| (vec![id.clone()], if id == "core.json" { "room.mqb" } else { "room.mq.json" }));
    let all_but = |kept: &str| ids.iter().filter(|id| *id != kept).cloned().collect();
    each.chain([(all_but("core.json"), "room.mq.json"), (all_but("core.binary"), "room.mqb")]).collect()
}

fn is_in(file: Vec<u8>, name: &str) -> bool {
    file.windows(name.len()).any(|part| part == name.as_bytes())
}

#[test]
fn calls_edit_and_save_with_libraries_deleted() {
    let sandbox = Sandbox::default();
    for (index, (without, file)) in cases(&sandbox).into_iter().enumerate() {
        let staged = Staged::keeping(|id| !without.iter().any(|gone| gone == id));
        let (mut editor, name) = (Rpc::start(staged.command(&sandbox).arg("rpc")), format!("Hall {index}"));
        editor.open(file);
        let room = editor.objects()[0]["id"].as_str().unwrap().to_owned();
        editor.set(&room, "name", json!(name));
        editor.ask("save");
        editor.open(file);
        assert_eq!(editor.names(), [&name, "Chest", "Lamp"], "without {without:?}");
    }
}

#[test]
fn the_window_starts_edits_and_saves_with_plugins_left_out() {
    let mut sandbox = Sandbox::default();
    for (index, (without, file)) in cases(&sandbox).into_iter().enumerate() {
        let (without, name): (Vec<&str>, _) = (without.iter().map(String::as_str).collect(), format!("Hall {index}"));
        let designer = Designer::launch(sandbox, None, &without);
        assert!(designer.sees("3D view") && !designer.sees("could not"), "without {without:?}");
        let mut designer = Designer::launch(designer.crash(), Some(file), &without);
        let id = designer.id("Lamp");
        designer.host().select(&[id]);
        designer.host().set(&[id], "note", Some(name.as_str().into()), maquette_model::Space::Local).unwrap();
        designer.save();
        assert!(is_in(designer.sandbox.read(file), &name), "without {without:?}");
        sandbox = designer.crash();
    }
}
