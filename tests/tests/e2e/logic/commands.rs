//! The commands and the check, with no window.

use maquette_host::{Host, Overwrite};
use maquette_model::glam::DVec2;
use maquette_model::{Id, Space, Text, Value};
use maquette_tests::Sandbox;
use serde_json::json;

use super::*;

fn with_graph() -> (Host, Id, Sandbox) {
    let sandbox = Sandbox::default();
    let host = sandbox.host();
    run(&host, "logic.add_graph", &[]).unwrap();
    let graph = host.selection()[0];
    (host, graph, sandbox)
}

#[test]
fn a_wrong_wire_is_refused_with_its_reason() {
    let (host, graph, _sandbox) = with_graph();
    let [start, delay, player, sum, product] =
        ["on_start", "delay", "player", "add", "multiply"].map(|kind| node(&host, graph, kind, [0.0; 2], &[]));
    connect(&host, sum, "result", product, "a").unwrap();
    for (from, output, to, input, reason) in [
        (start, "then", delay, "seconds", "Seconds needs a value"),
        (player, "player", delay, "seconds", "gives an object, but Seconds needs a number"),
        (product, "result", sum, "a", "depend on itself"),
        (start, "later", delay, "in", "no output called \"later\""),
    ] {
        let refusal = connect(&host, from, output, to, input).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
    assert_eq!(wires(&host), ["add.result > multiply.a"]);
}

#[test]
fn a_value_takes_one_wire_and_flow_takes_many() {
    let (host, graph, _sandbox) = with_graph();
    let [start, tick, delay, sum] =
        ["on_start", "on_tick", "delay", "add"].map(|kind| node(&host, graph, kind, [0.0; 2], &[]));
    for (from, output, input) in [
        (start, "then", "in"),
        (tick, "then", "in"),
        (tick, "then", "in"),
        (sum, "result", "seconds"),
        (tick, "seconds", "seconds"),
    ] {
        connect(&host, from, output, delay, input).unwrap();
    }
    assert_eq!(
        wires(&host),
        ["on_start.then > delay.in", "on_tick.seconds > delay.seconds", "on_tick.then > delay.in"]
    );
    run(&host, "edit.undo", &[]).unwrap();
    assert_eq!(wires(&host)[0], "add.result > delay.seconds");
}

#[test]
fn a_subgraph_is_wired_as_its_nodes_were_and_undoes_as_one_step() {
    let (host, graph, _sandbox) = with_graph();
    let [tick, first, second, once] =
        ["on_tick", "delay", "delay", "once"].map(|kind| node(&host, graph, kind, [0.0; 2], &[]));
    for (from, output, to, input) in [
        (tick, "then", first, "in"),
        (tick, "seconds", first, "seconds"),
        (tick, "seconds", second, "seconds"),
        (first, "then", second, "in"),
        (second, "then", once, "in"),
    ] {
        connect(&host, from, output, to, input).unwrap();
    }
    let before = wires(&host);
    host.select(&[first, second]);
    run(&host, "logic.make_subgraph", &[("name", "Wait twice".into())]).unwrap();
    let after = [
        "call.then > once.in",
        "delay.then > delay.in",
        "delay.then > output.in",
        "input.out > delay.in",
        "input.out > delay.seconds",
        "input.out > delay.seconds",
        "on_tick.seconds > call.seconds",
        "on_tick.then > call.in",
    ];
    assert_eq!((wires(&host), problems(&host)), (after.map(String::from).into(), vec![]));
    assert_eq!(get::<Text>(&host, parent(&host, first).unwrap(), "name"), "Wait twice");
    run(&host, "edit.undo", &[]).unwrap();
    assert_eq!((wires(&host), all(&host, "subgraph")), (before, vec![]));
}

#[test]
fn tidying_runs_flow_left_to_right_and_level_and_keeps_a_comment_round_its_nodes() {
    let (host, graph, _sandbox) = with_graph();
    let placed = [("on_start", 900.0), ("branch", 300.0), ("delay", 0.0), ("once", 0.0), ("add", 600.0)];
    let nodes @ [start, branch, delay, once, sum] = placed.map(|(kind, x)| node(&host, graph, kind, [x, x], &[]));
    for (from, output, to, input) in [
        (start, "then", branch, "in"),
        (branch, "yes", delay, "in"),
        (branch, "no", once, "in"),
        (sum, "result", delay, "seconds"),
        (delay, "then", branch, "in"),
    ] {
        connect(&host, from, output, to, input).unwrap();
    }
    host.select(&[start]);
    run(&host, "logic.add_comment", &[("name", "Begin".into())]).unwrap();
    run(&host, "logic.tidy", &[]).unwrap();
    let at = |id| get::<DVec2>(&host, id, "at");
    assert!(at(start).x < at(branch).x && at(branch).x < at(delay).x);
    assert_eq!([at(start).y, at(branch).y], [at(delay).y; 2]);
    assert!(at(once).x == at(delay).x && at(once).y > at(delay).y + 78.0);
    assert!(at(sum).x == at(branch).x && at(sum).y > at(branch).y + 78.0);
    assert_eq!(at(all(&host, "comment")[0]), at(start) - DVec2::new(24.0, 48.0));
    let tidied = nodes.map(at);
    run(&host, "logic.tidy", &[]).unwrap();
    assert_eq!(nodes.map(at), tidied);
}

#[test]
fn the_check_names_each_way_that_a_graph_breaks_and_its_fix_removes_only_broken_wires() {
    let (host, graph, _sandbox) = with_graph();
    let [gate, lamp] = ["Gate", "Lamp"].map(|name| host.create("core.mesh", None, &[("name", name.into())]).unwrap());
    let [start, delay, once, sum, product] =
        ["on_start", "delay", "once", "add", "multiply"].map(|kind| node(&host, graph, kind, [0.0; 2], &[]));
    node(&host, graph, "door", [0.0; 2], &[("object", gate.into())]);
    let set = node(&host, graph, "set_property", [0.0; 2], &[("object", lamp.into()), ("property", "scale".into())]);
    [delay, once].into_iter().for_each(|to| connect(&host, start, "then", to, "in").unwrap());
    connect(&host, sum, "result", product, "a").unwrap();
    assert_eq!(problems(&host), [""; 0]);

    for (from, output, to, input) in
        [(product, "result", sum, "b"), (start, "then", delay, "seconds"), (start, "soon", delay, "in")]
    {
        let ends = [("from", from.into()), ("from_pin", output.into()), ("to", to.into()), ("to_pin", input.into())];
        host.create("logic.wire", Some(graph), &ends).unwrap();
    }
    host.set(&[set], "property", Some("glow".into()), Space::Local).unwrap();
    // As a merge might, since the editor's own Delete takes a node's wires too.
    host.edit(|document| document.delete(&[once, gate])).unwrap();
    host.create("logic.delay", None, &[]).unwrap();
    let subgraph = host.create("logic.subgraph", None, &[]).unwrap();
    node(&host, subgraph, "call", [0.0; 2], &[("subgraph", subgraph.into())]);
    let found = problems(&host).join("\n");
    for expected in [
        "no longer in the graph",
        "depends on itself",
        "Seconds needs a value",
        "no output called \"soon\"",
        "Door in Logic: Object refers to an object that is gone",
        "Lamp has no property called \"glow\"",
        "outside any graph",
        "cannot call itself",
    ] {
        assert!(found.contains(expected), "no {expected:?} in {found}");
    }
    run(&host, "logic.remove_broken_wires", &[("graph", graph.into())]).unwrap();
    assert_eq!(wires(&host), ["add.result > multiply.a", "on_start.then > delay.in"]);
}

#[test]
fn a_script_builds_a_graph_that_every_format_keeps_and_hears_of_its_mistakes() {
    let sandbox = Sandbox::default();
    let mut rpc = sandbox.rpc();
    let mut ids = Vec::new();
    rpc.call("command", json!({"id": "logic.add_graph"}));
    for kind in ["logic.on_start", "logic.delay"] {
        rpc.call("command", json!({"id": "logic.add_node", "arguments": {"type": kind, "at": [16, 40]}}));
        ids.push(rpc.call("selection", json!({}))[0].clone());
    }
    rpc.call(
        "command",
        json!({"id": "logic.connect", "arguments": {"from": ids[0], "from_pin": "then", "to": ids[1], "to_pin": "in"}}),
    );
    rpc.call("command", json!({"id": "logic.add_variable", "arguments": {"name": "score", "value": 3}}));
    for (id, arguments, cause) in [
        ("logic.add_node", json!({"type": "core.mesh"}), "no plugin gives the node"),
        ("logic.add_node", json!({"type": "logic.delay", "at": "here"}), "`at` must be two numbers"),
        ("logic.connect", json!({"from": ids[0]}), "`from_pin` is missing"),
        ("logic.link", json!({"source": ids[0], "event": "logic.add"}), "logic.on_use (then)"),
    ] {
        let refusal = rpc.refusal("command", json!({"id": id, "arguments": arguments}));
        assert!(refusal.contains(cause), "{refusal}");
    }
    for name in ["level.mq.json", "level.mq.xml", "level.mqb"] {
        rpc.call("save", json!({"path": sandbox.path(name)}));
        let host = sandbox.host();
        host.open(&sandbox.path(name)).unwrap();
        assert_eq!(wires(&host), ["on_start.then > delay.in"]);
        assert_eq!(get::<DVec2>(&host, all(&host, "delay")[0], "at"), DVec2::new(16.0, 40.0));
        assert_eq!(host.get(all(&host, "variable")[0], "value", Space::Local).unwrap(), Some(Value::Int(3)));
    }
}

#[test]
fn two_peoples_wires_merge_and_the_check_finds_those_that_feed_one_value() {
    let (host, graph, sandbox) = with_graph();
    let [delay, sum, product] = ["delay", "add", "multiply"].map(|kind| node(&host, graph, kind, [0.0; 2], &[]));
    host.save(Some(&sandbox.path("base.mq.json")), Overwrite::Never).unwrap();
    for (name, source) in [("ours.mq.json", sum), ("theirs.mq.json", product)] {
        let host = sandbox.host();
        host.open(&sandbox.path("base.mq.json")).unwrap();
        connect(&host, source, "result", delay, "seconds").unwrap();
        host.save(Some(&sandbox.path(name)), Overwrite::Never).unwrap();
    }
    sandbox.run(["merge", "base.mq.json", "ours.mq.json", "theirs.mq.json"]).exits(0);
    host.open(&sandbox.path("ours.mq.json")).unwrap();
    assert_eq!(wires(&host), ["add.result > delay.seconds", "multiply.result > delay.seconds"]);
    assert_eq!(problems(&host), ["Wire in Logic: Seconds takes one wire, and has another"]);
}
