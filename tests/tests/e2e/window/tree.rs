//! The scene tree.

use egui::{Key, Modifiers, vec2};
use maquette_model::Space;
use maquette_model::glam::DVec3;

use super::designer::{CTRL, Designer};

const CUBES: [&str; 4] = ["Anvil", "Barrel", "Crate", "Door"];

#[test]
fn shift_selects_a_run_of_rows_and_ctrl_toggles_one() {
    let mut designer = Designer::with_cubes(&CUBES);
    designer.click("Anvil");
    designer.hold(Modifiers::SHIFT);
    designer.click("Crate");
    assert_eq!(designer.selected(), CUBES[..3]);
    designer.hold(CTRL);
    designer.choose(&["Barrel", "Door"]);
    assert_eq!(designer.selected(), ["Anvil", "Crate", "Door"]);
}

#[test]
fn the_keys_walk_the_rows() {
    let mut designer = Designer::with_cubes(&CUBES);
    designer.click("Barrel");
    for (key, reached) in [(Key::ArrowDown, "Crate"), (Key::End, "Door"), (Key::Home, "Anvil")] {
        designer.press(key);
        assert_eq!(designer.selected(), [reached]);
    }
}

#[test]
fn f2_renames_and_esc_keeps_the_old_name() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    designer.click("Crate");
    for (typed, key) in [("Chest", Key::Enter), ("Oops", Key::Escape)] {
        designer.press(Key::F2);
        designer.write(typed);
        designer.press(key);
        assert_eq!(designer.names(), ["Chest"]);
    }
    designer.undo();
    assert_eq!(designer.names(), ["Crate"]);
}

#[test]
fn a_row_dropped_on_another_becomes_its_child_and_stays_where_it_was() {
    let mut designer = Designer::with_cubes(&CUBES);
    designer.drag(designer.rect("Door").center(), designer.rect("Barrel").center());
    assert_eq!(designer.names(), ["Anvil", "Barrel", "Door", "Crate"]);
    assert_eq!(designer.position("Door"), [9.0, 0.0, 0.0]);
    let local = designer.host().get(designer.id("Door"), "position", Space::Local).unwrap();
    assert_eq!(local, Some((DVec3::X * 6.0).into()));
    designer.undo();
    assert!(designer.names() == CUBES && !designer.can_undo());
}

#[test]
fn a_row_dropped_on_an_edge_is_reordered() {
    let mut designer = Designer::with_cubes(&CUBES);
    designer.drag(designer.rect("Door").center(), designer.rect("Barrel").center_top() + vec2(0.0, 2.0));
    assert_eq!(designer.names(), ["Anvil", "Door", "Barrel", "Crate"]);
}

#[test]
fn undoing_a_delete_brings_back_the_object_and_the_selection() {
    let mut designer = Designer::with_cubes(&CUBES);
    let id = designer.id("Crate");
    designer.click("Crate");
    designer.press(Key::Delete);
    assert!(designer.names().len() == 3 && designer.controls("Crate").is_empty());
    designer.undo();
    assert!(designer.names() == CUBES && designer.host().selection() == [id]);
}

#[test]
fn ctrl_d_selects_a_copy() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    designer.click("Crate");
    let original = designer.host().selection();
    designer.press_with(CTRL, Key::D);
    assert_eq!((designer.names().len(), designer.selected().len()), (2, 1));
    assert_ne!(designer.host().selection(), original);
}

#[test]
fn a_search_shows_only_the_rows_that_match_and_its_keys_are_no_shortcuts() {
    let mut designer = Designer::with_cubes(&CUBES);
    designer.click("Anvil");
    let leftmost = designer.controls("Search").into_iter().min_by(|a, b| a.left().total_cmp(&b.left()));
    designer.click_at(leftmost.unwrap().center());
    designer.write("RAT");
    designer.press(Key::Delete);
    assert_eq!(CUBES.map(|name| designer.controls(name).len()), [0, 0, 1, 0]);
    designer.press(Key::Escape);
    assert_eq!(CUBES.map(|name| designer.controls(name).len()), [1; 4]);
}

#[test]
fn only_the_rows_in_sight_exist_and_the_selection_is_scrolled_to() {
    let names: Vec<_> = (0..500).map(|index| format!("Cube {index}")).collect();
    let mut designer = Designer::with_cubes(&names.iter().map(String::as_str).collect::<Vec<_>>());
    assert_eq!(["Cube 0", "Cube 400"].map(|name| designer.controls(name).len()), [1, 0]);
    designer.host().select(&[designer.id("Cube 400")]);
    designer.settle();
    assert_eq!(["Cube 0", "Cube 400"].map(|name| designer.controls(name).len()), [0, 1]);
}
