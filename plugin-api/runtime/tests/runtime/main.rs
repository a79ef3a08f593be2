//! The runtime and the stock nodes, on scenes built in memory.

#![allow(clippy::unwrap_used, reason = "a test's own set-up may panic")]

mod actors;
mod blocks;
mod catalogue;
mod debugging;
mod faults;
mod flow;
mod level;
mod level_tests;
mod replays;
mod structure;
mod values;

use level::Level;
use maquette_model::glam::DVec3;
use maquette_model::{Id, Op, Value};
use maquette_runtime::pack::names;
use maquette_runtime::{Input, Options, Scene};

impl Level {
    fn play(&self) -> Scene {
        self.start(Options::default())
    }

    fn put(&mut self, id: Id, name: &str, value: impl Into<Value>) {
        self.world.apply(Op::Set { id, name: name.into(), value: Some(value.into()) }).unwrap();
    }

    fn variable(&mut self, value: impl Into<Value>) -> Id {
        self.add(names::VARIABLE, Some(self.graph), &[("value", value.into())])
    }

    /// Logs each of some flow outputs by its name.
    fn tell(&mut self, node: Id, pins: &[&str]) {
        pins.iter().for_each(|&pin| _ = self.after(node, pin, "log", with! { text: pin }));
    }

    /// Logs a value when flow leaves an output.
    fn show(&mut self, when: Id, pin: &str, source: Id, output: &str) -> Id {
        let log = self.after(when, pin, "log", &[]);
        self.wire(source, output, log, "text");
        log
    }

    /// Has the key of each verb's name send flow into it.
    fn keys(&mut self, node: Id, verbs: &[&str]) {
        for &verb in verbs {
            let key = self.node("on_key", with! { key: verb });
            self.wire(key, "then", node, verb);
        }
    }
}

/// Runs some ticks, in which nothing may go wrong, and gives what was logged.
#[track_caller]
fn run(scene: &mut Scene, ticks: u32) -> Vec<String> {
    (0..ticks).for_each(|_| scene.tick());
    assert_eq!(scene.take_problems(), []);
    logged(scene)
}

fn logged(scene: &mut Scene) -> Vec<String> {
    let logs = scene.take_effects().into_iter().filter(|effect| effect.name == "log");
    logs.map(|log| log.details.entry("text").unwrap().as_str().unwrap().into()).collect()
}

fn tap(scene: &mut Scene, key: &str) {
    [true, false].into_iter().for_each(|down| scene.input(Input::Key { name: key.into(), down }));
}

/// Taps some keys within one tick.
#[track_caller]
fn press(scene: &mut Scene, keys: &[&str]) -> Vec<String> {
    keys.iter().for_each(|key| tap(scene, key));
    run(scene, 1)
}

#[track_caller]
fn assert_at(scene: &Scene, object: Id, expected: [f64; 3]) {
    let position = scene.world().world_from_local(Some(object)).translation;
    assert!(position.abs_diff_eq(DVec3::from(expected), 1e-6), "{position} is not {expected:?}");
}

const SILENT: [&str; 0] = [];
