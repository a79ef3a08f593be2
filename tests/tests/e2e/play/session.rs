//! The fork, tweaks, breakpoints and changing scene.

use maquette_tests::Sandbox;
use serde_json::json;

use super::level::{Level, assert_near};

#[test]
fn stopping_brings_back_the_scene_and_its_history_and_a_save_never_holds_the_game() {
    let sandbox = Sandbox::default();
    let mut level = Level::new(&sandbox);
    let ball = level.ball([5.0, 4.0, 0.0], 1.0);
    level.editor.ask("save");
    let saved = sandbox.read("level.mq.json");
    level.run("play.start");
    level.wait(2.0);
    level.editor.ask("save");
    assert_eq!((sandbox.read("level.mq.json"), level.place(&ball)), (saved, [5.0, 4.0, 0.0]));
    level.editor.ask("undo");
    assert!(!level.editor.names().contains(&"Ball".into()));
}

#[test]
fn a_kill_during_play_recovers_the_designers_edits_and_what_they_kept_and_no_more() {
    let sandbox = Sandbox::default();
    let mut level = Level::new(&sandbox);
    let ball = level.ball([5.0, 4.0, 0.0], 1.0);
    level.run("play.start");
    level.wait(2.0);
    level.editor.set(&ball, "physics.body/mass", json!(9));
    level.run("play.keep");
    level.editor.set(&ball, "name", json!("Not kept"));
    drop(level);
    let mut editor = sandbox.rpc();
    editor.call("open", json!({ "path": "level.mq.json", "recover": true }));
    let values = ["position", "physics.body/mass", "name"].map(|name| editor.get(&ball, name));
    assert_eq!(values, [json!([5.0, 4.0, 0.0]), json!(9.0), json!("Ball")]);
}

#[test]
fn a_tweak_is_felt_at_once_and_can_be_kept_after_stopping_as_one_step() {
    let sandbox = Sandbox::default();
    let mut level = Level::new(&sandbox);
    let player = level.player.clone();
    level.run("play.start");
    level.editor.set(&player, "speed", json!(8));
    level.block("Added", [9.0; 3], [1.0; 3]);
    level.hold("W", 1.0);
    assert_near(level.feet(), [0.0, 0.0, -8.0], 0.2);
    level.run("play.stop");
    assert_eq!((level.editor.get(&player, "speed"), level.editor.objects().len()), (json!(4.0), 3));
    assert!(level.editor.stderr().contains("Keep changes"));

    level.run("play.keep");
    assert_eq!(
        (level.editor.get(&player, "speed"), level.editor.objects().len(), level.feet()),
        (json!(8.0), 4, [0.0; 3])
    );
    level.editor.ask("undo");
    assert_eq!((level.editor.get(&player, "speed"), level.editor.objects().len()), (json!(4.0), 3));
}

#[test]
fn the_pose_that_a_prefabs_part_falls_into_is_kept_as_an_override() {
    let sandbox = Sandbox::default();
    let mut level = Level::new(&sandbox);
    let ball = level.ball([5.0, 4.0, 0.0], 1.0);
    level.editor.call("select", json!({ "ids": [ball] }));
    level.editor.command("prefab.make", json!({ "name": "Toy" }));
    let part = level.editor.objects().pop().unwrap()["id"].as_str().unwrap().to_owned();
    level.run("play.start");
    level.wait(2.0);
    level.editor.call("select", json!({ "ids": [part] }));
    level.run("play.keep_poses");
    level.editor.ask("save");
    level.editor.open("level.mq.json");
    assert_near(level.place(&part), [5.0, 0.5, 0.0], 0.05);
}

#[test]
fn what_is_hidden_for_editing_is_solid_in_play() {
    let sandbox = Sandbox::default();
    let mut level = Level::new(&sandbox);
    let wall = level.block("Wall", [0.0, 2.0, -2.5], [4.0, 4.0, 1.0]);
    level.editor.set(&wall, "editor_hidden", json!(true));
    level.run("play.start");
    level.hold("W", 2.0);
    assert_near(level.feet(), [0.0, 0.0, -1.66], 0.1);
}

#[test]
fn logic_goes_on_to_another_scene_and_stopping_comes_back() {
    let sandbox = Sandbox::default();
    let mut level = Level::new(&sandbox);
    let mut other = sandbox.rpc();
    other.create("core.group", "Cellar", json!({}));
    other.save_as("cellar.mq.json");
    let (start, switch) =
        (level.node("on_start", json!({})), level.node("switch_scene", json!({ "scene": "cellar.mq.json" })));
    level.wire(&start, "then", &switch, "in");
    let before = level.editor.objects();
    level.run("play.start");
    level.wait(0.1);
    assert_eq!(level.editor.names(), ["Cellar"]);
    level.run("play.stop");
    assert_eq!(level.editor.objects(), before);
}

#[test]
fn the_designer_may_delete_anything_while_it_plays() {
    let sandbox = Sandbox::default();
    let mut level = Level::new(&sandbox);
    let (ball, zone) = (level.ball([5.0, 1.0, 0.0], 1.0), level.volume([5.0, 1.0, 0.0]));
    level.node("scale", json!({ "object": zone }));
    level.node("bob", json!({ "object": zone }));
    level.run("play.start");
    for id in [ball, level.player.clone(), zone, level.graph.clone()] {
        level.wait(0.1);
        level.editor.delete(&id);
    }
    level.wait(0.1);
    assert_eq!(level.editor.names(), ["Floor"]);
}
