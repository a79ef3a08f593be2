//! Hiding, locking and grouping in the scene tree.

use egui::{Key, Modifiers};

use super::{right_click, set, veiled};
use crate::window::designer::Designer;

const CUBES: [&str; 3] = ["Anvil", "Barrel", "Crate"];

#[test]
fn h_hides_the_selection_and_alt_h_shows_it_again() {
    let mut designer = Designer::with_cubes(&CUBES);
    designer.click("Barrel");
    designer.press(Key::H);
    assert!(veiled(&designer, "Barrel") == (true, false) && designer.selected().is_empty());
    assert_eq!(designer.host().stage().triangles(), 24);
    designer.press_with(Modifiers::ALT, Key::H);
    assert_eq!((designer.host().stage().triangles(), designer.value("Barrel", "editor_hidden")), (36, None));
    designer.undo();
    assert_eq!(veiled(&designer, "Barrel"), (true, false));
}

#[test]
fn l_locks_the_selection_against_clicks_in_the_viewport() {
    let mut designer = Designer::with_cubes(&CUBES);
    designer.click("Barrel");
    designer.press(Key::L);
    designer.click("Crate");
    designer.click_at(designer.at([3.0, 0.0, 0.0]));
    assert!(designer.selected().is_empty());
    designer.press_with(Modifiers::ALT, Key::L);
    designer.click_at(designer.at([3.0, 0.0, 0.0]));
    assert_eq!(designer.selected(), ["Barrel"]);
}

#[test]
fn the_eye_and_the_padlock_leave_the_selection_alone_and_children_show_where_theirs_come_from() {
    let mut designer = Designer::with_cubes(&CUBES);
    designer.drag(designer.rect("Crate").center(), designer.rect("Barrel").center());
    designer.choose(&["Anvil", "Hide Barrel", "Lock Barrel"]);
    assert_eq!(CUBES.map(|name| veiled(&designer, name)), [(false, false), (true, true), (true, true)]);
    assert!(
        designer.selected() == ["Anvil"] && designer.sees("Hidden with Barrel") && designer.sees("Locked with Barrel")
    );
    designer.click("Show Barrel");
    assert_eq!(veiled(&designer, "Crate"), (false, true));
}

#[test]
fn a_rows_menu_isolates_it() {
    let mut designer = Designer::with_cubes(&CUBES);
    right_click(&mut designer, "Barrel");
    designer.click("Isolate the selection");
    assert_eq!(CUBES.map(|name| veiled(&designer, name).0), [true, false, true]);
}

#[test]
fn groups_by_type_follow_the_scene_and_select_their_members() {
    let mut designer = Designer::with_cubes(&["Wall 10", "Wall 2"]);
    designer.choose(&["Group the scene tree by type", "Mesh (2)"]);
    assert_eq!(designer.selected(), ["Wall 2", "Wall 10"]);
    assert!(designer.controls("Wall 2").is_empty());
    designer.press(Key::ArrowRight);
    designer.press(Key::ArrowDown);
    assert_eq!(designer.selected(), ["Wall 2"]);
    set(&mut designer, "Wall 10", "name", "Arch");
    assert!(designer.rect("Arch").top() < designer.rect("Wall 2").top());
    designer.press(Key::Delete);
    designer.host().create("core.camera", None, &[]).unwrap();
    designer.settle();
    assert!(designer.sees("Mesh (1)") && designer.sees("Camera (1)"));
    designer.undo();
    assert!(!designer.sees("Camera (1)"));
}

#[test]
fn copies_are_numbered_after_their_siblings() {
    let mut designer = Designer::with_cubes(&["Crate", "Crate 7", "Gate +1"]);
    for _ in 0..2 {
        designer.host().select(&[designer.id("Crate"), designer.id("Gate +1")]);
        designer.press_with(Modifiers::COMMAND, Key::D);
    }
    assert_eq!(designer.selected(), ["Crate 9", "Gate +1 3"]);
    (0..2).for_each(|_| designer.undo());
    assert_eq!(designer.names(), ["Crate", "Crate 7", "Gate +1"]);
}
