//! Bodies, triggers and the character.

use maquette_tests::Sandbox;
use serde_json::json;

use super::level::{Level, assert_near};

#[test]
fn a_body_falls_on_to_what_is_drawn_and_through_what_has_no_collider() {
    let sandbox = Sandbox::default();
    let mut level = Level::new(&sandbox);
    let (landing, falling) = (level.ball([5.0, 4.0, 0.0], 1.0), level.ball([-5.0, 4.0, 0.0], 1.0));
    level.block("Table", [5.0, 0.5, 0.0], [2.0, 1.0, 2.0]);
    let mist = level.block("Mist", [-5.0, 0.5, 0.0], [2.0, 1.0, 2.0]);
    level.editor.set(&mist, "physics.collider/shape", json!("none"));
    level.run("play.start");
    level.wait(2.0);
    assert_near(level.place(&landing), [5.0, 1.5, 0.0], 0.05);
    assert_near(level.place(&falling), [-5.0, 0.5, 0.0], 0.05);
}

#[test]
fn every_shape_of_collider_holds_a_scaled_body_up_inside_a_turned_parent() {
    for shape in ["box", "sphere", "convex", "mesh"] {
        let sandbox = Sandbox::default();
        let mut level = Level::new(&sandbox);
        let parent =
            level.editor.create("core.group", "Cart", json!({ "rotation": [0, 0.6, 0, 0.8], "position": [3, 1, 3] }));
        let block = level.block("Crate", [6.0, 3.0, 0.0], [2.0; 3]);
        level.editor.reparent(&block, &parent);
        level.editor.set(&block, "physics.body/mass", json!(5));
        level.editor.set(&block, "physics.collider/shape", json!(shape));
        level.run("play.start");
        level.wait(2.0);
        assert_near(level.place(&block), [6.0, 1.0, 0.0], 0.06);
    }
}

#[test]
fn the_player_walks_at_their_speed_climbs_steps_and_is_stopped_by_a_wall() {
    let sandbox = Sandbox::default();
    let mut level = Level::new(&sandbox);
    level.block("Step", [0.0, 0.125, -9.0], [4.0, 0.25, 8.0]);
    level.block("Step", [0.0, 0.25, -9.3], [4.0, 0.5, 8.0]);
    level.block("Wall", [0.0, 2.0, -9.5], [4.0, 4.0, 1.0]);
    level.run("play.start");
    level.hold("W", 1.0);
    assert_near(level.feet(), [0.0, 0.0, -4.0], 0.1);
    level.hold("W", 3.0);
    assert_near(level.feet(), [0.0, 0.5, -8.66], 0.1);
}

#[test]
fn the_player_climbs_a_ramp_but_not_a_cliff_and_slides_along_a_slanting_wall() {
    let quaternion = |axis: [f64; 3], degrees: f64| {
        let (sin, cos) = (degrees.to_radians() / 2.0).sin_cos();
        json!([axis[0] * sin, axis[1] * sin, axis[2] * sin, cos])
    };
    let walk_into = |rotation, scale| {
        let sandbox = Sandbox::default();
        let mut level = Level::new(&sandbox);
        let slab = level.block("Slab", [0.0, 0.0, -3.0], scale);
        level.editor.set(&slab, "rotation", rotation);
        level.run("play.start");
        level.hold("W", 2.5);
        level.feet()
    };
    let [_, y, z] = walk_into(quaternion([1.0, 0.0, 0.0], 30.0), [6.0, 0.1, 30.0]);
    assert!(y > 2.5 && z < -7.0, "{y} {z}");
    let [_, y, z] = walk_into(quaternion([1.0, 0.0, 0.0], 65.0), [6.0, 0.1, 30.0]);
    assert!(y < 0.5 && z > -3.0, "{y} {z}");
    let [x, y, z] = walk_into(quaternion([0.0, 1.0, 0.0], 45.0), [30.0, 6.0, 0.1]);
    assert!(x > 3.0 && y.abs() < 0.05 && (z + x + 2.45).abs() < 0.1, "{x} {y} {z}");
}

#[test]
fn the_player_jumps_as_high_as_asked_and_comes_back_after_falling_off_the_world() {
    let sandbox = Sandbox::default();
    let mut level = Level::new(&sandbox);
    level.run("play.start");
    level.wait(0.2);
    level.hold("Space", 0.3);
    assert_near(level.feet(), [0.0, 1.1, 0.0], 0.15);
    level.hold("D", 6.0);
    assert!(level.feet()[1] < -1.0);
    level.wait(4.0);
    assert_near(level.feet(), [0.0; 3], 0.1);
}

#[test]
fn the_player_pushes_what_they_are_strong_enough_for() {
    for (shape, mass, moves) in [("sphere", 50.0, true), ("box", 30.0, true), ("sphere", 500.0, false)] {
        let sandbox = Sandbox::default();
        let mut level = Level::new(&sandbox);
        let ball = level.ball([0.1, 0.5, -2.0], mass);
        level.editor.set(&ball, "physics.collider/shape", json!(shape));
        level.run("play.start");
        level.hold("W", 2.0);
        let [x, _, z] = level.place(&ball);
        assert_eq!(z < -4.0, moves, "{mass} kg got to {z}");
        assert!(x.abs() < 0.3, "it went sideways to {x}");
    }
}

#[test]
fn a_volume_tells_logic_what_enters_and_leaves_and_an_open_door_lets_the_player_by() {
    let sandbox = Sandbox::default();
    let mut level = Level::new(&sandbox);
    let (zone, gate) = (level.volume([0.0, 1.0, -3.0]), level.block("Gate", [0.0, 1.5, -4.0], [4.0, 3.0, 0.2]));
    let door = level.node("door", json!({ "object": gate }));
    for (event, verb) in [("on_enter", "open"), ("on_leave", "close")] {
        let event = level.node(event, json!({ "object": zone }));
        level.wire(&event, "then", &door, verb);
    }
    level.run("play.start");
    level.wait(1.0);
    assert_eq!(level.place(&gate), [0.0, 1.5, -4.0]);
    level.hold("W", 0.75);
    level.wait(1.0);
    assert_eq!(level.place(&gate), [0.0, 4.5, -4.0]);
    level.hold("W", 1.0);
    level.wait(1.5);
    assert_eq!((level.place(&gate), level.feet()[2] < -6.5), ([0.0, 1.5, -4.0], true));
}

#[test]
fn the_player_uses_only_what_is_ahead_and_in_reach() {
    let sandbox = Sandbox::default();
    let mut level = Level::new(&sandbox);
    let lever = level.block("Lever", [0.0, 0.5, -5.0], [0.4, 1.0, 0.4]);
    level.node("button", json!({ "object": lever, "mode": "toggles" }));
    level.run("play.start");
    level.hold("E", 0.1);
    assert_eq!(level.editor.get(&lever, "pressed"), false);
    level.hold("W", 0.8);
    level.hold("E", 0.5);
    assert_eq!(level.editor.get(&lever, "pressed"), true);
    level.hold("ArrowLeft", 0.7);
    level.hold("E", 0.1);
    assert_eq!(level.editor.get(&lever, "pressed"), true);
}

#[test]
fn a_switch_on_a_wall_is_used_at_any_height_without_looking_up_or_down() {
    for height in [0.8, 1.6] {
        let sandbox = Sandbox::default();
        let mut level = Level::new(&sandbox);
        level.block("Wall", [0.0, 1.5, -2.25], [6.0, 3.0, 0.5]);
        let switch = level.block("Switch", [0.0, height, -2.0], [0.3, 0.3, 0.2]);
        level.node("button", json!({ "object": switch, "mode": "toggles" }));
        level.run("play.start");
        level.hold("E", 0.5);
        assert_eq!(level.editor.get(&switch, "pressed"), true, "at {height} m");
    }
}

#[test]
fn a_moving_platform_carries_the_player() {
    for slide in [[3.0, 0.0, 0.0], [0.0, 3.0, 0.0]] {
        let sandbox = Sandbox::default();
        let mut level = Level::new(&sandbox);
        let platform = level.block("Lift", [0.0, 0.5, 0.0], [2.0, 1.0, 2.0]);
        level.editor.set(&level.player.clone(), "position", json!([0, 1, 0]));
        let (start, door) = (
            level.node("on_start", json!({})),
            level.node("door", json!({ "object": platform, "slide": slide, "seconds": 2 })),
        );
        level.wire(&start, "then", &door, "open");
        level.run("play.start");
        level.wait(3.0);
        assert_near(level.feet(), [slide[0], slide[1] + 1.0, 0.0], 0.15);
    }
}

#[test]
fn a_scale_weighs_the_bodies_that_land_on_it() {
    let sandbox = Sandbox::default();
    let mut level = Level::new(&sandbox);
    let pan = level.volume([6.0, 1.0, 0.0]);
    for (x, mass) in [(5.4, 3.0), (6.6, 4.0), (9.0, 100.0)] {
        level.ball([x, 5.0, 0.0], mass);
    }
    level.node("scale", json!({ "object": pan }));
    level.run("play.start");
    assert_eq!(level.editor.get(&pan, "weight"), 0.0);
    level.wait(2.0);
    assert_eq!(level.editor.get(&pan, "weight"), 7.0);
}

#[test]
fn the_outlines_of_all_colliders_follow_edits() {
    let bench = crate::blockout::bench::Bench::default();
    let wall = bench.shape("box", [0.0; 3], [1.0; 3]);
    bench.order("edit.deselect");
    bench.order("physics.show_colliders");
    let edges = || bench.hover([5.0, 0.0, 0.0]).overlays.len();
    assert_eq!(edges(), 0);
    bench.set(wall, "physics.collider/shape", "box");
    assert_eq!(edges(), 12);
    bench.host.delete(&[wall]).unwrap();
    bench.host.tick().unwrap();
    assert_eq!(edges(), 0);
    bench.order("edit.undo");
    assert_eq!(edges(), 12);
}
