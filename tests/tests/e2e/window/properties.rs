//! The properties panel and its editors.

use egui::{Key, vec2};
use maquette_model::glam::{DQuat, DVec3};
use maquette_model::{Colour, Space, Value};

use super::designer::{CTRL, Designer, LEVEL};

fn editing_a_crate() -> Designer {
    let mut designer = Designer::with_cubes(&["Crate", "Door"]);
    designer.click("Crate");
    designer
}

fn add_property(designer: &mut Designer, name: &str, kind: &str) {
    designer.choose(&["Number", kind]);
    designer.fill("New property", name);
}

#[test]
fn typing_a_number_is_one_step() {
    let mut designer = editing_a_crate();
    designer.fill("Position Y", "12,5");
    assert_eq!(designer.position("Crate"), [0.0, 12.5, 0.0]);
    designer.undo();
    assert!(designer.position("Crate") == [0.0; 3] && !designer.can_undo());
}

#[test]
fn esc_takes_back_what_was_typed() {
    let mut designer = editing_a_crate();
    designer.click("Position Y");
    designer.write("7");
    assert_eq!(designer.position("Crate"), [0.0, 7.0, 0.0]);
    designer.press(Key::Escape);
    assert!(designer.position("Crate") == [0.0; 3] && !designer.can_undo());
}

#[test]
fn sliding_a_number_is_one_step() {
    let mut designer = editing_a_crate();
    let field = designer.rect("Position X").center();
    designer.drag(field, field + vec2(100.0, 0.0));
    assert_eq!(designer.position("Crate"), [2.0, 0.0, 0.0]);
    designer.undo();
    assert!(designer.position("Crate") == [0.0; 3] && !designer.can_undo());
}

#[test]
fn esc_or_undo_cancels_a_slide_for_good() {
    for (modifiers, key) in [(egui::Modifiers::NONE, Key::Escape), (CTRL, Key::Z)] {
        let mut designer = editing_a_crate();
        let field = designer.rect("Position X").center();
        designer.pull(field, field + vec2(50.0, 0.0));
        designer.press_with(modifiers, key);
        designer.point_at(field + vec2(80.0, 0.0));
        designer.let_go();
        assert!(designer.position("Crate") == [0.0; 3] && !designer.can_undo(), "{key:?}");
    }
}

#[test]
fn rotation_is_typed_in_degrees() {
    let mut designer = editing_a_crate();
    designer.fill("Rotation Y", "90");
    let rotation: DQuat = designer.value("Crate", "rotation").unwrap().to().unwrap();
    assert!((rotation * DVec3::Z).abs_diff_eq(DVec3::X, 1e-9), "{rotation}");
}

#[test]
fn reset_goes_back_to_the_default() {
    let mut designer = editing_a_crate();
    assert!(designer.controls("Reset Colour").is_empty());
    designer.fill("Colour in hex", "#ff0000");
    assert_eq!(designer.value("Crate", "colour"), Some(Colour::hex(0xff0000).into()));
    designer.click("Reset Colour");
    assert_eq!(designer.value("Crate", "colour"), Some(Colour::WHITE.into()));
}

#[test]
fn one_axis_typed_for_several_objects_leaves_their_other_axes() {
    let mut designer = editing_a_crate();
    designer.press_with(CTRL, Key::A);
    designer.fill("Position Y", "2");
    assert_eq!([designer.position("Crate"), designer.position("Door")], [[0.0, 2.0, 0.0], [3.0, 2.0, 0.0]]);
}

#[test]
fn choices_and_ticks_come_from_the_declaration() {
    let mut designer = Designer::with_cubes(&[]);
    designer.choose(&["Create", "Light", "Kind", "Directional", "Shadows"]);
    assert_eq!(designer.value("Light", "kind"), Some("directional".into()));
    assert_eq!(designer.value("Light", "shadows"), Some(false.into()));
}

#[test]
fn an_asset_shows_its_file_name_and_keeps_its_path_through_a_visit() {
    let mut designer = editing_a_crate();
    designer.fill("Texture", "art/stone.png");
    let typed = designer.value("Crate", "texture").unwrap();
    assert!(typed.as_str().unwrap().ends_with("art/stone.png"), "{typed}");
    designer.click("Texture");
    designer.press(Key::Enter);
    assert_eq!(designer.value("Crate", "texture"), Some(typed));
}

#[test]
fn a_custom_property_is_added_edited_and_removed() {
    let mut designer = editing_a_crate();
    add_property(&mut designer, "gold", "Whole number");
    designer.fill("Gold", "25");
    assert_eq!(designer.value("Crate", "gold"), Some(Value::Int(25)));
    designer.click("Remove gold");
    assert_eq!(designer.value("Crate", "gold"), None);
}

#[test]
fn a_reference_to_a_deleted_object_shows_as_broken_until_undo_mends_it() {
    let mut designer = editing_a_crate();
    add_property(&mut designer, "opens", "Object");
    designer.drag(designer.rect("Door").center(), designer.rect("None").center());
    let door = designer.id("Door");
    assert_eq!(designer.host().get(designer.id("Crate"), "opens", Space::Local).unwrap(), Some(door.into()));
    designer.host().edit(|document| document.delete(&[door])).unwrap();
    designer.settle();
    assert!(designer.sees(&format!("Missing: {door}")));
    designer.undo();
    assert!(!designer.sees("Missing"));
}

#[test]
fn tab_goes_from_one_value_to_the_next_past_the_reset_button() {
    let mut designer = editing_a_crate();
    designer.click("Position Z");
    designer.write("2");
    designer.press(Key::Tab);
    designer.write("90");
    designer.press(Key::Enter);
    assert_eq!(designer.position("Crate"), [0.0, 0.0, 2.0]);
    let rotation: DQuat = designer.value("Crate", "rotation").unwrap().to().unwrap();
    assert!((rotation * DVec3::Y).abs_diff_eq(DVec3::Z, 1e-9), "{rotation}");
}

#[test]
fn a_list_grows_and_shrinks() {
    let mut designer = editing_a_crate();
    add_property(&mut designer, "loot", "List");
    designer.choose(&["Add to Loot", "Bool", "Add to Loot", "Int"]);
    designer.fill("Loot 2", "7");
    designer.click("Remove Loot 1");
    assert_eq!(designer.value("Crate", "loot"), Some(Value::list([Value::Int(7)])));
}

#[test]
fn a_nodes_input_of_no_fixed_kind_is_among_its_own_properties() {
    let mut designer = Designer::with_cubes(&[]);
    designer.window.set_size(vec2(1280.0, 1000.0));
    let graph = designer.host().create("logic.test", None, &[]).unwrap();
    for (node, pin, label) in [("logic.expect", "value", "Value"), ("logic.equal", "b", "B")] {
        let node = designer.host().create(node, Some(graph), &[(pin, 2.5.into()), ("note", 1.0.into())]).unwrap();
        designer.host().select(&[node]);
        designer.settle();
        let tops = [label, "Breakpoint", "Custom properties", "Remove note"].map(|name| designer.rect(name).top());
        assert!(tops.is_sorted(), "{tops:?}");
    }
}

#[test]
fn an_instance_in_play_does_not_claim_to_be_of_nothing() {
    let sandbox = Designer::with_cubes(&["Crate"]).crash();
    std::fs::copy(sandbox.path(LEVEL), sandbox.path("crate.mq.json")).unwrap();
    let mut designer = Designer::launch(sandbox, Some(LEVEL), &[]);
    let instance = designer.host().create("core.prefab", None, &[("instance_of", Value::asset("crate.mq.json"))]);
    designer.host().select(&[instance.unwrap()]);
    designer.settle();
    assert!(designer.sees("Choose Instance of"));
    designer.press(Key::F5);
    assert!(designer.host().is_playing() && designer.sees("Position X") && !designer.sees("Instance of"));
}
