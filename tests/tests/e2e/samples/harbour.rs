//! The harbour, the sample level.

use std::path::PathBuf;

use maquette_tests::{Rpc, Sandbox, workspace};
use serde_json::json;

fn project() -> PathBuf {
    workspace().join("samples/harbour")
}

fn walk(editor: &mut Rpc, key: &str, seconds: f64) {
    editor.command("play.key", json!({ "key": key }));
    editor.command("play.step", json!({ "ticks": (seconds * 60.0) as i64 }));
    editor.command("play.key", json!({ "key": key, "down": false }));
}

#[test]
fn it_has_no_problem_and_is_light_to_draw() {
    let sandbox = Sandbox::default();
    sandbox.run(["check".into(), project()]).exits(0);
    let info = sandbox.run(["info".into(), project().join("scenes/main.mq.json"), "--json".into()]).exits(0).json();
    assert_eq!(info["warnings"], json!([]));
    assert!((40_000..80_000).contains(&info["triangles"].as_u64().unwrap()), "{info}");
}

#[test]
fn the_player_can_walk_from_the_jetty_up_both_stairs_and_through_the_gate() {
    let sandbox = Sandbox::default();
    let mut editor = sandbox.rpc();
    editor.open(&project().join("scenes/main.mq.json").to_string_lossy());
    let player = editor.objects().into_iter().find(|one| one["name"] == "Player start").unwrap();
    editor.command("play.start", json!({}));
    for (key, seconds) in [("W", 3.4), ("A", 0.5), ("W", 4.5)] {
        walk(&mut editor, key, seconds);
    }
    let feet: [f64; 3] = serde_json::from_value(editor.get(player["id"].as_str().unwrap(), "position")).unwrap();
    assert!(feet[1] > 6.4 && feet[2] < -13.0, "{feet:?}");
}
