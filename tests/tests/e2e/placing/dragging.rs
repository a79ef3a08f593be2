//! Copying, snapping to vertices and surfaces, resizing and measuring, with the pointer.

use egui::{Key, Modifiers};
use maquette_model::glam::{DQuat, DVec3};
use maquette_model::{Id, Space, Value, names};

use crate::window::designer::{CTRL, Designer};
use crate::window::gizmos::{along, holding_a_crate};

fn add(designer: &mut Designer, type_id: &str, name: &str, position: [f64; 3], more: &[(&str, Value)]) -> Id {
    let properties = [&[("name", name.into()), ("position", DVec3::from(position).into())], more].concat();
    let id = designer.host().create(type_id, None, &properties).unwrap();
    designer.settle();
    id
}

fn places(designer: &Designer) -> Vec<f64> {
    let document = designer.host().document();
    document.world().children(None).map(|record| document.world().world_pose(record).position.x).collect()
}

fn vector(designer: &Designer, name: &str, property: &str) -> [f64; 3] {
    designer.value(name, property).unwrap().to::<DVec3>().unwrap().into()
}

#[test]
fn alt_drags_a_copy_in_one_step_and_repeating_makes_a_row() {
    let mut designer = holding_a_crate();
    let (from, to) = along(&designer, DVec3::X, 2.0);
    designer.hold(Modifiers::ALT);
    designer.drag(from, to);
    designer.hold(Modifiers::NONE);
    designer.press_with(CTRL, Key::R);
    designer.press_with(CTRL, Key::R);
    assert_eq!(places(&designer), [0.0, 2.0, 4.0, 6.0]);
    (0..3).for_each(|_| designer.undo());
    assert_eq!((places(&designer), designer.selected()), (vec![0.0], vec!["Crate".into()]));
}

#[test]
fn alt_may_come_late_in_a_drag_and_esc_leaves_no_copy() {
    let mut designer = holding_a_crate();
    let (from, to) = along(&designer, DVec3::X, 2.0);
    designer.pull(from, to);
    designer.hold(Modifiers::ALT);
    designer.settle();
    designer.hold(Modifiers::NONE);
    assert_eq!(places(&designer), [0.0, 2.0]);
    designer.press(Key::Escape);
    designer.let_go();
    assert_eq!((places(&designer), designer.selected()), (vec![0.0], vec!["Crate".into()]));
}

#[test]
fn v_puts_a_corner_on_a_corner() {
    let mut designer = holding_a_crate();
    add(&mut designer, "core.mesh", "Other", [2.37, 0.21, -1.13], &[]);
    designer.press(Key::V);
    let near = egui::vec2(2.0, 2.0);
    designer.drag(designer.at([-0.5, -0.5, 0.5]) + near, designer.at([2.87, 0.71, -0.63]) + near);
    assert_eq!(designer.position("Crate"), [3.37, 1.21, -1.13]);
}

#[test]
fn a_body_dragged_over_a_surface_rests_on_it_and_can_tilt_to_it() {
    let mut designer = holding_a_crate();
    let tilt = DQuat::from_rotation_z(0.3);
    let shape = [("scale", DVec3::new(3.0, 0.4, 3.0).into()), ("rotation", tilt.into())];
    add(&mut designer, "core.mesh", "Slope", [3.0, 0.0, 0.0], &shape);
    let (normal, on_top) = (tilt * DVec3::Y, DVec3::X * 3.0 + tilt * DVec3::Y * 0.2);
    let height = |designer: &Designer| (DVec3::from(designer.position("Crate")) - on_top).dot(normal);
    designer.press_with(Modifiers::SHIFT, Key::V);
    designer.drag(designer.at(DVec3::ZERO), designer.at(on_top));
    assert!((height(&designer) - 0.5 * normal.abs().element_sum()).abs() < 1e-5, "{:?}", designer.position("Crate"));
    designer.undo();

    designer.click("Align to surfaces");
    designer.drag(designer.at(DVec3::ZERO), designer.at(on_top));
    let rotation: DQuat = designer.value("Crate", "rotation").unwrap().to().unwrap();
    assert!(rotation.abs_diff_eq(tilt, 1e-6) && (height(&designer) - 0.5).abs() < 1e-5, "{rotation}");
    assert!((designer.position("Crate")[0] - normal.x * 0.5 - 3.0).abs() < 1e-5, "its foot is on the grid");
}

#[test]
fn the_grid_never_takes_a_body_off_the_edge_of_its_surface() {
    let mut designer = holding_a_crate();
    add(&mut designer, "core.mesh", "Post", [2.25, 0.0, 0.25], &[("scale", DVec3::new(0.3, 2.0, 0.3).into())]);
    designer.press_with(Modifiers::SHIFT, Key::V);
    designer.drag(designer.at(DVec3::ZERO), designer.at([2.25, 1.0, 0.25]));
    let position = DVec3::from(designer.position("Crate"));
    assert!(position.abs_diff_eq(DVec3::new(2.25, 1.5, 0.25), 1e-3), "{position}");
}

#[test]
fn a_face_of_a_volume_snaps_and_leaves_the_opposite_face_and_its_children_still() {
    let mut designer = Designer::with_cubes(&[]);
    let pose = [("size", DVec3::new(1.0, 2.0, 2.0).into()), ("scale", DVec3::new(2.0, 1.0, 1.0).into())];
    let zone = add(&mut designer, "core.volume", "Zone", [0.2, 0.0, 0.0], &pose);
    let child = add(&mut designer, "core.group", "Child", [1.0; 3], &[]);
    designer.host().reparent(&[child], Some(zone), None).unwrap();
    designer.host().select(&[zone]);
    designer.settle();
    designer.drag(designer.at([-0.8, 0.0, 0.0]), designer.at([-2.1, 0.0, 0.0]));
    assert_eq!((vector(&designer, "Zone", "size"), designer.position("Zone")), ([1.6, 2.0, 2.0], [-0.4, 0.0, 0.0]));
    assert_eq!(designer.position("Child"), [1.0; 3]);
    designer.undo();
    designer.drag(designer.at([-0.8, 0.0, 0.0]), designer.at([3.0, 0.0, 0.0]));
    assert_eq!((vector(&designer, "Zone", "size"), designer.position("Zone")), ([0.1, 2.0, 2.0], [1.1, 0.0, 0.0]));
}

#[test]
fn no_gizmo_takes_a_drag_when_it_is_hidden_the_object_is_locked_or_a_tool_is_in_hand() {
    let lock = |designer: &mut Designer| {
        designer.host().set(&[designer.id("Crate")], names::LOCKED, Some(true.into()), Space::Local).unwrap();
        designer.settle();
    };
    let reasons: [&dyn Fn(&mut Designer); 3] = [&|one| one.press(Key::Q), &|one| one.press(Key::M), &lock];
    for reason in reasons {
        let mut designer = holding_a_crate();
        reason(&mut designer);
        let (from, to) = along(&designer, DVec3::X, 2.0);
        designer.drag(from, to);
        assert_eq!(designer.position("Crate"), [0.0; 3]);
    }
}

#[test]
fn the_ruler_measures_between_corners_by_a_drag_or_two_clicks() {
    let mut designer = holding_a_crate();
    add(&mut designer, "core.mesh", "Other", [2.3, 0.0, 0.0], &[]);
    designer.press(Key::M);
    designer.drag(designer.at([-0.5, 0.5, 0.5]), designer.at([2.8, 0.5, 0.5]));
    assert!(designer.sees("3.3 m   X 3.3   Y 0   Z 0"));
    designer.click_at(designer.at([0.5, -0.5, 0.5]));
    designer.click_at(designer.at([-0.5, 0.5, 0.5]));
    designer.point_at(designer.at([2.0, 0.0, 2.0]));
    designer.settle();
    assert!(designer.sees("1.4142 m   X 1   Y 1   Z 0   Slope 45.0°"));
    designer.press(Key::W);
    assert_eq!(designer.host().active_tool(), None);
}

#[test]
fn the_grid_is_chosen_in_the_bar_and_an_arrow_key_nudges_the_way_that_it_points() {
    let mut designer = holding_a_crate();
    designer.choose(&["0.5 m", "2 m"]);
    designer.press(Key::OpenBracket);
    designer.click_at(designer.at([0.0, 0.0, 0.0]));
    designer.press(Key::ArrowRight);
    let position = DVec3::from(designer.position("Crate"));
    assert!(position.length() == 1.0 && designer.at(position).x > designer.at(DVec3::ZERO).x, "{position}");
}

#[test]
fn an_arrow_brings_the_pivot_level_with_a_vertex() {
    let mut designer = holding_a_crate();
    add(&mut designer, "core.mesh", "Other", [2.37, 0.21, -1.13], &[]);
    designer.press(Key::V);
    designer.drag(along(&designer, DVec3::X, 0.0).0, designer.at([2.87, 0.71, -0.63]));
    assert_eq!(designer.position("Crate"), [2.87, 0.0, 0.0]);
}

#[test]
fn a_move_by_the_centre_still_puts_the_origins_on_the_grid() {
    let mut designer = holding_a_crate();
    let other = add(&mut designer, "core.mesh", "Other", [0.0, 0.0, 0.0], &[("scale", DVec3::splat(0.1).into())]);
    let (from, to) = along(&designer, DVec3::X, 2.0);
    designer.host().set(&[designer.id("Crate")], "position", Some((DVec3::X * -0.2).into()), Space::Local).unwrap();
    designer.host().select(&[designer.id("Crate"), other]);
    designer.choose(&["Turn and scale about: Last selected", "Pivot at the centre"]);
    designer.drag(from, to);
    assert_eq!([designer.position("Crate"), designer.position("Other")], [[1.8, 0.0, 0.0], [2.0, 0.0, 0.0]]);
}
