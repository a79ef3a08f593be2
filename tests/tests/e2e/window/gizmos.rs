//! The move, rotate and scale gizmos.

use egui::{Key, Modifiers, Pos2};
use maquette_model::glam::{DQuat, DVec3};

use super::designer::{CTRL, Designer};

/// How far from its centre a gizmo's arrows end and its rings lie, in points.
const REACH: f64 = 88.0;

/// With a cube at the origin selected, seen from far enough to drag it some metres.
pub fn holding_a_crate() -> Designer {
    let mut designer = Designer::with_cubes(&[]);
    let id = designer.host().create("core.mesh", None, &[("name", "Crate".into())]).unwrap();
    designer.host().select(&[id]);
    designer.settle();
    designer
}

/// The length in metres of a gizmo at the origin.
fn size(designer: &Designer) -> f64 {
    let centre = designer.at(DVec3::ZERO);
    let [x, z] = [DVec3::X, DVec3::Z].map(|axis| f64::from(designer.at(axis * 0.01).x - centre.x) * 100.0);
    REACH / x.hypot(z)
}

/// A point on the handle that lies along `axis`, and one `metres` further.
pub fn along(designer: &Designer, axis: DVec3, metres: f64) -> (Pos2, Pos2) {
    let grip = size(designer) * 0.7;
    (designer.at(axis * grip), designer.at(axis * (grip + metres)))
}

#[test]
fn an_arrow_moves_on_the_grid_in_one_step() {
    let mut designer = holding_a_crate();
    let (from, to) = along(&designer, DVec3::X, 2.1);
    designer.drag(from, to);
    assert_eq!(designer.position("Crate"), [2.0, 0.0, 0.0]);
    designer.undo();
    assert_eq!((designer.position("Crate"), designer.selected()), ([0.0; 3], vec!["Crate".into()]));
}

#[test]
fn ctrl_moves_off_the_grid() {
    let mut designer = holding_a_crate();
    let (from, to) = along(&designer, DVec3::X, 2.2);
    designer.hold(CTRL);
    designer.drag(from, to);
    assert!((designer.position("Crate")[0] - 2.2).abs() < 0.05, "{:?}", designer.position("Crate"));
}

#[test]
fn esc_or_undo_during_a_drag_cancels_the_drag_and_nothing_else() {
    for (modifiers, key) in [(Modifiers::NONE, Key::Escape), (CTRL, Key::Z)] {
        let mut designer = holding_a_crate();
        let ((from, to), before) = (along(&designer, DVec3::X, 2.0), designer.host().document().state());
        designer.pull(from, to);
        assert_eq!(designer.position("Crate"), [2.0, 0.0, 0.0]);
        designer.press_with(modifiers, key);
        designer.point_at(from.lerp(to, 1.5));
        designer.let_go();
        assert_eq!((designer.position("Crate"), designer.selected()), ([0.0; 3], vec!["Crate".into()]));
        assert!(designer.host().document().state() == before);
    }
}

#[test]
fn e_turns_r_scales_and_w_moves_again() {
    let mut designer = holding_a_crate();
    designer.press(Key::E);
    let on_ring = |degrees: f64| designer.at(DQuat::from_rotation_y(degrees.to_radians()) * DVec3::Z * size(&designer));
    designer.drag(on_ring(30.0), on_ring(120.0));
    let rotation: DQuat = designer.value("Crate", "rotation").unwrap().to().unwrap();
    assert!((rotation * DVec3::Z).abs_diff_eq(DVec3::X, 1e-9), "{rotation}");

    let (from, to) = along(&designer, DVec3::Y, 1.5);
    designer.press(Key::R);
    designer.drag(from, to);
    let scale: DVec3 = designer.value("Crate", "scale").unwrap().to().unwrap();
    assert!(scale.y > 1.3 && scale.x == 1.0 && scale.z == 1.0, "{scale}");

    designer.press(Key::W);
    designer.drag(from, to);
    assert_eq!(designer.position("Crate"), [0.0, 1.5, 0.0]);
}

#[test]
fn t_moves_along_the_objects_own_axes() {
    let mut designer = holding_a_crate();
    designer.fill("Rotation Y", "45");
    designer.press(Key::T);
    let (from, to) = along(&designer, DVec3::new(1.0, 0.0, -1.0).normalize(), 2.0);
    designer.drag(from, to);
    let position = DVec3::from(designer.position("Crate"));
    assert!(position.abs_diff_eq(DVec3::new(1.0, 0.0, -1.0) * 2_f64.sqrt(), 1e-3), "{position}");
}

#[test]
fn a_camera_has_a_gizmo_to_move_it_and_none_to_scale_it() {
    let mut designer = Designer::with_cubes(&[]);
    designer.choose(&["Create", "Camera"]);
    let (from, to) = along(&designer, DVec3::X, 2.0);
    for (key, has_gizmo) in [(Key::W, true), (Key::R, false)] {
        designer.press(key);
        designer.pull(from, to);
        assert_eq!(designer.host().document().gesture().is_some(), has_gizmo, "{key:?}");
        designer.press(Key::Escape);
        designer.let_go();
        assert_eq!(designer.selected(), ["Camera"]);
    }
}
