//! The player and rigid bodies on a terrain, and what the player tells its figure.

use maquette_tests::Sandbox;
use serde_json::json;

use super::land::TERRAIN;
use crate::play::level::{Level, assert_near};

fn outdoors(sandbox: &Sandbox, resolution: i64) -> Level {
    let mut level = Level::new(sandbox);
    let floor = level.editor.objects().into_iter().find(|one| one["name"] == "Floor").unwrap();
    level.editor.delete(floor["id"].as_str().unwrap());
    level.editor.create(TERRAIN, "Land", json!({"resolution": resolution, "size": resolution - 1}));
    level
}

fn flatten(level: &mut Level, [x, z]: [f64; 2], radius: f64, height: f64) {
    let stroke = json!({"brush": "flatten", "points": [[x, 0, z]], "radius": radius, "level": height, "strength": 1, "falloff": 0});
    level.editor.command("terrain.sculpt", stroke);
}

#[test]
fn the_player_walks_up_a_ramp_of_a_vast_terrain_and_a_far_body_lands_on_it() {
    let sandbox = Sandbox::default();
    let mut level = outdoors(&sandbox, 4097);
    flatten(&mut level, [0.0, -36.0], 12.0, 6.0);
    level.editor.command(
        "terrain.sculpt",
        json!({"brush": "ramp", "points": [[0, 0, -4], [0, 0, -26]], "radius": 3, "falloff": 0}),
    );
    flatten(&mut level, [1500.0, 900.0], 8.0, -2.0);
    let ball = level.ball([1500.0, 20.0, 900.0], 1.0);
    level.editor.set(&level.player.clone(), "speed", json!(9));
    level.run("play.start");
    level.hold("W", 4.0);
    assert_near(level.feet(), [0.0, 6.0, -35.0], 1.0);
    assert_near(level.feet().map(|metres| metres.max(0.0)), [0.0, 6.0, 0.0], 0.05);
    assert_near(level.place(&ball), [1500.0, -1.5, 900.0], 0.1);
    assert!(!level.editor.stderr().contains("unseen floor"));
}

#[test]
fn a_start_that_has_been_buried_stands_on_the_ground_which_can_be_sculpted_in_play() {
    let sandbox = Sandbox::default();
    let mut level = outdoors(&sandbox, 65);
    flatten(&mut level, [0.0, 0.0], 6.0, 9.0);
    level.run("play.start");
    level.wait(0.5);
    assert_near(level.feet(), [0.0, 9.0, 0.0], 0.05);
    flatten(&mut level, [0.0, 0.0], 6.0, 7.0);
    level.wait(1.0);
    assert_near(level.feet(), [0.0, 7.0, 0.0], 0.05);
}

#[test]
fn the_player_strafes_and_tells_its_figure_how_it_moves() {
    let sandbox = Sandbox::default();
    let mut level = outdoors(&sandbox, 65);
    let player = level.player.clone();
    level.editor.set(&player, "view", json!("third person"));
    level.editor.set(&player, "facing", json!("camera"));
    flatten(&mut level, [12.0, 0.0], 7.0, -9.0);
    let state = |level: &mut Level| ["grounded", "jumped"].map(|name| level.editor.get(&player, name) == true);
    level.run("play.start");
    level.wait(0.2);
    level.hold("Space", 0.05);
    assert_eq!(state(&mut level), [false, true]);
    level.wait(1.0);
    level.editor.command("play.key", json!({"key": "D"}));
    level.wait(0.5);
    assert_eq!(state(&mut level), [true, false]);
    assert_eq!(level.editor.get(&player, "velocity"), json!([4.0, 0.0, 0.0]));
    assert_eq!(level.editor.get(&player, "rotation"), json!([0.0, 0.0, 0.0, 1.0]));
    level.wait(1.4);
    assert_eq!(state(&mut level), [false, false], "it has walked off the edge");
}
