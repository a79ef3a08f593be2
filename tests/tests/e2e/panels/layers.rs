//! Layers, in their panel and as commands.

use egui::Key;
use maquette_tests::Sandbox;
use serde_json::json;

use super::{right_click, veiled};
use crate::window::designer::{CTRL, Designer};

/// With the barrel in the layer Props.
fn with_a_layer() -> Designer {
    let mut designer = Designer::with_cubes(&["Anvil", "Barrel"]);
    designer.choose(&["Barrel", "Layers tab", "New layer"]);
    designer.write("Props");
    designer.press(Key::Enter);
    designer
}

#[test]
fn a_layer_hides_and_locks_its_members_and_outlasts_show_all() {
    let mut designer = with_a_layer();
    designer.choose(&["Hide layer Props", "Lock layer Props"]);
    designer.press_with(egui::Modifiers::ALT, Key::H);
    assert_eq!(["Anvil", "Barrel"].map(|name| veiled(&designer, name)), [(false, false), (true, true)]);
    assert_eq!(designer.host().stage().triangles(), 12);
    designer.click("Scene tab");
    assert!(designer.sees("Hidden with the layer Props"));
    designer.choose(&["Layers tab", "Show layer Props"]);
    assert_eq!(designer.host().stage().triangles(), 24);
}

#[test]
fn hiding_everything_and_showing_it_again_leaves_no_layer_hidden() {
    let mut designer = with_a_layer();
    designer.press_with(CTRL, Key::A);
    designer.press(Key::H);
    assert_eq!(designer.host().stage().triangles(), 0);
    designer.press_with(egui::Modifiers::ALT, Key::H);
    assert_eq!(designer.host().stage().triangles(), 24);
}

#[test]
fn layers_are_listed_by_name_and_renamed_by_a_double_click() {
    let mut designer = with_a_layer();
    designer.choose(&["New layer", "Props"]);
    assert!(designer.rect("Layer 1").top() < designer.rect("Props").top());
    designer.settle();
    for pressed in [true, false, true, false] {
        designer.window.event(egui::Event::PointerButton {
            pos: designer.rect("Props").center(),
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: egui::Modifiers::NONE,
        });
    }
    designer.settle();
    designer.write("Decor");
    designer.press(Key::Enter);
    assert!(designer.rect("Decor").top() < designer.rect("Layer 1").top());
}

#[test]
fn the_selection_moves_to_a_layer_whose_count_selects_its_members() {
    let mut designer = with_a_layer();
    designer.host().select(&[designer.id("Anvil")]);
    designer.settle();
    designer.choose(&["Move the selection to the layer", "Select the 2 in Props"]);
    assert_eq!(designer.selected(), ["Anvil", "Barrel"]);
    designer.undo();
    assert!(designer.sees("Select the 1 in Props"));
}

#[test]
fn deleting_a_layer_frees_its_members_as_one_step() {
    let mut designer = with_a_layer();
    designer.click("Hide layer Props");
    right_click(&mut designer, "Props");
    designer.click("Delete the layer");
    assert!(designer.names() == ["Anvil", "Barrel"] && designer.value("Barrel", "editor_layer").is_none());
    designer.undo();
    assert_eq!(veiled(&designer, "Barrel"), (true, false));
}

#[test]
fn layers_are_saved_and_their_commands_need_no_window() {
    let sandbox = Sandbox::default();
    let mut editor = sandbox.rpc();
    let [member, child] = ["Member", "Child"].map(|name| editor.create("core.mesh", name, json!({})));
    editor.command("layers.add", json!({ "ids": [member] }));
    let layer = editor.get(&member, "editor_layer")["ref"].as_str().unwrap().to_owned();
    editor.command("layers.rename", json!({ "layer": layer, "name": "Props" }));
    editor.command("layers.hide", json!({ "ids": [layer] }));
    editor.reparent(&child, &layer);
    editor.save_as("level.mq.json");
    assert_eq!(sandbox.run(["info", "level.mq.json", "--json"]).exits(0).json()["triangles"], 24);

    let mut editor = sandbox.rpc();
    editor.open("level.mq.json");
    editor.command("layers.select", json!({ "layer": layer }));
    assert_eq!((editor.ask("selection"), editor.get(&layer, "name")), (json!([member]), json!("Props")));
    editor.command("layers.delete", json!({ "layer": layer }));
    assert_eq!(editor.names(), ["Member", "Child"]);
}

#[test]
fn bad_arguments_are_refused_by_name() {
    let sandbox = Sandbox::default();
    let mut editor = sandbox.rpc();
    let cube = editor.create("core.mesh", "Cube", json!({}));
    for (id, arguments, cause) in [
        ("layers.delete", json!({ "layer": cube }), "\"Cube\" is not a layer"),
        ("layers.assign", json!({}), "the argument `layer`"),
        ("layers.add", json!({ "name": " " }), "`name` must be text"),
        ("layers.hide", json!({ "ids": [cube, "f-f"] }), "is not an object"),
        ("layers.lock", json!({ "ids": [cube], "on": 1 }), "`on` must be true or false"),
    ] {
        let refusal = editor.refusal("command", json!({ "id": id, "arguments": arguments }));
        assert!(refusal.contains(cause), "{id}: {refusal}");
    }
    assert_eq!((editor.names(), editor.get(&cube, "editor_hidden")), (vec!["Cube".into()], json!(null)));
}

#[test]
fn new_objects_join_the_pinned_layer_but_groups_of_old_ones_do_not() {
    let mut designer = with_a_layer();
    designer.click("Put new objects in Props");
    let layer = Some(designer.id("Props").into());
    designer.host().run_command("create.core.light", None).unwrap();
    assert_eq!(designer.value("Light", "editor_layer"), layer);
    designer.host().select(&[designer.id("Anvil")]);
    designer.host().run_command("arrange.group", None).unwrap();
    assert_eq!(designer.value("Group", "editor_layer"), None);
    designer.click("Stop putting new objects in Props");
    designer.host().run_command("create.core.camera", None).unwrap();
    assert_eq!(designer.value("Camera", "editor_layer"), None);
}

#[test]
fn a_prefab_takes_over_the_layer_of_its_parts_and_deleting_that_layer_is_no_problem() {
    let designer = with_a_layer();
    let (host, layer) = (designer.host(), designer.id("Props"));
    host.run_command("prefab.make", Some(maquette_model::Value::map([("name", "Cask".into())]))).unwrap();
    assert_eq!(["Cask", "Barrel"].map(|name| designer.value(name, "editor_layer")), [Some(layer.into()), None]);
    host.select(&[layer]);
    host.run_command("edit.delete", None).unwrap();
    assert_eq!(host.problems(), []);
}
