//! The menu bar, shortcuts and the first screen.

use egui::{Event, Key};
use maquette_tests::Sandbox;

use super::designer::{CTRL, Designer};

#[test]
fn the_first_screen_is_a_lit_sample_with_nothing_to_save_and_then_it_rests() {
    let mut designer = Designer::launch(Sandbox::default(), None, &[]);
    assert!(designer.host().stage().has_lights() && designer.host().stage().triangles() > 0);
    assert!(!designer.host().is_modified() && !designer.can_undo());
    assert_eq!(designer.window.try_run().ok(), Some(1), "an idle window asks for no further frame");
}

#[test]
fn the_menus_create_undo_and_redo() {
    let mut designer = Designer::with_cubes(&[]);
    designer.choose(&["Create", "Volume"]);
    assert_eq!(designer.selected(), ["Volume"]);
    assert!(designer.sees("level.mq.json * tab") && designer.sees("1 selected of 1 object"));
    designer.choose(&["Edit", "Undo create volume"]);
    assert!(designer.names().is_empty() && designer.sees("level.mq.json tab"));
    designer.choose(&["Edit", "Redo create volume"]);
    assert_eq!(designer.names(), ["Volume"]);
}

#[test]
fn pointing_along_the_bar_moves_the_open_menu() {
    let mut designer = Designer::with_cubes(&[]);
    designer.click("File");
    designer.point_at(designer.rect("Edit").center());
    designer.settle();
    assert!(designer.sees("Select all") && !designer.sees("Quit"));
}

#[test]
fn shortcuts_within_one_frame_run_in_the_order_that_they_were_pressed() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    let press = |key| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers: CTRL };
    designer.window.input_mut().events.extend([press(Key::A), press(Key::D)]);
    designer.settle();
    assert_eq!(designer.names().len(), 2);
}

#[test]
fn a_plugin_that_is_left_out_takes_only_its_own_menu_and_window() {
    let mut designer = Designer::launch(Sandbox::default(), None, &["core.gizmos", "core.tree"]);
    assert!(designer.controls("Move").is_empty() && !designer.sees("Scene tab"));
    designer.choose(&["Create", "Volume"]);
    assert!(designer.sees("Position X"));
}

#[test]
fn the_create_menu_groups_types_and_leaves_room_for_a_games_own() {
    let mut designer = Designer::with_cubes(&[]);
    designer.click("Create");
    let bottom = designer.rect("Lights").bottom().max(designer.rect("Shapes").bottom());
    assert!(bottom < 720.0 - 7.0 * designer.rect("Volume").height(), "{bottom}");
    designer.choose(&["HUD", "HUD bar"]);
    designer.choose(&["Create", "Paths", "Polygon"]);
    assert_eq!(designer.names(), ["HUD bar", "Polygon"]);
}
