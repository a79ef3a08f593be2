//! The 2D view.

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, TouchPhase, vec2};
use maquette_model::glam::DVec2;

use super::*;
use crate::window::designer::Designer;

fn opened() -> Designer {
    let coin = Object {
        about: named("Coin"),
        position: DVec2::new(8.0, 12.0),
        shape: Shape::Tile(tile(1, 0)),
        ..Object::default()
    };
    let things = Layer::new("Things", Content::Objects(ObjectLayer { objects: vec![coin], ..ObjectLayer::default() }));
    let map = map([30, 20], vec![layer("Ground", &[([2, 2], tile(0, 0)), ([20, 12], tile(0, 0))]), things]);
    Designer::launch(sandbox_with(&map), Some("map.mq.json"), &[])
}

fn is_flat(designer: &Designer) -> bool {
    designer.host().command("view.flat").unwrap().state(designer.host()).checked
}

/// Points on screen to a pixel of the map.
fn zoom(designer: &Designer) -> f32 {
    (designer.at([25.0, 0.0, 0.0]).x - designer.at([0.0; 3]).x) / 100.0
}

#[test]
fn a_flat_scene_opens_in_it_at_a_whole_zoom_with_its_pixels_on_the_screens() {
    let mut designer = opened();
    let (whole, view) = (zoom(&designer).round(), designer.rect("3D view"));
    assert!(is_flat(&designer) && whole >= 2.0 && (zoom(&designer) - whole).abs() < 0.01, "{}", zoom(&designer));
    assert!(view.contains(designer.at([0.0; 3])) && view.contains(designer.at([30.0, -20.0, 0.0])));
    let corner = designer.at([0.0; 3]) - view.min;
    assert!((corner - corner.round()).length() < 0.1, "{corner}");
    designer.choose(&[&format!("Zoom {}%", whole * 100.0), "Zoom to 100%"]);
    assert!((zoom(&designer) - 1.0).abs() < 0.01);
    designer.host().run_command("file.new", None).unwrap();
    designer.settle();
    assert!(!is_flat(&designer));
}

#[test]
fn the_wheel_zooms_by_steps_about_the_pointer_and_dragging_only_pans() {
    let mut designer = opened();
    designer.press(Key::Home);
    let spot = designer.at([28.0, -3.0, 0.0]);
    designer.point_at(spot);
    let (unit, phase) = (MouseWheelUnit::Line, TouchPhase::Move);
    designer.window.event(Event::MouseWheel { unit, delta: vec2(0.0, 3.0), phase, modifiers: Modifiers::NONE });
    designer.settle();
    assert!((zoom(&designer) - 3.0).abs() < 0.01 && designer.at([28.0, -3.0, 0.0]).distance(spot) < 3.0);

    let (before, by) = (designer.at([0.0; 3]), vec2(-40.0, 30.0));
    designer.pull_with(PointerButton::Middle, spot, spot + by);
    designer.button(PointerButton::Middle, false);
    let space =
        Event::Key { key: Key::Space, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::NONE };
    designer.window.event(space);
    designer.drag(spot, spot + by);
    assert!(
        is_flat(&designer) && designer.at([0.0; 3]).distance(before + by * 2.0) < 2.0,
        "{:?}",
        designer.at([0.0; 3]) - before
    );
    assert!(designer.selected().is_empty());
}

#[test]
fn a_click_picks_the_sprite_or_else_the_layer_that_has_a_tile_there() {
    let mut designer = opened();
    for (at, wanted) in [([2.5, -2.5], &["Coin"][..]), ([20.5, -12.5], &["Ground"]), ([25.5, -17.5], &[])] {
        designer.click_at(designer.at([at[0], at[1], 0.0]));
        assert_eq!(designer.selected(), wanted);
    }
}

#[test]
fn a_map_made_in_a_3d_scene_brings_the_view_and_the_menu_leaves_it() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    assert!(!is_flat(&designer));
    designer.choose(&["Create", "2D", "Tile map"]);
    assert!(is_flat(&designer) && designer.selected() == ["Ground"]);
    assert!(designer.rect("3D view").contains(designer.at([40.0, -24.0, 0.0])));
    designer.choose(&["View", "2D view"]);
    assert!(!is_flat(&designer));
}
