//! Prefabs in the tree and the properties panel.

use egui::Key;
use maquette_model::Value;

use super::{right_click, set};
use crate::window::designer::Designer;

/// With an instance named Stack, whose part Crate is selected and has been raised and given a weight.
fn with_overrides() -> Designer {
    let mut designer = Designer::with_cubes(&["Crate"]);
    right_click(&mut designer, "Crate");
    designer.click("Make prefab");
    designer.press(Key::Enter);
    set(&mut designer, "Crate", "name", "Stack");
    designer.choose(&["Expand Stack", "Crate"]);
    assert!(designer.sees("Part of crate") && !designer.sees("overrides its prefab"));
    designer.fill("Position Y", "12");
    set(&mut designer, "Crate", "weight", 70_i64);
    designer
}

fn prefab(designer: &Designer) -> String {
    String::from_utf8(designer.sandbox.read("prefabs/crate.mq.json")).unwrap()
}

#[test]
fn an_override_is_marked_and_reverted_alone() {
    let mut designer = with_overrides();
    assert_eq!(designer.position("Crate"), [0.0, 12.0, 0.0]);
    assert!(designer.sees("Crate overrides its prefab") && designer.sees("Stack overrides its prefab"));
    designer.click("Revert Position");
    assert_eq!((designer.position("Crate"), designer.value("Crate", "weight")), ([0.0; 3], Some(Value::Int(70))));
    designer.click("Revert weight");
    assert!(!designer.sees("overrides its prefab"));
}

#[test]
fn the_instance_lists_its_overrides_and_applies_one() {
    let mut designer = with_overrides();
    designer.choose(&["Stack", "Apply Crate: Weight"]);
    assert!(prefab(&designer).contains("weight") && designer.controls("Crate: Weight").is_empty());
    designer.click("Revert all");
    assert_eq!((designer.position("Crate"), designer.value("Crate", "weight")), ([0.0; 3], Some(Value::Int(70))));
}

#[test]
fn a_labels_menu_applies_its_property_and_undo_takes_that_back() {
    use egui_kittest::kittest::Queryable;
    let mut designer = with_overrides();
    let (before, label) = (prefab(&designer), designer.window.get_by_label("Position").rect().center());
    designer.click_with(egui::PointerButton::Secondary, label);
    designer.click("Apply to prefab");
    assert!(prefab(&designer) != before && !prefab(&designer).contains("weight"));
    assert!(designer.controls("Revert Position").is_empty() && designer.position("Crate") == [0.0, 12.0, 0.0]);
    designer.undo();
    assert_eq!(prefab(&designer), before);
}

#[test]
fn a_part_that_its_prefab_hides_can_be_shown() {
    let mut designer = with_overrides();
    designer.press(Key::H);
    designer.choose(&["Stack", "Apply all"]);
    assert_eq!(designer.host().stage().triangles(), 0);
    designer.click("Show Crate");
    assert_eq!(designer.host().stage().triangles(), 12);
}

#[test]
fn the_tree_marks_instances_and_parts_and_keeps_its_buttons_under_a_tooltip() {
    let mut designer = with_overrides();
    designer.choose(&["Stack", "Revert all"]);
    assert!(designer.sees("Stack is an instance of a prefab") && designer.sees("Crate is a part of a prefab"));
    designer.point_at(designer.rect("Stack").left_center() + egui::vec2(50.0, 0.0));
    designer.wait_until(|designer| designer.sees("An instance of prefabs/crate.mq.json"));
    assert!(designer.sees("Lock Stack") && !designer.sees("core.tree"));
}

#[test]
fn making_a_prefab_asks_for_its_name_and_can_be_cancelled() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    right_click(&mut designer, "Crate");
    designer.click("Make prefab");
    designer.press(Key::Escape);
    assert!(!designer.sandbox.path("prefabs").exists());
    right_click(&mut designer, "Crate");
    designer.click("Make prefab");
    designer.write("Cargo pile");
    designer.press(Key::Enter);
    assert_eq!(designer.names(), ["Cargo pile", "Crate"]);
    assert!(designer.sandbox.path("prefabs/cargo_pile.mq.json").exists());
}

#[test]
fn a_prefab_has_a_picture_while_it_is_being_edited() {
    let designer = with_overrides();
    let path = designer.sandbox.path("prefabs/crate.mq.json").to_string_lossy().into_owned();
    designer.host().run_command("prefab.edit", None).unwrap();
    assert_eq!(designer.host().look_of(&path).map(|parts| parts.len()), Some(1));
}
