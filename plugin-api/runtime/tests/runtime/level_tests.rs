//! Level tests, and what their failures say.

use maquette_runtime::{Failure, Recording, level_tests};

use crate::*;

/// A gate that F opens in a second, and the start of a test.
fn gated() -> (Level, Id, Id) {
    let mut level = Level::new();
    let gate = level.thing("Gate", [0.0; 3]);
    let (key, door) = (level.node("on_key", &[]), level.node("door", with! { object: gate, usable: true }));
    level.wire(key, "then", door, "open");
    level.begin(names::TEST, None);
    let begins = level.node("on_test", &[]);
    (level, gate, begins)
}

/// Runs the level's one test, as a game whose player walks at 6 m/s and cannot pass x = 3.
fn verdict(mut level: Level) -> Result<(), Failure> {
    let player = level.thing("Player", [0.0; 3]);
    let [test] = level_tests(&level.world)[..] else { panic!("one test") };
    let (mut scene, mut goal) =
        (level.start(Options { player: Some(player), ..Options::for_test(&level.world, test) }), None);
    loop {
        scene.tick();
        for effect in scene.take_effects() {
            match &*effect.name {
                "walk" => goal = effect.details.entry("to").and_then(Value::to::<DVec3>),
                "replay" => scene
                    .replay("maquette recording 1\nticks 200\n90 press \"F\"".parse::<Recording>().unwrap().controls()),
                _ => {}
            }
        }
        if let Some(goal) = goal {
            let position = scene.world().world_from_local(Some(player)).translation.move_towards(goal, 0.1);
            scene.input(Input::Set {
                object: player,
                property: "position".into(),
                value: position.with_x(position.x.min(3.0)).into(),
            });
        }
        if let Some(verdict) = scene.verdict() {
            return verdict;
        }
    }
}

fn failure(level: Level) -> String {
    verdict(level).unwrap_err().to_string()
}

#[test]
fn a_test_passes_by_keys_by_use_and_by_replay() {
    for (way, within) in [("press_keys", 1.0), ("use_object", 1.1), ("replay", 0.0)] {
        let (mut level, gate, begins) = gated();
        let never = level.after(begins, "then", "expect_never", with! { object: gate, property: "open", seconds: 0.5 });
        let act = level.after(never, "then", way, with! { keys: "W, f", object: gate, recording: Value::asset("a") });
        level.after(act, "then", "expect", with! { object: gate, property: "open", value: true, within: within });
        assert_eq!(verdict(level), Ok(()), "{way}");
    }
}

#[test]
fn a_failure_names_the_expectation_the_time_and_the_value_found() {
    let (mut level, gate, begins) = gated();
    level.after(begins, "then", "expect", with! { object: gate, property: "open", value: true, within: 2.0 });
    assert_eq!(failure(level), "expected that \"Gate\" has open = true within 2 s, but at 2.00 s found: false");

    let (mut level, gate, begins) = gated();
    let never = level.after(begins, "then", "expect_never", with! { object: gate, property: "open", value: true });
    level.after(never, "meanwhile", "press_keys", with! { keys: "F" });
    assert_eq!(failure(level), "expected that \"Gate\" never has open = true in 5 s, but at 1.02 s found: true");

    let (mut level, _, begins) = gated();
    level.after(begins, "then", "expect_that", with! { claim: "pigs fly", within: 0.5 });
    assert_eq!(failure(level), "expected that pigs fly within 0.5 s, but at 0.50 s found: false");
}

#[test]
fn a_test_cannot_pass_by_testing_nothing() {
    let (level, ..) = gated();
    assert!(failure(level).contains("no expectation in it"));

    let (mut level, gate, _) = gated();
    level.node("expect", with! { object: gate, property: "open", value: false });
    level.put(level.graph, "time_limit", 1.0);
    assert!(failure(level).contains("flow comes to the expectation about \"open\", but at 1.02 s found: it had not"));

    for (property, found) in [("opne", "no such property"), ("position", "cannot be compared")] {
        let (mut level, gate, begins) = gated();
        level.after(begins, "then", "expect_never", with! { object: gate, property: property, value: true });
        assert!(failure(level).contains(found), "{property}");
    }
}

#[test]
fn a_problem_or_a_fail_node_fails_the_test_and_a_pause_does_not_hang_it() {
    for (node, found) in [("mod.laser", "no pack gives"), ("fail", "flow came to it"), ("pause", "found: false")] {
        let (mut level, gate, begins) = gated();
        level.after(begins, "then", node, &[]);
        let keys = level.after(begins, "then", "press_keys", with! { keys: "F" });
        level.after(keys, "then", "expect", with! { object: gate, property: "open", value: true });
        assert!(failure(level).contains(found), "{node}");
    }
}

#[test]
fn the_player_is_placed_and_walks_or_the_failure_says_where_they_stuck() {
    let walking = |x: f64| {
        let (mut level, gate, begins) = gated();
        let place = level.after(begins, "then", "place", with! { to: gate, offset: DVec3::Z * 2.0 });
        let walk = level.after(place, "then", "walk", with! { offset: DVec3::new(x, 0.0, 2.0), within: 2.0 });
        level.after(walk, "then", "expect_that", with! { condition: true });
        level
    };
    assert_eq!(verdict(walking(2.5)), Ok(()));
    let expected = "expected that the player walks to [5.0, 0.0, 2.0] within 2 s, but at 2.00 s found: the player at [3.0, 0.0, 2.0]";
    assert_eq!(failure(walking(5.0)), expected);
}

#[test]
fn a_key_is_held_for_its_seconds_and_can_be_pressed_twice_in_a_row() {
    let (mut level, _, begins) = gated();
    let first = level.after(begins, "then", "press_keys", with! { keys: "G", seconds: 0.5 });
    level.after(first, "then", "press_keys", with! { keys: "G", seconds: 0.0 });
    let scene = &mut level.start(Options::for_test(&level.world, level.graph));
    let held = (0..60).map(|_| {
        scene.tick();
        scene.is_down("g")
    });
    let held: Vec<bool> = held.collect();
    assert_eq!(held.split(|down| !down).map(<[bool]>::len).filter(|&ticks| ticks > 0).collect::<Vec<_>>(), [30, 1]);
}
