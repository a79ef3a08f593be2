//! The boulder puzzle, and its level tests.

use maquette_model::Space;
use maquette_model::glam::DVec3;
use maquette_tests::Sandbox;
use serde_json::json;

use crate::window::designer::Designer;

const SCENE: &str = "puzzle.mq.json";

fn puzzle() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.copy("samples/boulder-puzzle", "");
    sandbox
}

#[test]
fn the_puzzle_has_no_problems_and_passes_its_tests() {
    let sandbox = puzzle();
    sandbox.run(["check", "."]).exits(0);
    let report = sandbox.run(["test", "."]).exits(0).stdout;
    assert!(report.contains("passed: 5; failed: 0"), "{report}");
}

#[test]
fn cutting_the_wire_that_opens_the_gate_fails_with_the_expectation_the_time_and_the_value() {
    let sandbox = puzzle();
    let mut editor = sandbox.rpc();
    editor.call("open", json!({ "path": SCENE }));
    let objects = editor.objects();
    let mut wires = objects.iter().filter(|one| one["type"] == "logic.wire").filter_map(|one| one["id"].as_str());
    let wire = wires.find(|wire| editor.get(wire, "to_pin") == "open").unwrap();
    editor.delete(wire);
    editor.ask("save");
    let report = sandbox.run(["test", "."]).exits(1).stdout;
    let failure = report.lines().find(|line| line.contains("All four match")).unwrap();
    let parts = ["FAILED", "\"Gate\"", "has open = true within 5 s", "but at 5.", "found: false"];
    assert!(parts.iter().all(|part| failure.contains(part)), "{report}");
    assert!(report.contains("passed: 2; failed: 3"), "{report}");
}

#[test]
fn the_graph_that_is_shown_first_is_the_levels_own_even_in_play() {
    let mut designer = Designer::launch(puzzle(), Some(SCENE), &[]);
    designer.host().run_command("play.start", None).unwrap();
    designer.host().run_command("play.pause", None).unwrap();
    designer.press(egui::Key::F4);
    assert!(designer.sees("hint") && !designer.sees("home"), "the variables beside the canvas are its own");
}

#[test]
fn the_puzzle_exports() {
    let sandbox = puzzle();
    sandbox.run(["export", "."]).exits(0);
    let info = |file| sandbox.run(["info", file, "--json"]).exits(0).json();
    assert_eq!(info("export/game/puzzle.mqb")["types"]["logic.door"], 1);
    assert_eq!(info("export/gltf/puzzle.glb")["triangles"], info(SCENE)["triangles"]);
}

#[test]
fn a_click_in_the_running_game_selects_a_whole_boulder() {
    let mut designer = Designer::launch(puzzle(), Some(SCENE), &[]);
    for command in ["play.start", "play.step", "play.eject"] {
        designer.host().run_command(command, None).unwrap();
    }
    designer.settle();
    designer.click_at(designer.at(designer.position("Boulder 40 kg")));
    assert_eq!(designer.selected(), ["Boulder 40 kg"]);
}

#[test]
fn a_breakpoint_brings_a_far_graph_near_enough_to_read() {
    let mut designer = Designer::launch(puzzle(), Some(SCENE), &[]);
    designer.press(egui::Key::F4);
    assert!(!designer.sees("Match? input condition"));
    designer.host().set(&[designer.id("Match?")], "breakpoint", Some(true.into()), Space::Local).unwrap();
    designer
        .host()
        .set(&[designer.id("Boulder 50 kg")], "position", Some(DVec3::new(-4.0, 1.0, -3.5).into()), Space::Local)
        .unwrap();
    designer.press(egui::Key::F5);
    designer.wait_until(|designer| designer.host().play_state().unwrap().stopped_at.is_some());
    designer.settle();
    assert!(designer.sees("Match? input condition"));
}
