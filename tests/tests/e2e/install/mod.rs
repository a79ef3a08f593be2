//! The program away from its checkout: alone, in the release archive, and on a machine that lacks something.

mod alone;
#[cfg(target_os = "linux")]
mod archive;
#[cfg(target_os = "linux")]
mod desktop;
mod help;
mod outputs;

use std::path::Path;
use std::process::Command;

use maquette_tests::{Rpc, Run, Sandbox};
use serde_json::{Value as Json, json};

/// A command for someone whose home folder is empty.
fn as_a_stranger(sandbox: &Sandbox, program: &Path) -> Command {
    let mut command = sandbox.command(program);
    std::fs::create_dir_all(sandbox.home()).unwrap();
    command.env_clear().env("HOME", sandbox.home());
    command
}

fn plugins(command: &mut Command) -> Vec<Json> {
    let run = Run::of(command.args(["plugin", "list", "--json"])).exits(0);
    assert_eq!(run.stderr, "");
    run.json().as_array().unwrap().clone()
}

/// Opens a copy of the harbour, adds an object of the C sample's, saves, and finds it there on opening again.
fn edits_the_harbour_with_the_c_plugin(sandbox: &Sandbox, program: &Path, project: &str, plugin: &Path) {
    let start = || {
        let mut editor = Rpc::start(as_a_stranger(sandbox, program).arg("rpc").arg("--plugin-dir").arg(plugin));
        editor.open(&format!("{project}/scenes/main.mq.json"));
        editor
    };
    let mut editor = start();
    let count = editor.objects().len();
    let post = editor.create("patrol.waypoint", "Post", json!({ "position": [1, 2, 3] }));
    editor.ask("save");
    let mut again = start();
    assert!(count > 100 && again.objects().len() == count + 1);
    assert_eq!(again.get(&post, "position"), json!([1.0, 2.0, 3.0]));
    assert_eq!(editor.stderr() + &again.stderr(), "");
}
