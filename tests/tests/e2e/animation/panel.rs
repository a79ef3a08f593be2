//! The Animation panel, the bone chooser and the resource preview, in the window.

use egui::vec2;
use maquette_model::glam::DVec3;
use maquette_skeleton::{BONE, player};

use super::models::*;
use crate::window::designer::Designer;

fn with_arm(sheet: &str) -> Designer {
    let (studio, arm) = Studio::with(&Arm::new().slide("slide", 2.0, 0.0, 2.0).slide("hold", 1.0, 7.0, 7.0), sheet);
    studio.set(arm, "name", "Arm");
    studio.set(studio.mesh("builtin:cube", Some(arm)), "name", "Held");
    studio.save();
    drop(studio.host);
    let mut designer = Designer::launch(studio.sandbox, Some(LEVEL), &[]);
    designer.host().select(&[arm]);
    designer.host().run_command("window.animation", None).unwrap();
    designer.wait_until(|designer| designer.sees("arm · slide") && !designer.host().triangles_of(arm).is_empty());
    designer
}

fn sheet(designer: &Designer) -> String {
    String::from_utf8(designer.sandbox.read("arm.anim")).unwrap()
}

#[test]
fn the_panel_scrubs_and_plays_the_selection_without_editing_the_scene() {
    let mut designer = with_arm("");
    let reach =
        |designer: &Designer| designer.host().triangles_of(designer.id("Arm")).first().map(|corners| corners[1].x);
    designer.click_at(designer.rect("Timeline").center());
    assert!((reach(&designer).unwrap() - 1.0).abs() < 0.02);
    designer.click("Back to the rest pose");
    assert_eq!(reach(&designer), Some(0.0));
    designer.point_at(designer.rect("hold").center());
    [true, false].into_iter().for_each(|pressed| designer.button(egui::PointerButton::Primary, pressed));
    designer.wait_until(|designer| reach(designer) == Some(7.0));
    designer.host().select(&[]);
    designer.wait_until(|designer| reach(designer) == Some(0.0));
    assert!(!designer.can_undo());
}

#[test]
fn the_panel_edits_markers_and_clips_in_the_file_and_undo_takes_each_back() {
    let mut designer = with_arm("# Mine\n");
    let middle = designer.rect("Timeline").center() + vec2(0.0, 4.0);
    designer.click_at(middle);
    designer.click("Marker");
    designer.fill("Marker name", "hit");
    designer.drag(middle, middle + vec2(designer.rect("Timeline").width(), 0.0));
    assert_eq!(sheet(&designer), "# Mine\nmarker,slide,hit,2\n");
    designer.click("Loops");
    assert_eq!(sheet(&designer), "# Mine\nmarker,slide,hit,2\nclip,slide,slide,f\n");
    designer.click("Range");
    designer.fill("Last frame", "30");
    assert!(sheet(&designer).ends_with("\nrange,0,30,t\n"));
    designer.click("Use");
    assert_eq!(designer.value("Arm", player::CLIP), Some("range".into()));
    (0..7).for_each(|_| designer.undo());
    assert_eq!(sheet(&designer), "# Mine\n");
}

#[test]
fn a_bone_is_chosen_from_the_models_list() {
    let mut designer = with_arm("");
    designer.host().select(&[designer.id("Held")]);
    designer.host().run_command("component.add.animation.attachment", None).unwrap();
    designer.settle();
    designer.choose(&["Choose a bone", "Tip"]);
    assert_eq!(
        (designer.value("Held", BONE), designer.value("Held", "position")),
        (Some("Tip".into()), Some(DVec3::Y.into()))
    );
}
