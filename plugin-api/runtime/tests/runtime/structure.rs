//! Reroutes, subgraphs, prefabs and spawning.

use std::sync::Arc;

use maquette_model::prefab::{self, Prefab};
use maquette_runtime::Change;

use crate::*;

#[test]
fn reroutes_carry_flow_and_values() {
    let mut level = Level::new();
    let (start, value) = (level.node("on_start", &[]), level.node("value", with! { kind: "text", value: "far" }));
    let bend = level.after(start, "then", "reroute", with! { kind: "flow" });
    let (bend, other) =
        (level.after(bend, "out", "reroute", with! { kind: "flow" }), level.after(value, "value", "reroute", &[]));
    level.show(bend, "out", other, "out");
    level.tell(bend, &["out"]);
    assert_eq!(run(&mut level.play(), 1), ["far", "out"]);
}

/// A subgraph that counts its calls, and multiplies the count by its input.
fn tally(level: &mut Level) -> Id {
    let subgraph = level.begin(names::SUBGRAPH, None);
    let (go, by) = (
        level.node("input", with! { name: "go", kind: "flow" }),
        level.node("input", with! { name: "by", kind: "number" }),
    );
    let (counter, times) = (level.node("counter", &[]), level.node("multiply", &[]));
    level.wire(go, "out", counter, "up");
    level.wire(counter, "count", times, "a");
    level.wire(by, "out", times, "b");
    level.after(counter, "changed", "output", with! { name: "done", kind: "flow" });
    level.after(times, "result", "output", with! { name: "total", kind: "number" });
    subgraph
}

#[test]
fn each_call_has_its_own_copy_of_a_subgraph() {
    let mut level = Level::new();
    let subgraph = tally(&mut level);
    level.begin(names::GRAPH, None);
    let (first, second) =
        (level.node("call", with! { subgraph: subgraph, by: 10.0 }), level.node("call", with! { subgraph: subgraph }));
    level.wire(first, "total", second, "by");
    for (key, call) in [("A", first), ("B", second)] {
        let key = level.node("on_key", with! { key: key });
        level.wire(key, "then", call, "go");
        level.show(call, "done", call, "total");
    }
    let scene = &mut level.play();
    assert_eq!(press(scene, &["A", "A", "A", "B", "B"]), ["10", "20", "30", "30", "60"]);
    assert_eq!(scene.activity(subgraph).len(), 5);
    scene.set(first, "by", 100.0).unwrap();
    assert_eq!(press(scene, &["A"]), ["400"]);
}

#[test]
fn subgraphs_nest_but_may_not_call_themselves() {
    let mut level = Level::new();
    let inner = tally(&mut level);
    let outer = level.begin(names::SUBGRAPH, None);
    let (start, call) = (level.node("on_start", &[]), level.node("call", with! { subgraph: inner, by: 7.0 }));
    level.wire(start, "then", call, "go");
    level.show(call, "done", call, "total");
    level.begin(names::GRAPH, None);
    level.node("call", with! { subgraph: outer });
    assert_eq!(run(&mut level.play(), 1), ["7"]);
    level.graph = inner;
    let again = level.node("call", with! { subgraph: outer });
    let problems = level.play().take_problems();
    assert!(
        matches!(&problems[..], [one] if one.object == Some(again) && one.message.contains("may not call itself")),
        "{problems:?}"
    );
}

#[test]
fn a_disabled_graph_and_a_test_do_not_run() {
    let mut level = Level::new();
    for type_id in [names::GRAPH, names::TEST, names::SUBGRAPH] {
        let graph = level.begin(type_id, None);
        level.put(graph, "enabled", type_id != names::GRAPH);
        let start = level.node("on_start", &[]);
        level.tell(start, &["then"]);
    }
    assert_eq!(run(&mut level.play(), 2), SILENT);
}

#[test]
fn a_graph_in_a_prefab_runs_once_an_instance_on_that_instances_parts() {
    let mut inside = Level::new();
    let (leaf, uses) = (inside.thing("Leaf", [0.0; 3]), inside.variable(0_i64));
    let (used, door) = (inside.node("on_use", &[]), inside.node("door", with! { object: leaf, seconds: 0.0 }));
    inside.wire(used, "then", door, "open");
    inside.after(door, "opened", "add_to_variable", with! { variable: uses });

    let mut level = Level::new();
    let [plain, tall, spare] = [0.0, 10.0, 20.0].map(|x| level.thing("Door", [x, 0.0, 0.0]));
    [plain, tall, spare].into_iter().for_each(|id| level.put(id, "instance_of", Value::asset("door.mq.json")));
    level.put(tall, &prefab::override_name(&door.into(), "slide"), DVec3::Y * 9.0);
    level.world.provide_prefab(&"door.mq.json".into(), Some(Arc::new(Prefab::new(&inside.world))));
    let part = Value::Object(Some(level.world.path_to(tall.part(leaf))));
    let watch = level.node("on_change", &[("object", part), ("property", "open".into())]);
    level.tell(watch, &["then"]);
    let spawn = level.node("spawn", with! { original: spare, offset: DVec3::Z });
    level.keys(spawn, &["in"]);

    let scene = &mut level.play();
    press(scene, &["in"]);
    let created = |change| if let Change::Created(id) = change { Some(id) } else { None };
    let copies: Vec<Id> = scene.take_changes().into_iter().filter_map(created).collect();
    let copy_leaf = *copies.iter().find(|&&id| scene.get(id, "name") == Some(&"Leaf".into())).unwrap();
    [tall.part(leaf), copy_leaf].into_iter().for_each(|object| scene.input(Input::Use { object, user: None }));
    assert_eq!(run(scene, 2), ["then"]);
    assert_at(scene, plain.part(leaf), [0.0, 0.0, 0.0]);
    assert_at(scene, tall.part(leaf), [10.0, 9.0, 0.0]);
    assert_at(scene, spare.part(leaf), [20.0, 0.0, 0.0]);
    assert_at(scene, copy_leaf, [20.0, 3.0, 1.0]);
    assert_eq!([plain, tall].map(|id| scene.get(id.part(uses), "value")), [Some(&Value::Int(0)), Some(&Value::Int(1))]);
    scene.input(Input::Remove(tall.part(leaf)));
    assert_eq!((run(scene, 1), scene.world().contains(tall.part(leaf))), (vec![], false));
}

#[test]
fn a_removed_objects_graph_hears_of_it_and_then_nothing_even_in_a_reused_slot() {
    let mut level = Level::new();
    let (outer, rocket) = (level.graph, level.thing("Rocket", [0.0; 3]));
    level.begin(names::GRAPH, Some(rocket));
    let (timer, going) = (level.node("timer", with! { seconds: 0.5 }), level.node("on_remove", &[]));
    level.after(timer, "then", "log", with! { text: "boom" });
    level.after(going, "then", "log", with! { text: "gone" });
    level.graph = outer;
    let (remove, spawn) =
        (level.node("remove", with! { object: rocket }), level.node("spawn", with! { original: rocket }));
    for (key, node) in [("R", remove), ("S", spawn)] {
        let key = level.node("on_key", with! { key: key });
        level.wire(key, "then", node, "in");
    }
    let scene = &mut level.play();
    run(scene, 20);
    assert_eq!(press(scene, &["R", "R", "S"]), ["gone"]);
    assert!(scene.take_changes().contains(&Change::Removed(rocket)));
    assert_eq!(run(scene, 29), SILENT);
    assert_eq!(run(scene, 1), ["boom"]);
}
