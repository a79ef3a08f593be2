//! Whatever a graph does wrong is a problem that names its node, and the run goes on.

use maquette_model::IdSource;
use maquette_runtime::Problem;
use maquette_runtime::pack::Carries;

use crate::*;

/// The one problem of some ticks, while another graph goes on ticking.
#[track_caller]
fn fault(mut level: Level) -> Problem {
    level.begin(names::GRAPH, None);
    let tick = level.node("on_tick", &[]);
    level.after(tick, "then", "log", with! { text: "alive" });
    let scene = &mut level.start(Options { step_budget: 1000, ..Options::default() });
    (0..3).for_each(|_| scene.tick());
    assert_eq!(logged(scene).iter().filter(|line| *line == "alive").count(), 3);
    let problems = scene.take_problems();
    assert_eq!(problems.len(), 1, "{problems:#?}");
    problems[0].clone()
}

#[test]
fn an_endless_loop_names_a_node_of_the_loop_rather_than_one_that_hangs_from_it() {
    for extra in 0..3 {
        let mut level = Level::new();
        let tick = level.node("on_tick", &[]);
        let looping = level.after(tick, "then", "gate", with! { name: "Spin" });
        (0..=extra).for_each(|_| _ = level.after(looping, "then", "once", &[]));
        level.wire(looping, "then", looping, "in");
        let expected = format!(
            "Gate \"Spin\" ({looping}) in \"Logic\": it is in a loop that had not ended after 1000 steps, so it will not run again"
        );
        assert_eq!(fault(level), Problem { object: Some(looping), message: expected });
    }
    let mut level = Level::new();
    let tick = level.node("on_tick", &[]);
    let repeat = level.after(tick, "then", "repeat", with! { times: i64::MAX });
    level.after(repeat, "each", "once", &[]);
    assert_eq!(fault(level).object, Some(repeat));
}

#[test]
fn a_loop_through_a_wait_of_zero_goes_round_once_a_tick() {
    let mut level = Level::new();
    let start = level.node("on_start", &[]);
    let delay = level.after(start, "then", "delay", with! { seconds: 0.0 });
    level.wire(delay, "then", delay, "in");
    level.tell(delay, &["then"]);
    assert_eq!(run(&mut level.play(), 5).len(), 4);
}

#[test]
fn a_flood_of_effects_waits_messages_or_spawns_meets_its_limit() {
    let floods = [
        ("log", 10_001, "some were dropped"),
        ("delay", 1_000_001, "began a wait while"),
        ("send", 1_000_001, "sent a message while"),
    ];
    for (name, times, cause) in floods.into_iter().chain([("spawn", 201_i64, "can be spawned in one tick")]) {
        let mut level = Level::new();
        let original = level.thing("Swarm", [0.0; 3]);
        (0..999).for_each(|_| _ = level.add("core.group", Some(original), &[]));
        let start = level.node("on_start", &[]);
        let repeat = level.after(start, "then", "repeat", with! { times: times });
        let flood = level.after(repeat, "each", name, with! { original: original });
        let scene = &mut level.start(Options { step_budget: u32::MAX, ..Options::default() });
        scene.tick();
        let problems = scene.take_problems();
        assert!(
            matches!(&problems[..], [one] if one.object == Some(flood) && one.message.contains(cause)),
            "{problems:?}"
        );
    }
}

#[test]
fn each_kind_of_mistake_is_reported_once_on_its_own_node_or_wire() {
    type Mistake = fn(&mut Level, Id) -> Id;
    let mistakes: &[(&str, Mistake)] = &[
        ("no pack gives the node type mod.laser", |level, tick| level.after(tick, "then", "mod.laser", &[])),
        ("its pin `go`, which it does not have", |level, tick| {
            let log = level.node("log", &[]);
            level.wire(tick, "then", log, "go");
            log
        }),
        ("not a node of its graph", |level, tick| level.wire(tick, "then", IdSource::seeded(9).fresh(), "in")),
        ("Text needs a value", |level, tick| {
            let log = level.node("log", &[]);
            level.wire(tick, "then", log, "text")
        }),
        ("another wire already feeds", |level, tick| {
            let log = level.node("log", &[]);
            level.wire(tick, "seconds", log, "text");
            level.wire(tick, "seconds", log, "text")
        }),
        ("which is not in the game", |level, _| level.node("door", with! { object: IdSource::seeded(9).fresh() })),
        ("its `object` is empty", |level, _| level.node("door", &[])),
        ("its `seconds` needs a number, but got text", |level, _| level.node("delay", with! { seconds: "soon" })),
        ("its `condition` needs yes or no, but got a number", |level, tick| {
            let branch = level.after(tick, "then", "branch", &[]);
            level.wire(tick, "seconds", branch, "condition");
            branch
        }),
        ("\"Rock\" has no property `postion`", |level, tick| {
            let rock = level.thing("Rock", [0.0; 3]);
            level.after(tick, "then", "set_property", with! { object: rock, property: "postion" })
        }),
        ("must be finite", |level, tick| {
            let divide = level.node("divide", with! { a: 1.0, b: 0.0 });
            level.show(tick, "then", divide, "result");
            divide
        }),
        ("depends on itself", |level, tick| {
            let add = level.node("add", &[]);
            level.wire(add, "result", add, "a");
            level.show(tick, "then", add, "result");
            add
        }),
        ("circle of reroutes", |level, tick| {
            let bend = level.node("reroute", with! { kind: "flow" });
            level.wire(bend, "out", bend, "in");
            level.wire(tick, "then", bend, "in")
        }),
        ("names no subgraph", |level, _| level.node("call", &[])),
        ("needs two points or more", |level, _| {
            let rock = level.thing("Rock", [0.0; 3]);
            level.node("mover", with! { object: rock, path: rock })
        }),
    ];
    for (expected, mistake) in mistakes {
        let mut level = Level::new();
        let tick = level.node("on_tick", &[]);
        let culprit = mistake(&mut level, tick);
        let problem = fault(level);
        assert!(problem.object == Some(culprit) && problem.message.contains(expected), "{expected}: {problem}");
    }
}

/// Every node is given objects and odd values, is wired at random, and has its world changed under it.
#[test]
fn no_graph_of_stock_nodes_panics_or_names_a_pin_that_it_lacks() {
    let stock = maquette_nodes::stock();
    for seed in 0..40_u64 {
        let mut state = seed;
        let mut below = move |bound: usize| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            (state >> 33) as usize % bound
        };
        let mut level = Level::new();
        let things: Vec<Id> = (0..6).map(|index| level.thing("Thing", [f64::from(index), 0.0, 0.0])).collect();
        things.iter().for_each(|&thing| level.put(thing, "value", 1.0));
        level.put(things[1], "points", Value::list([DVec3::ZERO, DVec3::X * 0.01, DVec3::Y]));
        level.put(things[2], "scale", DVec3::ZERO);
        let test = level.begin(names::TEST, Some(things[0]));
        let nodes: Vec<Id> = stock.iter().map(|node_type| level.node(&node_type.id, &[])).collect();
        let tick = level.node("on_tick", with! { period: 50_i64 });
        for (&node, node_type) in nodes.iter().zip(&stock) {
            for pin in &node_type.inputs {
                let choices = &pin.property.choices;
                match &pin.property.default {
                    _ if pin.is_flow() && below(3) == 0 => _ = level.wire(tick, "then", node, pin.name()),
                    _ if pin.carries != Carries::Value => {}
                    _ if !choices.is_empty() => level.put(node, pin.name(), choices[below(choices.len())].clone()),
                    _ if pin.name() == "property" => level.put(node, "property", ["value", "position"][below(2)]),
                    Value::Object(_) => level.put(node, pin.name(), things[1 + below(5)]),
                    Value::Number(_) => level.put(node, pin.name(), [0.0, -1.0, 0.05, 1e308, 1e-308][below(5)]),
                    Value::Bool(_) => level.put(node, pin.name(), below(2) == 0),
                    _ => {}
                }
            }
        }
        for _ in 0..200 {
            let (from, to) = (below(nodes.len()), below(nodes.len()));
            if let (outputs @ [_, ..], inputs @ [_, ..]) = (&stock[from].outputs[..], &stock[to].inputs[..]) {
                level.wire(
                    nodes[from],
                    outputs[below(outputs.len())].name(),
                    nodes[to],
                    inputs[below(inputs.len())].name(),
                );
            }
        }
        let options =
            Options { player: Some(things[5]), step_budget: 300, trace: true, ..Options::for_test(&level.world, test) };
        let scene = &mut level.start(options);
        for _ in 0..20 {
            let (one, other) = (things[below(6)], things[below(6)]);
            scene.input(Input::Enter { trigger: one, other });
            scene.input(Input::Use { object: other, user: None });
            scene.input(Input::Pause(false));
            scene.input(if below(20) == 0 { Input::Remove(nodes[below(nodes.len())]) } else { Input::Click(one) });
            scene.tick();
        }
        let problems = scene.take_problems();
        assert_eq!(problems.iter().find(|problem| problem.message.contains("its code")), None, "seed {seed}");
        assert!(scene.world().records().all(|record| record.validate().is_ok()), "seed {seed}");
    }
}
