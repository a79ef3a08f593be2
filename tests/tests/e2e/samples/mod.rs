//! The Rust samples, the sample project and declared types.

mod boulder_puzzle;
mod declared;
mod dungeon;
mod hand;
mod harbour;
mod panels;
mod textures;
mod uv_mapper;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use maquette_host::{Host, Level, Options};
use maquette_model::{Id, Space, Value};
use maquette_tests::{Sandbox, workspace};

const SCENE: &str = "guardroom.mq.json";
const PROJECT_FILES: [&str; 4] = ["maquette.toml", "types.toml", "textures/stone.png", SCENE];

/// Copies the sample project into the sandbox, and gives its scene.
fn copy_project(sandbox: &Sandbox) -> PathBuf {
    for name in PROJECT_FILES {
        sandbox.write(name, std::fs::read(workspace().join("samples/dungeon").join(name)).unwrap());
    }
    sandbox.path(SCENE)
}

/// A host with an empty scene of the sample project open.
fn empty_scene(sandbox: &Sandbox) -> Host {
    copy_project(sandbox);
    open_empty(sandbox, sandbox.host())
}

/// A host that follows changes on disk.
fn live_host(sandbox: &Sandbox) -> Host {
    Host::new(&Options { live: true, ..sandbox.options() }).unwrap()
}

/// Ticks until `done`. The limit only ends a test that would otherwise hang.
#[track_caller]
fn tick_until(host: &Host, mut done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !done() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened: {:?}", complaints(host));
        std::thread::sleep(Duration::from_millis(10));
        host.tick().unwrap();
    }
}

fn open_empty(sandbox: &Sandbox, host: Host) -> Host {
    host.open(&sandbox.write("empty.mq.json", r#"{"format": "maquette-scene", "version": 1, "objects": []}"#)).unwrap();
    host.tick().unwrap();
    host
}

#[track_caller]
fn get<T: for<'a> TryFrom<&'a Value>>(host: &Host, id: Id, name: &str) -> T {
    host.get(id, name, Space::Local).unwrap().unwrap().to().unwrap()
}

#[track_caller]
fn set(host: &Host, id: Id, name: &str, value: impl Into<Value>) {
    host.set(&[id], name, Some(value.into()), Space::Local).unwrap();
}

fn undo(host: &Host) {
    host.run_command("edit.undo", None).unwrap();
}

/// The warnings and errors since this was last called.
fn complaints(host: &Host) -> Vec<String> {
    let messages = host.console().take().into_iter();
    messages.filter(|message| message.level != Level::Info).map(|message| message.text).collect()
}
