//! Placing models from the resource browser.

use egui::{Key, Modifiers};
use maquette_model::glam::{DQuat, DVec3};

use super::designer::{CTRL, Designer, SLAB};

fn with_a_kit() -> Designer {
    let mut designer = Designer::with_cubes(&[]);
    for name in ["slab.obj", "paving.obj", "cracked_slab.obj"] {
        designer.sandbox.write(name, SLAB);
    }
    designer.choose(&["work", "Read the folder again"]);
    designer
}

#[test]
fn a_model_dragged_into_the_viewport_lands_on_the_grid_in_one_step() {
    let mut designer = with_a_kit();
    designer.drag(designer.rect("slab").center(), designer.at([2.1, 0.0, -0.9]));
    assert_eq!((designer.selected(), designer.position("slab")), (vec!["slab".into()], [2.0, 0.0, -1.0]));
    designer.wait_until(|designer| designer.host().stage().triangles() == 2);
    designer.undo();
    assert!(designer.names().is_empty() && !designer.can_undo());
}

#[test]
fn a_shape_dropped_on_another_stands_on_it() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    designer.click("Shapes");
    designer.drag(designer.rect("sphere").center(), designer.at([0.1, 0.5, 0.1]));
    assert_eq!(designer.position(&designer.selected()[0]), [0.0, 1.0, 0.0]);
}

#[test]
fn e_turns_the_model_that_is_being_placed() {
    let mut designer = with_a_kit();
    designer.pull(designer.rect("slab").center(), designer.at([0.0; 3]));
    designer.press(Key::E);
    designer.let_go();
    let rotation: DQuat = designer.value("slab", "rotation").unwrap().to().unwrap();
    assert!((rotation * DVec3::Z).abs_diff_eq(DVec3::X, 1e-9), "{rotation}");
    assert!(designer.host().command("gizmo.move").unwrap().state(designer.host()).checked);
}

#[test]
fn esc_undo_or_leaving_the_viewport_places_nothing() {
    let mut designer = with_a_kit();
    let tile = designer.rect("slab").center();
    for key in [Some((Modifiers::NONE, Key::Escape)), Some((CTRL, Key::Z)), None] {
        designer.pull(tile, designer.at([0.0; 3]));
        assert_eq!(designer.names(), ["slab"]);
        match key {
            Some((modifiers, key)) => designer.press_with(modifiers, key),
            None => designer.point_at(tile),
        }
        designer.let_go();
        assert!(designer.names().is_empty() && !designer.can_undo(), "{key:?}");
    }
}

#[test]
fn after_a_search_and_a_drag_the_keys_are_shortcuts_again() {
    let mut designer = with_a_kit();
    let lowest = designer.controls("Search").into_iter().max_by(|a, b| a.top().total_cmp(&b.top()));
    designer.click_at(lowest.unwrap().center());
    designer.write("sla");
    assert!(designer.controls("paving").is_empty());
    assert!(designer.rect("slab").left() < designer.rect("cracked_slab").left(), "the name that starts so is first");
    designer.drag(designer.rect("slab").center(), designer.at([0.0; 3]));
    designer.press_with(CTRL, Key::D);
    assert_eq!(designer.names().len(), 2);
}

#[test]
fn a_click_previews_a_model_without_placing_it() {
    let mut designer = with_a_kit();
    designer.click("slab");
    designer.wait_until(|designer| !designer.controls("Preview").is_empty());
    assert!(designer.names().is_empty());
}
