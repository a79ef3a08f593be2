//! `maquette play` and `maquette test`.

use maquette_tests::Sandbox;
use serde_json::json;

use super::level::Level;

/// Pushing a ball into a zone opens a gate. Gives the gate, and the wire that does it.
fn puzzle(level: &mut Level) -> (String, String) {
    level.ball([0.0, 0.5, -2.0], 10.0);
    let (zone, gate) = (level.volume([0.0, 1.0, -6.0]), level.block("Gate", [8.0, 1.5, 0.0], [1.0, 3.0, 1.0]));
    let (scale, door) = (level.node("scale", json!({ "object": zone })), level.node("door", json!({ "object": gate })));
    (gate, level.wire(&scale, "balanced", &door, "open"))
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

#[test]
fn a_recording_gives_the_same_trace_from_every_format_with_or_without_physics() {
    let sandbox = Sandbox::default();
    let mut level = Level::new(&sandbox);
    puzzle(&mut level);
    level.editor.ask("save");
    level.run("play.record");
    level.hold("W", 2.5);
    level.wait(1.5);
    level.run("play.stop");

    let play = |scene: &str, more: &[&str]| {
        let arguments = ["play", scene, "--seconds", "4", "--inputs", "recordings/level_1.mqr", "--trace", "out.txt"];
        sandbox.run(arguments.iter().chain(more)).exits(0);
        text(&sandbox, "out.txt")
    };
    let trace = play("level.mq.json", &[]);
    assert!(trace.lines().any(|line| line.contains("open") && line.contains("true")), "{trace}");
    assert_eq!(play("level.mq.json", &["--without-plugin", "core.physics"]), trace);
    for other in ["level.mq.xml", "level.mqb"] {
        sandbox.run(["convert", "level.mq.json", other]).exits(0);
        assert_eq!(play(other, &[]), trace);
    }
}

#[test]
fn a_recorded_test_passes_and_then_names_what_it_found_once_a_wire_is_cut() {
    let sandbox = Sandbox::default();
    sandbox.write("maquette.toml", "");
    let mut level = Level::new(&sandbox);
    let (gate, wire) = puzzle(&mut level);
    level.editor.ask("save");
    assert!(sandbox.run(["test", "."]).exits(1).stderr.contains("no level test"));
    level.run("play.record");
    level.hold("W", 2.5);
    level.run("play.stop");

    let objects = level.editor.objects();
    let expect = objects.iter().find(|one| one["type"] == "logic.expect").unwrap()["id"].as_str().unwrap();
    level.editor.set(expect, "object", json!(gate));
    level.editor.set(expect, "property", json!("open"));
    level.editor.ask("save");
    assert!(sandbox.run(["test", "."]).exits(0).stdout.contains("passed: 1; failed: 0"));
    level.editor.delete(&wire);
    level.editor.ask("save");
    let report = sandbox.run(["test", "."]).exits(1).stdout;
    assert!(
        ["Gate", "open", "within 5 s", "at 7.", "found: false"].iter().all(|part| report.contains(part)),
        "{report}"
    );
}

#[test]
fn bad_arguments_and_recordings_are_refused_and_replace_nothing() {
    let sandbox = Sandbox::default();
    Level::new(&sandbox).editor.ask("save");
    let scene = sandbox.read("level.mq.json");
    sandbox.run(["play", "level.mq.json"]).exits(2);
    sandbox.run(["play", "level.mq.json", "--seconds", "nan"]).exits(2);
    sandbox.run(["play", "level.mq.json", "--seconds", "1", "--trace", "level.mq.json"]).exits(1);
    assert_eq!(sandbox.read("level.mq.json"), scene);
    sandbox.write("torn.mqr", "maquette recording 1\nnonsense\n");
    let run = sandbox.run(["play", "level.mq.json", "--seconds", "1", "--inputs", "torn.mqr"]).exits(1);
    assert!(run.stderr.contains("torn.mqr: line 2"), "{}", run.stderr);
}

#[test]
fn an_endless_loop_is_named_and_the_run_goes_on() {
    let sandbox = Sandbox::default();
    let mut level = Level::new(&sandbox);
    let (start, branch) = (level.node("on_start", json!({})), level.node("branch", json!({ "name": "Spinner" })));
    level.wire(&start, "then", &branch, "in");
    level.wire(&branch, "false", &branch, "in");
    level.editor.ask("save");
    let run = sandbox.run(["play", "level.mq.json", "--seconds", "1"]).exits(1);
    assert!(run.stderr.contains("Spinner") && run.stdout.contains("60 ticks"), "{run:?}");
}
