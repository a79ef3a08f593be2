//! `maquette render`, judged by its pixels.

use image::RgbImage;
use maquette_tests::{Rpc, Sandbox};
use serde_json::json;

use super::expect::mentions;
use super::scenes::{ENDINGS, room};

fn render(sandbox: &Sandbox, scene: &str) -> (RgbImage, String) {
    let run = sandbox.run(["render", scene, "out.png", "--size", "64x48"]).exits(0);
    assert_eq!(run.stdout, "");
    let picture = image::open(sandbox.path("out.png")).unwrap().to_rgb8();
    assert_eq!(picture.dimensions(), (64, 48));
    (picture, run.stderr)
}

fn snap(sandbox: &Sandbox, editor: &mut Rpc) -> RgbImage {
    editor.save_as("a.mqb");
    render(sandbox, "a.mqb").0
}

fn differing(a: &RgbImage, b: &RgbImage) -> usize {
    a.pixels().zip(b.pixels()).filter(|(a, b)| (0..3).any(|at| a[at].abs_diff(b[at]) > 16)).count()
}

/// Which of red, green and blue far outweighs the others in the middle of the picture.
fn hue(picture: &RgbImage) -> Option<usize> {
    let pixel = picture.get_pixel(32, 24).0.map(i32::from);
    (0..3).find(|&at| (0..3).all(|other| other == at || pixel[at] > pixel[other] + 50))
}

#[test]
fn a_scene_gives_the_same_pixels_from_every_format() {
    let sandbox = Sandbox::default();
    let (mut editor, ids) = room(&sandbox, "a.mqb");
    editor.set(&ids.chest, "colour", json!([1, 0, 0]));
    let [json, xml, binary] = ENDINGS.map(|ending| {
        editor.save_as(&format!("b{ending}"));
        render(&sandbox, &format!("b{ending}")).0
    });
    assert_eq!(hue(&json), Some(0), "the chest is framed");
    assert!(json == xml && json == binary);
}

#[test]
fn the_scenes_own_camera_and_lights_are_used() {
    let sandbox = Sandbox::default();
    let mut editor = sandbox.rpc();
    editor.create("core.mesh", "Red", json!({ "position": [-4, 0, 0], "colour": [1, 0, 0] }));
    editor.create("core.mesh", "White", json!({ "position": [4, 0, 0] }));
    let camera = editor.create("core.camera", "Eye", json!({ "position": [-4, 0, 3] }));
    assert_eq!(hue(&snap(&sandbox, &mut editor)), Some(0));
    editor.set(&camera, "position", json!([4, 0, 3]));
    assert_eq!(hue(&snap(&sandbox, &mut editor)), None);
    editor.create("core.light", "Green", json!({ "position": [4, 0, 2], "colour": [0, 1, 0], "intensity": 2 }));
    assert_eq!(hue(&snap(&sandbox, &mut editor)), Some(1));
}

#[test]
fn a_missing_model_is_a_visible_placeholder_and_a_warning() {
    let sandbox = Sandbox::default();
    let mut editor = sandbox.rpc();
    editor.create("core.camera", "Eye", json!({ "position": [0, 0, 3] }));
    let empty = snap(&sandbox, &mut editor);
    editor.create("core.mesh", "Lost", json!({ "mesh": "gone.glb" }));
    editor.ask("save");
    let (picture, stderr) = render(&sandbox, "a.mqb");
    assert!(differing(&empty, &picture) > 50);
    mentions(&stderr, &["warning", "gone.glb"]);
}

#[test]
fn a_picture_too_large_to_draw_is_refused() {
    let sandbox = Sandbox::default();
    room(&sandbox, "a.mqb");
    mentions(&sandbox.run(["render", "a.mqb", "a.png", "--size", "999999x999999"]).exits(1).stderr, &["a.png"]);
    assert!(!sandbox.path("a.png").exists());
}

#[test]
fn a_flat_model_that_faces_away_is_framed_from_its_visible_side() {
    let sandbox = Sandbox::default();
    let mut editor = sandbox.rpc();
    let upside_down = json!({ "mesh": "builtin:plane", "rotation": [1, 0, 0, 0], "colour": [0, 0, 1] });
    editor.create("core.mesh", "Ceiling", upside_down);
    assert_eq!(hue(&snap(&sandbox, &mut editor)), Some(2));
}
