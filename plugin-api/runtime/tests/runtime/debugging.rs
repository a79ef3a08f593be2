//! Breakpoints, steps, and watching wires.

use maquette_runtime::Activity;

use crate::*;

/// A tick, two logs in a row, and the sum that the second shows.
fn chain() -> (Level, [Id; 4]) {
    let mut level = Level::new();
    let (tick, add) = (level.node("on_tick", &[]), level.node("add", with! { a: 1.0, b: 2.0 }));
    let first = level.after(tick, "then", "log", with! { text: "first" });
    let second = level.show(first, "then", add, "result");
    (level, [tick, first, second, add])
}

fn debugged(level: &Level) -> Scene {
    level.start(Options { breakpoints: true, trace: true, ..Options::default() })
}

#[test]
fn a_breakpoint_stops_before_its_node_and_changes_nothing_else() {
    let (mut level, [_, _, second, _]) = chain();
    level.put(second, "breakpoint", true);
    let scene = &mut debugged(&level);
    assert_eq!((run(scene, 5), scene.stopped_at(), scene.ticks()), (vec!["first".to_owned()], Some(second), 1));
    scene.resume();
    assert_eq!((logged(scene), scene.stopped_at()), (vec!["3".to_owned()], None));
    scene.tick();
    scene.resume();
    let plain = &mut level.start(Options { trace: true, ..Options::default() });
    run(plain, 2);
    assert_eq!(scene.take_trace(), plain.take_trace());
}

#[test]
fn steps_go_from_node_to_node_and_then_end_the_tick() {
    let (level, [tick, first, second, _]) = chain();
    let scene = &mut debugged(&level);
    let stops = [(); 5].map(|()| {
        scene.step();
        scene.stopped_at()
    });
    assert_eq!(stops, [Some(tick), Some(first), Some(second), None, Some(tick)]);
}

#[test]
fn breakpoints_are_set_live_on_events_and_on_computed_nodes() {
    let (level, [tick, _, _, add]) = chain();
    let scene = &mut debugged(&level);
    for node in [tick, add] {
        scene.set(node, "breakpoint", true).unwrap();
        scene.tick();
        assert_eq!(scene.stopped_at(), Some(node));
        scene.set(node, "breakpoint", false).unwrap();
        scene.resume();
        assert_eq!((run(scene, 1).len(), scene.stopped_at()), (4, None));
    }
}

#[test]
fn a_wire_shows_when_it_was_last_used_and_what_it_holds() {
    let mut level = Level::new();
    let (key, add) = (level.node("on_key", &[]), level.node("add", with! { a: 2.0 }));
    let (log, bend) = (level.node("log", &[]), level.node("reroute", &[]));
    let flow = level.wire(key, "then", log, "in");
    let values = [level.wire(add, "result", bend, "in"), level.wire(bend, "out", log, "text")];
    let scene = &mut level.play();
    run(scene, 4);
    assert_eq!(scene.activity(level.graph), []);
    press(scene, &["F"]);
    run(scene, 4);
    let [first, second] = values.map(|wire| Activity { wire, tick: 5, value: Some(2.0.into()) });
    assert_eq!(scene.activity(level.graph), [Activity { wire: flow, tick: 5, value: None }, first, second]);
}
