//! The Terrain panel, in the window.

use egui::{Key, Modifiers};
use maquette_model::Value;

use crate::assets::game::paint;
use crate::headless::scenes::TRIANGLE;
use crate::window::designer::{Designer, LEVEL};

#[test]
fn a_preview_shows_at_once_and_is_cancelled_whole_or_kept_as_one_step() {
    let mut designer = Designer::with_cubes(&[]);
    designer.press_with(Modifiers::SHIFT, Key::T);
    designer.click("Add a terrain");
    let heights = |designer: &Designer| designer.value("Terrain", "heights");
    let steps = |designer: &Designer| designer.host().document().step_counts().0;
    let (flat, before) = (heights(&designer), steps(&designer));
    designer.click("Preview");
    let first = heights(&designer);
    assert!(first != flat);
    designer.click("Cancel");
    assert!(heights(&designer) == flat && steps(&designer) == before);
    designer.choose(&["Another", "Another"]);
    let third = heights(&designer);
    designer.click("Keep");
    assert!(third != first && heights(&designer) == third && steps(&designer) == before + 1);
    designer.undo();
    designer.host().run_command("terrain.generate", Some(Value::map([("seed", 3_i64.into())]))).unwrap();
    assert!(heights(&designer) == third);
}

#[test]
fn a_layer_takes_a_dropped_image_and_refuses_a_model() {
    let sandbox = maquette_tests::Sandbox::default();
    sandbox.write("maquette.toml", "");
    sandbox.write("crate.obj", TRIANGLE);
    paint(&sandbox, "gravel.png", [90, 90, 90]);
    sandbox.host().save(Some(&sandbox.path(LEVEL)), maquette_host::Overwrite::Never).unwrap();
    let mut designer = Designer::launch(sandbox, Some(LEVEL), &[]);
    designer.press_with(Modifiers::SHIFT, Key::T);
    designer.choose(&["Add a terrain", "Paint"]);
    designer.wait_until(|designer| designer.sees("gravel"));
    for (dropped, texture) in [("crate", ""), ("gravel", "gravel.png")] {
        designer.drag(designer.rect(dropped).center(), designer.rect("Rock").center());
        assert_eq!(designer.value("Terrain", "texture_3"), Some(Value::asset(texture)));
        assert!(!texture.is_empty() || designer.sees("is not an image"));
    }
}
