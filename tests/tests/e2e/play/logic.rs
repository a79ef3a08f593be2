//! What logic can reach in the editor, and what reaches logic.

use maquette_tests::{Sandbox, library};
use serde_json::json;

use super::level::{Level, assert_near};

#[test]
fn a_mover_follows_a_rectangle_whose_points_are_computed() {
    let sandbox = Sandbox::default();
    let mut level = Level::new(&sandbox);
    let path = level.editor.create("paths.rectangle", "Round", json!({ "position": [10, 0, 10], "size": [4, 4] }));
    let cart = level.block("Cart", [0.0, 5.0, 0.0], [1.0; 3]);
    level.node("mover", json!({ "object": cart, "path": path, "speed": 4, "mode": "loop" }));
    level.run("play.start");
    let start = level.place(&cart);
    level.wait(2.0);
    let opposite = level.place(&cart);
    assert_near([(start[0] - opposite[0]).abs(), opposite[1], (start[2] - opposite[2]).abs()], [4.0, 0.0, 4.0], 0.1);
    level.wait(2.0);
    assert_near(level.place(&cart), start, 0.1);
}

#[test]
fn a_computed_property_follows_what_logic_writes_and_refuses_to_be_written() {
    let sandbox = Sandbox::default();
    let mut level = Level::new(&sandbox);
    let [small, large] =
        [2, 8].map(|side| level.editor.create("paths.rectangle", "R", json!({ "size": [side, side] })));
    let wanted = level.editor.get(&large, "points");
    let seen = level.editor.create("logic.variable", "Seen", json!({ "value": [] }));
    let (start, size) = (level.node("on_start", json!({})), json!({ "object": small, "property": "size" }));
    let (get, set) =
        (level.node("get_property", json!({ "object": large, "property": "size" })), level.node("set_property", size));
    level.wire(&start, "then", &set, "in");
    level.wire(&get, "value", &set, "value");
    let change = level.node("on_change", json!({ "object": small, "property": "points" }));
    let keep = level.node("set_variable", json!({ "variable": seen }));
    level.wire(&change, "then", &keep, "in");
    level.wire(&change, "value", &keep, "value");
    level.run("play.start");
    level.wait(0.2);
    assert_eq!([level.editor.get(&seen, "value"), level.editor.get(&small, "points")], [wanted.clone(), wanted]);
    level.run("play.stop");

    let open = level.node("set_property", json!({ "object": small, "property": "closed", "value": false }));
    level.wire(&start, "then", &open, "in");
    level.editor.ask("save");
    let run = sandbox.run(["play", "level.mq.json", "--seconds", "0.2"]).exits(1);
    assert!(run.stderr.contains("closed") && run.stderr.contains("it is computed"), "{}", run.stderr);
}

#[test]
fn deleting_a_node_takes_its_wires_and_one_undo_brings_them_back() {
    let sandbox = Sandbox::default();
    let mut level = Level::new(&sandbox);
    let [start, first, second] = ["on_start", "log", "log"].map(|kind| level.node(kind, json!({})));
    level.wire(&start, "then", &first, "in");
    level.wire(&first, "then", &second, "in");
    let kept = level.wire(&start, "then", &second, "in");
    let before = level.editor.objects();
    level.editor.delete(&first);
    let wires: Vec<_> = level.editor.objects().into_iter().filter(|one| one["type"] == "logic.wire").collect();
    assert!(wires.len() == 1 && wires[0]["id"] == kept, "{wires:?}");
    level.editor.ask("undo");
    assert_eq!(level.editor.objects(), before);
}

#[test]
fn a_panic_in_a_node_stops_its_plugin() {
    let sandbox = Sandbox::default();
    let mut host_options = sandbox.options();
    host_options.libraries = vec![library("maquette-test-plugin")];
    let host = maquette_host::Host::new(&host_options).unwrap();
    let graph = host.create("logic.graph", None, &[]).unwrap();
    host.create("test.panicking_node", Some(graph), &[]).unwrap();
    host.run_command("play.start", None).unwrap();
    assert!(host.node_catalogue().get("test.panicking_node").is_none());
    assert!(host.plugins().iter().any(|one| one.stopped().is_some_and(|cause| cause.contains("logic node"))));
}

#[test]
fn a_picture_of_a_later_moment_shows_what_logic_has_moved() {
    let sandbox = Sandbox::default();
    let mut level = Level::new(&sandbox);
    level.editor.create("core.camera", "Camera", json!({ "position": [0, 2, 12] }));
    let gate = level.block("Gate", [0.0, 1.0, 0.0], [2.0; 3]);
    let picture = |level: &mut Level, time: &str| {
        level.editor.ask("save");
        sandbox.run(["render", "level.mq.json", "out.png", "--size", "64x64", "--time", time]).exits(0);
        sandbox.read("out.png")
    };
    level.editor.set(&gate, "position", json!([0, 4, 0]));
    let raised = picture(&mut level, "0");
    level.editor.set(&gate, "position", json!([0, 1, 0]));
    let (start, door) = (level.node("on_start", json!({})), level.node("door", json!({ "object": gate })));
    level.wire(&start, "then", &door, "open");
    assert!(picture(&mut level, "0") != raised && picture(&mut level, "2") == raised);
}

#[test]
fn a_ball_that_is_met_off_its_middle_is_pushed_rather_than_passed() {
    let sandbox = Sandbox::default();
    let mut level = Level::new(&sandbox);
    let ball = level.ball([0.3, 0.5, -2.0], 20.0);
    level.editor.set(&ball, "physics.body/drag", json!(3));
    level.run("play.start");
    level.hold("W", 5.0);
    let (feet, ball) = (level.feet(), level.place(&ball));
    assert!(feet[0].abs() < 0.05 && ball[2] < feet[2] && ball[2] < -7.0, "{feet:?} {ball:?}");
}

#[test]
fn a_play_through_may_be_longer_than_a_tests_time_limit() {
    let sandbox = Sandbox::default();
    let mut level = Level::new(&sandbox);
    level.editor.ask("save");
    level.run("play.record");
    level.wait(35.0);
    level.run("play.stop");
    let objects = level.editor.objects();
    let expect = objects.iter().find(|one| one["type"] == "logic.expect").unwrap()["id"].as_str().unwrap();
    level.editor.set(expect, "object", json!(level.graph));
    level.editor.set(expect, "property", json!("enabled"));
    level.editor.set(expect, "value", json!(true));
    level.editor.ask("save");
    sandbox.run(["test", "level.mq.json"]).exits(0);
}

#[test]
fn a_scene_with_no_ground_can_be_walked_and_says_why() {
    let sandbox = Sandbox::default();
    let mut level = Level::new(&sandbox);
    level.editor.ask("save");
    assert!(!sandbox.run(["play", "level.mq.json", "--seconds", "0.1"]).exits(0).stderr.contains("no ground"));
    let floor = level.editor.objects().into_iter().find(|one| one["name"] == "Floor").unwrap();
    level.editor.delete(floor["id"].as_str().unwrap());
    level.editor.ask("save");
    assert!(sandbox.run(["play", "level.mq.json", "--seconds", "0.1"]).exits(0).stderr.contains("no ground"));
    level.run("play.start");
    level.hold("W", 2.0);
    assert_near(level.feet(), [0.0, 0.0, -8.0], 0.2);
}

#[test]
fn a_player_beyond_what_physics_can_hold_is_named() {
    let sandbox = Sandbox::default();
    let mut level = Level::new(&sandbox);
    level.editor.call("set", json!({ "ids": [level.player], "property": "position", "value": [0.0, 0.0, -1e300] }));
    level.editor.ask("save");
    let run = sandbox.run(["play", "level.mq.json", "--seconds", "0.1"]);
    assert!(run.stderr.contains("\"Player\"") && run.stderr.contains("too far away"), "{}", run.stderr);
}
