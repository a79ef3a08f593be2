//! Docking.

use egui::{PointerButton, vec2};
use maquette_model::Value;

use super::designer::{Designer, LEVEL};

#[test]
fn the_layout_is_kept_between_runs_until_it_is_reset() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    let standard = designer.rect("3D view");
    for tab in ["Properties tab", "History tab"] {
        designer.click_with(PointerButton::Middle, designer.rect(tab).center());
    }
    let divider = designer.rect("3D view").center_bottom() + vec2(0.0, 1.5);
    designer.drag(divider, divider - vec2(0.0, 100.0));
    let arranged = designer.rect("3D view");
    assert!(arranged.width() > standard.width() + 100.0 && arranged.height() < standard.height() - 50.0);

    let mut designer = Designer::launch(designer.crash(), Some(LEVEL), &[]);
    assert!(designer.rect("3D view") == arranged && !designer.sees("Properties tab"));
    designer.choose(&["Window", "Reset layout"]);
    assert!(designer.rect("3D view") == standard && designer.sees("Properties tab"));
}

#[test]
fn a_floating_window_keeps_its_place_and_size_from_run_to_run() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    designer.click_with(PointerButton::Secondary, designer.rect("Scene tab").center());
    designer.click("Float");
    designer.click("Edit");
    let floating = designer.rect("Crate");
    for _ in 0..2 {
        eframe::App::on_exit(designer.window.state_mut(), None);
        designer = Designer::launch(designer.crash(), Some(LEVEL), &[]);
        let row = designer.rect("Crate");
        assert!(row.min.distance(floating.min) + row.max.distance(floating.max) < 2.0, "{floating} became {row}");
    }
}

#[test]
fn a_closed_window_comes_back_from_the_menu() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    designer.click_with(PointerButton::Middle, designer.rect("Scene tab").center());
    assert!(designer.controls("Crate").is_empty());
    designer.choose(&["Window", "Scene", "Crate"]);
    assert_eq!(designer.selected(), ["Crate"]);
}

#[test]
fn an_unreadable_layout_is_reset_with_a_warning() {
    let sandbox = Designer::with_cubes(&[]).crash();
    sandbox.host().set_setting("window.layout", Some(&Value::Int(7))).unwrap();
    let designer = Designer::launch(sandbox, Some(LEVEL), &[]);
    assert!(designer.sees("the layout was reset") && designer.sees("Properties tab"));
}

#[test]
fn a_panel_that_is_too_narrow_for_its_buttons_keeps_its_rows_in_the_window() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    designer.window.set_size(vec2(560.0, 400.0));
    designer.settle();
    assert!(designer.rect("Crate").left() >= 0.0, "{}", designer.rect("Crate"));
}

#[test]
fn a_narrow_window_keeps_the_search_and_properties_usable_and_the_layout_as_it_was() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    designer.click("Crate");
    let standard = designer.rect("3D view");
    designer.window.set_size(vec2(640.0, 360.0));
    designer.settle();
    let search = designer.controls("Search").into_iter().min_by(|a, b| a.left().total_cmp(&b.left())).unwrap();
    assert!(search.left() >= 0.0 && search.width() > 100.0, "{search}");
    assert!(search.bottom() <= designer.rect("Crate").top());
    for field in ["Position X", "Position Z"].map(|name| designer.rect(name)) {
        assert!(field.right() < 640.0 && field.width() > 36.0, "{field}");
    }
    designer.window.set_size(vec2(1280.0, 720.0));
    designer.settle();
    assert_eq!(designer.rect("3D view"), standard);
}
