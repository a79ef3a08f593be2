//! Packs of nodes, from real plugin libraries, run by the real program.

use maquette_tests::{Rpc, Sandbox, library, program};
use serde_json::{Value as Json, json};

use crate::authoring::toolchain::{include_folder, make_copy};

/// Builds one graph through JSON-RPC.
struct Graph {
    rpc: Rpc,
    id: String,
}

impl Graph {
    fn new(sandbox: &Sandbox, plugins: &[&str]) -> Self {
        let mut rpc = Rpc::start(sandbox.command(program()).args(plugins).arg("rpc"));
        Self { id: rpc.create("logic.graph", "Logic", json!({})), rpc }
    }

    fn node(&mut self, type_id: &str, properties: Json) -> String {
        let id = self.rpc.call("create", json!({"type": type_id, "parent": self.id, "properties": properties}));
        id.as_str().unwrap().into()
    }

    fn wire(&mut self, from: &str, from_pin: &str, to: &str, to_pin: &str) {
        self.node(
            "logic.wire",
            json!({"from": {"ref": from}, "from_pin": from_pin, "to": {"ref": to}, "to_pin": to_pin}),
        );
    }
}

/// Plays a second, which must go with no problem, and gives the trace.
fn trace(sandbox: &Sandbox, plugins: &[&str], scene: &str, seed: &str) -> String {
    sandbox
        .run([plugins, &["play", scene, "--seconds", "1", "--seed", seed, "--trace", "trace.txt"]].concat())
        .exits(0);
    String::from_utf8(sandbox.read("trace.txt")).unwrap()
}

fn logs(trace: &str) -> Vec<&str> {
    trace.lines().filter_map(|line| line.split_once(r#""log" map("text" ""#)?.1.strip_suffix("\")")).collect()
}

/// A folder with the sample game's plugin.
fn dungeon(sandbox: &Sandbox) -> String {
    let built = library("maquette-sample-dungeon");
    let copy =
        sandbox.write(std::path::Path::new("packs").join(built.file_name().unwrap()), std::fs::read(&built).unwrap());
    copy.parent().unwrap().to_str().unwrap().into()
}

#[test]
fn a_node_is_a_type_of_object_whose_inputs_are_checked_properties() {
    let sandbox = Sandbox::default();
    let mut graph = Graph::new(&sandbox, &[]);
    let door = graph.node("logic.door", json!({"seconds": 2.5}));
    let values = ["seconds", "slide", "breakpoint", "open"].map(|name| graph.rpc.get(&door, name));
    assert_eq!(values, [json!(2.5), json!([0.0, 3.0, 0.0]), json!(false), Json::Null]);
    let refusal = graph.rpc.refusal("set", json!({"ids": [door], "property": "seconds", "value": "soon"}));
    assert!(refusal.contains("seconds"), "{refusal}");
}

#[test]
fn a_rust_plugins_node_and_actor_give_the_same_trace_from_every_format() {
    let sandbox = Sandbox::default();
    let plugins = &["--plugin-dir", &dungeon(&sandbox)];
    let mut graph = Graph::new(&sandbox, plugins);
    let torch = graph.rpc.create("dungeon.torch", "Torch", json!({}));
    let (timer, dice) = (graph.node("logic.timer", json!({"seconds": 0.1})), graph.node("dungeon.dice", json!({})));
    let (log, send) = (graph.node("logic.log", json!({})), graph.node("logic.send", json!({"message": "douse"})));
    graph.wire(&timer, "then", &dice, "roll");
    graph.wire(&dice, "then", &log, "in");
    graph.wire(&dice, "total", &log, "text");
    graph.wire(&log, "then", &send, "in");
    let files = ["a.mq.json", "a.mq.xml", "a.mqb"];
    files.into_iter().for_each(|file| graph.rpc.save_as(file));

    let [first, others @ ..] = files.map(|file| trace(&sandbox, plugins, file, "1"));
    assert_eq!(others, [first.clone(), first.clone()]);
    let rolls = logs(&first);
    assert!(
        rolls.len() == 10 && rolls.iter().all(|roll| (2..=12).contains(&roll.parse::<i32>().unwrap())),
        "{rolls:?}"
    );
    assert_ne!(logs(&trace(&sandbox, plugins, files[0], "2")), rolls);
    assert!(first.contains(&format!("6 set {torch} \"lit\" false")), "{first}");

    let without = sandbox.run(["play", files[0], "--seconds", "1", "--without-plugin", "dungeon"]).exits(1);
    assert!(without.stderr.contains("no pack gives the node type dungeon.dice"), "{}", without.stderr);
}

#[test]
fn a_c_plugins_node_keeps_its_own_data() {
    let sandbox = Sandbox::default();
    let folder = make_copy(&sandbox, "samples/c-plugin", &include_folder());
    let plugins = &["--plugin-dir", folder.to_str().unwrap()];
    let mut graph = Graph::new(&sandbox, plugins);
    let tower = graph.rpc.create("patrol.waypoint", "Tower", json!({}));
    let gate = graph.rpc.create("patrol.waypoint", "Gate", json!({"next": {"ref": tower}}));
    let (timer, next) = (
        graph.node("logic.timer", json!({"seconds": 0.25})),
        graph.node("patrol.next_waypoint", json!({"first": {"ref": gate}})),
    );
    let name = graph.node("logic.get_property", json!({"property": "name"}));
    let (log, done) = (graph.node("logic.log", json!({})), graph.node("logic.log", json!({"text": "Done"})));
    graph.wire(&timer, "then", &next, "advance");
    graph.wire(&next, "waypoint", &name, "object");
    graph.wire(&name, "value", &log, "text");
    graph.wire(&next, "then", &log, "in");
    graph.wire(&next, "finished", &done, "in");
    graph.rpc.save_as("a.mq.json");
    assert_eq!(logs(&trace(&sandbox, plugins, "a.mq.json", "0")), ["Gate", "Tower", "Done", "Gate"]);
}

#[test]
fn the_stock_pack_passes_validation_and_leaves_with_its_plugin() {
    let sandbox = Sandbox::default();
    sandbox.run(["plugin", "validate", library("maquette-plugin-nodes").to_str().unwrap()]).exits(0);
    assert!(sandbox.host().node_catalogue().get("logic.door").is_some());
    let mut rpc = Rpc::start(sandbox.command(program()).args(["--without-plugin", "core.nodes", "rpc"]));
    assert!(rpc.refusal("create", json!({"type": "logic.door"})).contains("logic.door"));
}
