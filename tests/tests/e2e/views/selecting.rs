//! Reaching objects with the pointer.

use egui::{Key, Modifiers, PointerButton, vec2};
use maquette_model::glam::DVec3;
use maquette_model::{Space, Value, names};

use super::{run, with_prefab};
use crate::window::designer::{CTRL, Designer};

fn flag(designer: &mut Designer, name: &str, flag: &str) {
    designer.host().set(&[designer.id(name)], flag, Some(true.into()), Space::Local).unwrap();
    designer.settle();
}

fn double_click(designer: &mut Designer, point: [f64; 3]) {
    designer.point_at(designer.at(point));
    [true, false, true, false].into_iter().for_each(|down| designer.button(PointerButton::Primary, down));
    designer.settle();
}

/// From the top left of the viewport to its foot, as far across as X = `right`.
fn box_two(designer: &mut Designer, right: f64) {
    let view = designer.rect("3D view");
    let end = egui::pos2(designer.at([right, 0.0, 0.0]).x, view.bottom() - 5.0);
    designer.drag(view.left_top() + vec2(5.0, 50.0), end);
}

#[test]
fn clicking_again_reaches_what_is_behind_even_through_the_gizmo_and_comes_round() {
    let mut designer = Designer::with_cubes(&["Far", "Middle", "Near"]);
    designer.press(Key::Num3);
    for name in ["Near", "Middle", "Far", "Near"] {
        designer.click_at(designer.at([0.0; 3]));
        assert_eq!(designer.selected(), [name]);
    }
    assert!(!designer.can_undo());
}

#[test]
fn what_is_hidden_or_locked_is_passed_over_by_clicks_and_boxes() {
    let mut designer = Designer::with_cubes(&["Far", "Middle", "Near"]);
    flag(&mut designer, "Near", names::HIDDEN);
    flag(&mut designer, "Middle", names::LOCKED);
    let lamp = [("name", "Lamp".into()), (names::LOCKED, true.into())];
    designer.host().create("core.light", None, &lamp).unwrap();
    box_two(&mut designer, 7.0);
    assert_eq!(designer.selected(), ["Far"]);
    run(&mut designer, "edit.deselect");
    designer.press(Key::Num3);
    designer.click_at(designer.at([0.0; 3]));
    assert_eq!(designer.selected(), ["Far"]);
}

#[test]
fn ctrl_toggles_with_a_click_or_a_box() {
    let mut designer = Designer::with_cubes(&["Anvil", "Barrel", "Crate"]);
    designer.hold(CTRL);
    for x in [0.0, 6.0] {
        designer.click_at(designer.at([x, 0.0, 0.0]));
    }
    box_two(&mut designer, 6.0);
    assert_eq!(designer.selected(), ["Crate", "Barrel"]);
    designer.click_at(designer.at([6.3, -0.3, 0.5]));
    assert_eq!(designer.selected(), ["Barrel"]);
}

#[test]
fn a_click_or_a_box_takes_a_whole_instance_and_a_double_click_one_part() {
    let mut designer = with_prefab();
    designer.click_at(designer.at([3.0, 0.0, 0.0]));
    assert_eq!(designer.selected(), ["Pair"]);
    double_click(&mut designer, [0.0; 3]);
    assert_eq!(designer.selected(), ["Anvil"]);
    box_two(&mut designer, 2.0);
    assert!(designer.selected().is_empty());
    box_two(&mut designer, 6.0);
    assert_eq!(designer.selected(), ["Pair"]);
}

#[test]
fn the_right_button_selects_and_offers_commands_unless_it_flew() {
    let mut designer = Designer::with_cubes(&["Far", "Near"]);
    let near = designer.at([3.0, 0.0, 0.0]);
    designer.point_at(near);
    designer.button(PointerButton::Secondary, true);
    designer.window.key_press(Key::W);
    designer.window.step();
    designer.button(PointerButton::Secondary, false);
    designer.settle();
    assert!(designer.selected().is_empty() && !designer.sees("Create here"));

    designer.press(Key::Num3);
    designer.click_with(PointerButton::Secondary, designer.at([0.0; 3]));
    assert_eq!(designer.selected(), ["Near"]);
    designer.choose(&["Select", "Select Far"]);
    assert_eq!(designer.selected(), ["Far"]);
    designer.click_with(PointerButton::Secondary, designer.at([0.0, 0.3, 0.3]));
    designer.click("Delete");
    assert_eq!(designer.names(), ["Far"]);
}

#[test]
fn the_menu_creates_where_it_was_opened() {
    let mut designer = Designer::with_cubes(&[]);
    designer.click_with(PointerButton::Secondary, designer.at([-3.0, 0.0, -2.0]));
    designer.choose(&["Create here", "Camera"]);
    assert_eq!(designer.position("Camera"), [-3.0, 0.0, -2.0]);
}

#[test]
fn a_reference_is_picked_in_the_viewport_and_then_drawn_as_a_labelled_line() {
    let mut designer = Designer::with_cubes(&["Lever", "Door"]);
    let (lever, door) = (designer.id("Lever"), designer.id("Door"));
    designer.host().set(&[lever], "opens", Some(Value::Object(None)), Space::Local).unwrap();
    designer.host().select(&[lever]);
    designer.settle();
    let is_labelled = |designer: &Designer| {
        let middle = designer.at(DVec3::X * 1.5);
        designer.window.output().shapes.iter().any(|clipped| {
            matches!(&clipped.shape, egui::Shape::Text(text) if text.galley.text() == "Opens" && text.pos.distance(middle) < 50.0)
        })
    };
    assert!(!is_labelled(&designer));
    designer.click("Pick Opens in the viewport");
    assert!(designer.sees("Click the object to refer to"));
    designer.click_at(designer.at([3.0, 0.0, 0.0]));
    assert_eq!(designer.value("Lever", "opens").and_then(|value| value.to()), Some(door));
    assert_eq!(designer.selected(), ["Lever"]);
    assert!(is_labelled(&designer));
    run(&mut designer, "view.references");
    assert!(!is_labelled(&designer));
}

#[test]
fn alt_with_the_left_button_orbits_unless_a_tool_takes_it() {
    let mut designer = Designer::with_cubes(&["Crate", "Door"]);
    let (corner, before) = (designer.rect("3D view").left_bottom() + vec2(40.0, -40.0), designer.at([3.0, 0.0, 0.0]));
    designer.hold(Modifiers::ALT);
    designer.drag(corner, corner + vec2(60.0, 0.0));
    let turned = designer.at([3.0, 0.0, 0.0]);
    assert!(turned.distance(before) > 5.0);
    designer.host().select(&[designer.id("Door")]);
    designer.settle();
    let up = (designer.at([3.0, 1.0, 0.0]) - turned).normalized();
    designer.drag(turned + up * 55.0, turned + up * 110.0);
    assert_eq!((designer.at([3.0, 0.0, 0.0]), designer.names().len()), (turned, 3));
}

#[test]
fn from_inside_a_volume_only_its_edges_are_clicked_and_not_those_behind_a_wall() {
    let mut designer = Designer::with_cubes(&[]);
    let host = designer.host();
    host.create("core.volume", None, &[("name", "Zone".into()), ("size", DVec3::new(4.0, 4.0, 20.0).into())]).unwrap();
    host.create("core.mesh", None, &[("name", "Wall".into()), ("position", DVec3::new(1.0, 0.0, -5.0).into())])
        .unwrap();
    host.create("core.camera", None, &[]).unwrap();
    designer.press(Key::Num0);
    for (x, picked) in [(-2.0, &["Zone"][..]), (-1.0, &[]), (2.0, &["Wall"])] {
        designer.click_at(designer.at([x, 0.5, -10.0]) + vec2(2.0, 0.0));
        assert_eq!(designer.selected(), picked, "{x}");
        run(&mut designer, "edit.deselect");
    }
    designer.host().show_class("core.camera", "", false).unwrap();
    assert!(super::is_ticked(&designer, "view.through_camera"), "hiding the icons of cameras keeps the view");
}
