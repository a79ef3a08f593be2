//! The names of keys, on a Mac.

use std::collections::BTreeSet;

use egui::Shape;
use egui::os::OperatingSystem;
use egui_kittest::kittest::{NodeT, Queryable, by};

use super::designer::Designer;

/// All that is painted, and the tooltips of plugins' widgets.
fn words(designer: &Designer) -> Vec<String> {
    let painted = designer.window.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
        Shape::Text(text) => Some(text.galley.text().replace('\u{a0}', " ")),
        _ => None,
    });
    painted.chain(designer.window.query_all(by()).filter_map(|node| node.accesskit_node().description())).collect()
}

#[test]
fn every_hint_says_cmd_and_option_but_an_objects_name_stays() {
    const NAME: &str = "Ctrl room";
    let mut designer = Designer::with_cubes(&[NAME]);
    designer.window.ctx.set_os(OperatingSystem::Mac);
    designer.window.set_size(egui::vec2(1600.0, 1400.0));
    designer.host().select(&[designer.host().create("blockout.shape", None, &[]).unwrap()]);
    designer.settle();
    let mut seen = BTreeSet::new();
    for command in designer.host().commands() {
        if command.id.starts_with("tool.") || command.id == "view.flat" {
            designer.host().run_command(&command.id, None).unwrap();
            designer.window.run_steps(2);
            seen.extend(words(&designer));
        }
    }
    designer.host().take_tool(None);
    designer.settle();
    seen.extend(words(&designer));
    designer.point_at(designer.rect("Rotate").center());
    designer.window.run_steps(10);
    seen.extend(words(&designer));

    for hint in ["Cmd: pick up", "Cmd+K adds to this", "Option+0: 3D", "Hold Option to turn a copy", NAME] {
        assert!(seen.iter().any(|text| text.contains(hint)), "no {hint:?} in {seen:#?}");
    }
    seen.retain(|text| text.contains("Alt") || text.replace(NAME, "").contains("Ctrl"));
    assert_eq!(seen, BTreeSet::new());
}

#[test]
fn the_hud_says_cmd_for_the_key_that_play_calls_ctrl() {
    let mut designer = Designer::with_cubes(&[]);
    designer.window.ctx.set_os(OperatingSystem::Mac);
    designer.host().create("hud.text", None, &[("text", "Ctrl+1: group".into())]).unwrap();
    designer.press(egui::Key::F5);
    designer.wait_until(|designer| words(designer).contains(&"Cmd+1: group".into()));
}
