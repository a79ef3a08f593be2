//! Builds variants of `gadget.c`, and asks a running editor about its plugins.

use std::env::consts::DLL_SUFFIX;
use std::path::PathBuf;

use maquette_tests::{Rpc, Run, Sandbox, program, workspace};
use serde_json::{Value as Json, json};

use crate::window::designer::eventually;

pub const SCENE: &str = "level.mq.json";
pub const EMPTY_SCENE: &str = r#"{"format": "maquette-scene", "version": 1, "objects": []}"#;

/// The bytes of a library. `gadget.c` lists the switches.
pub fn compile(sandbox: &Sandbox, id: &str, switches: &[&str]) -> Vec<u8> {
    let mut cc = sandbox.command("cc");
    cc.args(["-shared", "-fPIC", "-o", "built", "-I"]).arg(workspace().join("plugin-api/abi/include"));
    cc.arg(workspace().join("tests/tests/e2e/lifecycle/gadget.c")).arg(format!("-DID={id:?}"));
    Run::of(cc.args(switches)).exits(0);
    sandbox.read("built")
}

pub fn library_path(sandbox: &Sandbox, name: &str) -> PathBuf {
    sandbox.path(format!("{name}{DLL_SUFFIX}"))
}

/// Puts a library in place all at once, as most linkers do.
pub fn install(sandbox: &Sandbox, name: &str, bytes: &[u8]) {
    let path = library_path(sandbox, name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::rename(sandbox.write("linked", bytes), path).unwrap();
}

/// Builds a plugin into a folder, under its id.
pub fn build(sandbox: &Sandbox, folder: &str, id: &str, switches: &[&str]) {
    install(sandbox, &format!("{folder}/{id}"), &compile(sandbox, id, switches));
}

/// An editor that trusts the folder `plugins`.
pub fn start(sandbox: &Sandbox) -> Rpc {
    Rpc::start(sandbox.command(program()).args(["rpc", "--plugin-dir", "plugins"]))
}

/// An editor with the plain gadget.
pub fn with_gadget() -> (Sandbox, Rpc) {
    let sandbox = Sandbox::default();
    build(&sandbox, "plugins", "gadget", &[]);
    let editor = start(&sandbox);
    (sandbox, editor)
}

/// What `plugins` says of the first with this id, or null.
pub fn plugin(editor: &mut Rpc, id: &str) -> Json {
    editor.ask("plugins").as_array().unwrap().iter().find(|one| one["id"] == id).cloned().unwrap_or_default()
}

pub fn runs(editor: &mut Rpc, id: &str) -> bool {
    plugin(editor, id)["loaded"] == true
}

pub fn trouble(editor: &mut Rpc, id: &str) -> String {
    plugin(editor, id)["error"].as_str().unwrap_or_default().into()
}

/// Runs `plugin.load`, `plugin.unload` or `plugin.reload`.
#[track_caller]
pub fn tell(editor: &mut Rpc, verb: &str, id: &str) {
    editor.command(&format!("plugin.{verb}"), json!({ "id": id }));
}

#[track_caller]
pub fn wait_until(editor: &mut Rpc, mut condition: impl FnMut(&mut Rpc) -> bool) {
    assert!(eventually(|| condition(editor)), "it never happened:\n{}", editor.stderr());
}

/// The starts and stops that gadgets have logged, such as `a started`.
pub fn comings_and_goings(editor: &mut Rpc) -> Vec<String> {
    editor.ask("plugins");
    let log = editor.stderr();
    let lines = log.lines().filter(|line| line.ends_with(": started") || line.ends_with(": stopped"));
    lines.map(|line| line.trim_start_matches("info: ").replace(':', "")).collect()
}
