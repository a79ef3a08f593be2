//! Orthographic views, the scene's cameras, bookmarks, and the cameras of each tab.

use egui::{Event, Key, Modifiers, PointerButton, vec2};
use maquette_model::glam::DVec3;
use maquette_model::{Space, Value};

use super::{is_ticked, run, with_prefab};
use crate::window::designer::{CTRL, Designer, LEVEL};

#[test]
fn digits_face_each_side_with_no_perspective_until_the_view_is_turned() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    for (keys, right, up) in [
        (&[Key::Num1][..], DVec3::X, DVec3::Y),
        (&[Key::Num3], DVec3::NEG_Z, DVec3::Y),
        (&[Key::Num7], DVec3::X, DVec3::NEG_Z),
        (&[Key::Num1, Key::Num9], DVec3::NEG_X, DVec3::Y),
        (&[Key::Num7, Key::Num9], DVec3::X, DVec3::Z),
    ] {
        keys.iter().for_each(|&key| designer.press(key));
        let step = designer.at(right + up) - designer.at(DVec3::ZERO);
        assert!(step.x > 10.0 && (step.x + step.y).abs() < 0.01, "{keys:?}");
        assert!(designer.at(right + right.cross(up) * 40.0).distance(designer.at(right)) < 0.01, "{keys:?}");
    }
    designer.press(Key::Num8);
    assert!(!is_ticked(&designer, "view.orthographic"));
    designer.press(Key::Num5);
    designer.press(Key::Num4);
    assert!(is_ticked(&designer, "view.orthographic"));
}

#[test]
fn an_orthographic_view_zooms_about_the_pointer_and_cuts_nothing_away() {
    let mut designer = Designer::with_cubes(&["Crate", "Door"]);
    designer
        .host()
        .set(&[designer.id("Door")], "position", Some(DVec3::new(3.0, 900.0, 0.0).into()), Space::World)
        .unwrap();
    designer.press(Key::Num7);
    let (door, other) = (designer.at([3.0, 0.0, 0.0]), designer.at([0.0; 3]));
    designer.point_at(door);
    let (unit, phase) = (egui::MouseWheelUnit::Line, egui::TouchPhase::Move);
    designer.window.event(Event::MouseWheel { unit, delta: vec2(0.0, 4.0), phase, modifiers: Modifiers::NONE });
    designer.settle();
    assert!(designer.at([3.0, 0.0, 0.0]).distance(door) < 0.1 && designer.at([0.0; 3]).x < other.x - 20.0);
    designer.click_at(door);
    assert_eq!(designer.selected(), ["Door"]);
}

#[test]
fn a_viewport_takes_a_cameras_lens_follows_it_and_leaves_it_when_steered() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    assert!(designer.host().run_command("view.through_camera", None).unwrap_err().to_string().contains("no camera"));
    let lens = [("name", "Eye".into()), ("position", (DVec3::Z * 10.0).into()), ("field_of_view", Value::from(90.0))];
    let eye = designer.host().create("core.camera", None, &lens).unwrap();
    designer.press(Key::Num0);
    let view = designer.rect("3D view");
    assert!(designer.at([0.0, 10.0, 0.0]).distance(view.center_top()) < 0.1);
    designer.host().set(&[eye], "position", Some(DVec3::new(4.0, 0.0, 10.0).into()), Space::World).unwrap();
    designer.settle();
    assert!(designer.at([4.0, 0.0, 0.0]).distance(view.center()) < 0.1);

    designer.pull_with(PointerButton::Middle, view.center(), view.center() + vec2(60.0, 30.0));
    designer.button(PointerButton::Middle, false);
    assert!(!is_ticked(&designer, "view.through_camera"));
    assert_eq!(designer.position("Eye"), [4.0, 0.0, 10.0]);
    designer.press(Key::F);
    let ahead = designer.host().stage().bounds().unwrap().centre();
    designer.press_with(CTRL, Key::Num0);
    assert!(is_ticked(&designer, "view.through_camera") && designer.at(ahead).distance(view.center()) < 1.0);
    designer.undo();
    assert_eq!(designer.position("Eye"), [4.0, 0.0, 10.0]);
}

#[test]
fn a_bookmark_belongs_to_its_scene_and_outlasts_the_run() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    designer.press(Key::Num4);
    let marked = designer.at([0.5; 3]);
    designer.press_with(CTRL, Key::Num2);
    designer.press(Key::Num7);
    assert!(!designer.can_undo() && designer.at([0.5; 3]) != marked);

    let mut designer = Designer::launch(designer.crash(), Some(LEVEL), &[]);
    designer.press(Key::Num3);
    designer.press_with(Modifiers::ALT, Key::Num2);
    assert!(designer.at([0.5; 3]).distance(marked) < 0.01);
    run(&mut designer, "file.new");
    assert!(designer.host().run_command("view.bookmark.2", None).unwrap_err().to_string().contains("no bookmark 2"));
}

#[test]
fn each_scene_keeps_its_cameras_across_tabs_and_runs() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    designer.press(Key::Num4);
    let first = designer.at([0.5; 3]);
    run(&mut designer, "file.new");
    designer.press(Key::Num7);
    let second = designer.at([0.5; 3]);
    for place in [first, second] {
        run(&mut designer, "file.next_tab");
        assert_eq!(designer.at([0.5; 3]), place);
    }
    assert_ne!(first, second);
    let designer = Designer::launch(designer.crash(), Some(LEVEL), &[]);
    assert!(designer.at([0.5; 3]).distance(first) < 0.01);
}

#[test]
fn a_prefab_is_edited_from_the_same_viewpoint_under_a_banner_that_finishes() {
    let mut designer = with_prefab();
    let instance = designer.id("Pair");
    let turn = maquette_model::glam::DQuat::from_rotation_y(1.0);
    designer.host().set(&[instance], "rotation", Some(turn.into()), Space::World).unwrap();
    designer.host().select(&[instance]);
    designer.settle();
    let before = designer.at(designer.position("Barrel"));
    run(&mut designer, "prefab.edit");
    assert!(designer.sees("Editing the prefab"));
    assert!(designer.at(designer.position("Barrel")).distance(before) < 0.1);
    designer.click("Finish");
    assert!(designer.host().prefab_context().is_none() && !designer.sees("Editing the prefab"));
    assert!(designer.at(designer.position("Barrel")).distance(before) < 0.1);
}

#[test]
fn framing_everything_leaves_out_a_locked_backdrop() {
    let mut designer = Designer::with_cubes(&["Crate", "Sea"]);
    let set = |designer: &Designer, name, value: maquette_model::Value| {
        designer.host().set(&[designer.id("Sea")], name, Some(value), maquette_model::Space::Local).unwrap();
    };
    let metre_in_points = |designer: &mut Designer| {
        designer.press_with(Modifiers::SHIFT, Key::F);
        designer.at([0.0; 3]).distance(designer.at([0.0, 1.0, 0.0]))
    };
    set(&designer, "scale", maquette_model::glam::DVec3::new(1000.0, 1.0, 1000.0).into());
    assert!(metre_in_points(&mut designer) < 1.0);
    set(&designer, "editor_locked", true.into());
    assert!(metre_in_points(&mut designer) > 50.0);
}
