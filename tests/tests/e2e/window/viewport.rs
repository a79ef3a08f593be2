//! Picking, sprites and the camera.

use egui::{Event, Key, Modifiers, PointerButton, vec2};
use maquette_model::Value;
use maquette_model::glam::DVec3;

use super::designer::Designer;

#[test]
fn a_click_selects_shift_adds_and_empty_space_deselects() {
    let mut designer = Designer::with_cubes(&["Crate", "Door"]);
    designer.click_at(designer.at([3.0, 0.0, 0.0]));
    assert_eq!(designer.selected(), ["Door"]);
    designer.hold(Modifiers::SHIFT);
    designer.click_at(designer.at([0.0; 3]));
    assert_eq!(designer.selected(), ["Door", "Crate"]);
    designer.hold(Modifiers::NONE);
    designer.click_at(designer.rect("3D view").left_bottom() + vec2(20.0, -20.0));
    assert!(designer.selected().is_empty());
}

#[test]
fn a_click_through_the_hole_of_a_ring_misses_it() {
    let mut designer = Designer::with_cubes(&[]);
    let ring = [("name", "Ring".into()), ("mesh", Value::asset("builtin:torus")), ("scale", DVec3::splat(6.0).into())];
    designer.host().create("core.mesh", None, &ring).unwrap();
    designer.click("Look from +Y");
    designer.click_at(designer.at([0.0; 3]));
    assert!(designer.selected().is_empty());
    designer.click_at(designer.at([2.4, 0.0, 0.0]));
    assert_eq!(designer.selected(), ["Ring"]);
}

#[test]
fn a_sprite_can_be_clicked_at_any_distance_even_inside_a_mesh() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    for (name, position) in [("Far", DVec3::new(-60.0, -30.0, -40.0)), ("Inside", DVec3::ZERO)] {
        designer.host().create("core.light", None, &[("name", name.into()), ("position", position.into())]).unwrap();
        designer.settle();
        designer.click_at(designer.at(position) + vec2(8.0, 0.0));
        assert_eq!(designer.selected(), [name]);
    }
}

#[test]
fn a_box_selects_what_is_wholly_inside_it() {
    let mut designer = Designer::with_cubes(&["Anvil", "Barrel", "Crate"]);
    let view = designer.rect("3D view");
    let middle_of_the_crate = egui::pos2(designer.at([6.0, 0.0, 0.0]).x, view.bottom() - 5.0);
    designer.drag(view.left_top() + vec2(5.0, 50.0), middle_of_the_crate);
    assert_eq!(designer.selected(), ["Anvil", "Barrel"]);
}

#[test]
fn the_camera_orbits_pans_zooms_and_frames() {
    let mut designer = Designer::with_cubes(&["Crate", "Door"]);
    let (centre, target, door) = (designer.rect("3D view").center(), [1.5, 0.0, 0.0], [3.0, 0.0, 0.0]);
    let middle_drag = |designer: &mut Designer| {
        designer.pull_with(PointerButton::Middle, centre, centre + vec2(100.0, 0.0));
        designer.button(PointerButton::Middle, false);
    };
    let before = designer.at(door);
    middle_drag(&mut designer);
    assert!(designer.at(target).distance(centre) < 1.0 && designer.at(door).distance(before) > 10.0);

    designer.hold(Modifiers::SHIFT);
    middle_drag(&mut designer);
    designer.hold(Modifiers::NONE);
    assert!(designer.at(target).distance(centre + vec2(100.0, 0.0)) < 1.0);

    let spread = designer.at(target).distance(designer.at(door));
    let (unit, phase) = (egui::MouseWheelUnit::Line, egui::TouchPhase::Move);
    designer.window.event(Event::MouseWheel { unit, delta: vec2(0.0, 2.0), phase, modifiers: Modifiers::NONE });
    designer.settle();
    assert!(designer.at(target).distance(designer.at(door)) > spread * 1.1);

    designer.click("Door");
    designer.press(Key::F);
    assert!(designer.at(door).distance(centre) < 1.0);
}

#[test]
fn with_the_right_button_down_the_keys_fly_and_choose_no_gizmo() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    let centre = designer.rect("3D view").center();
    designer.point_at(centre);
    designer.button(PointerButton::Secondary, true);
    designer.press(Key::D);
    designer.press(Key::E);
    let moved = designer.at([0.0; 3]) - centre;
    assert!(moved.x < -5.0 && moved.y > 5.0, "{moved:?}");
    assert!(designer.host().command("gizmos.move").unwrap().state(designer.host()).checked);
}

#[test]
fn a_new_light_stands_off_the_floor_or_the_wall_that_it_is_made_on() {
    let designer = Designer::with_cubes(&["Crate"]);
    for (surface, lit_from) in [([4.0, 0.0, 0.0], [4.0, 1.0, 0.0]), ([0.0, 0.1, 0.5], [0.0, 0.1, 1.5])] {
        designer.host().set_focus(surface.into());
        designer.host().run_command("objects.add_point_light", None).unwrap();
        assert_eq!(designer.position("Point light"), lit_from);
        designer.host().run_command("edit.undo", None).unwrap();
    }
}
