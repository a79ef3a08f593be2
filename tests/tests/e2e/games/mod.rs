//! Levels in games: the Rust crate, the C library and the three samples.

#[cfg(target_os = "linux")]
mod c_library;
mod header;
mod loading;
mod running;
#[cfg(target_os = "linux")]
mod samples;

use maquette_tests::Sandbox;
use serde_json::{Value as Json, json};

const SOURCE: &str = "level/levels/vault.mq.json";
const RECORDING: &str = "level/recordings/vault.mqr";

/// A sandbox with the samples' project in `level`.
fn with_the_vault() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.copy("samples/games/level", "level");
    sandbox
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

fn path(sandbox: &Sandbox, name: &str) -> String {
    sandbox.path(name).into_os_string().into_string().unwrap()
}

/// The trace of `maquette play`.
#[track_caller]
fn editors_trace(sandbox: &Sandbox, scene: &str, seconds: f64, more: &[&str]) -> String {
    let seconds = seconds.to_string();
    sandbox.run([&["play", scene, "--seconds", &seconds, "--trace", "editor.txt"], more].concat()).exits(0);
    text(sandbox, "editor.txt")
}

#[track_caller]
fn assert_same_trace(game: &str, editor: &str) {
    let difference = game.lines().zip(editor.lines()).find(|(game, editor)| game != editor);
    let lengths = (game.lines().count(), editor.lines().count());
    assert!(game == editor, "the game's and the editor's traces, of {lengths:?} lines, part at {difference:?}");
}

fn scene(objects: Vec<Json>) -> String {
    json!({"format": "maquette-scene", "version": 1, "objects": objects}).to_string()
}

/// A graph, `1-1`, in which On start fires each node's pin in turn. The nodes are `2-0`, `2-1` and so on.
fn at_the_start(nodes: Vec<(&str, Json)>) -> Vec<Json> {
    let mut objects = vec![
        json!({"@id": "1-1", "@type": "logic.graph"}),
        json!({"@id": "1-2", "@type": "logic.on_start", "@parent": "1-1"}),
    ];
    for (at, (pin, mut node)) in nodes.into_iter().enumerate() {
        (node["@id"], node["@parent"], node["at"]) = (json!(format!("2-{at}")), json!("1-1"), json!({"vec2": [0, 0]}));
        objects.push(json!({"@id": format!("3-{at}"), "@type": "logic.wire", "@parent": "1-1", "from": {"ref": "1-2"},
            "from_pin": "then", "to": {"ref": node["@id"]}, "to_pin": pin}));
        objects.push(node);
    }
    objects
}
