//! A small level to play: a floor, and a player who faces -Z from the origin.

use maquette_tests::{Rpc, Sandbox};
use serde_json::{Value as Json, json};

pub struct Level {
    pub editor: Rpc,
    pub player: String,
    pub graph: String,
}

impl Level {
    pub fn new(sandbox: &Sandbox) -> Self {
        let mut editor = sandbox.rpc();
        editor.save_as("level.mq.json");
        let (player, graph) =
            (editor.create("physics.player", "Player", json!({})), editor.create("logic.graph", "Logic", json!({})));
        let mut level = Self { editor, player, graph };
        level.block("Floor", [0.0, -0.5, 0.0], [40.0, 1.0, 40.0]);
        level
    }

    pub fn block(&mut self, name: &str, position: [f64; 3], scale: [f64; 3]) -> String {
        self.editor.create("core.mesh", name, json!({ "mesh": "builtin:cube", "position": position, "scale": scale }))
    }

    pub fn ball(&mut self, position: [f64; 3], mass: f64) -> String {
        let properties = json!({
            "mesh": "builtin:sphere", "position": position, "physics.body/mass": mass, "physics.collider/shape": "sphere",
        });
        self.editor.create("core.mesh", "Ball", properties)
    }

    pub fn volume(&mut self, position: [f64; 3]) -> String {
        self.editor.create("core.volume", "Zone", json!({ "position": position, "size": [2, 2, 2] }))
    }

    /// A node in `self.graph`.
    pub fn node(&mut self, kind: &str, properties: Json) -> String {
        let node = json!({ "type": format!("logic.{kind}"), "parent": self.graph, "properties": properties });
        self.editor.call("create", node).as_str().unwrap().into()
    }

    pub fn wire(&mut self, from: &str, from_pin: &str, to: &str, to_pin: &str) -> String {
        self.node("wire", json!({ "from": from, "from_pin": from_pin, "to": to, "to_pin": to_pin }))
    }

    pub fn run(&mut self, command: &str) {
        self.editor.command(command, json!({}));
    }

    pub fn wait(&mut self, seconds: f64) {
        self.editor.command("play.step", json!({ "ticks": (seconds * 60.0).round() as i64 }));
    }

    pub fn hold(&mut self, key: &str, seconds: f64) {
        self.editor.command("play.key", json!({ "key": key }));
        self.wait(seconds);
        self.editor.command("play.key", json!({ "key": key, "down": false }));
        self.wait(0.05);
    }

    pub fn place(&mut self, id: &str) -> [f64; 3] {
        serde_json::from_value(self.editor.call("get", json!({ "id": id, "property": "position", "space": "world" })))
            .unwrap()
    }

    pub fn feet(&mut self) -> [f64; 3] {
        self.place(&self.player.clone())
    }
}

#[track_caller]
pub fn assert_near(found: [f64; 3], expected: [f64; 3], within: f64) {
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= within), "{found:?} is not near {expected:?}");
}
