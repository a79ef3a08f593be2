//! Times a tick of play in which 500 characters run, back and strafe, each posed on the stage with a sword in hand.
//!
//! `cargo bench --workspace --bench animation [-- CHARACTERS]`. Drawing them is not timed. It fails if the median
//! tick takes 8 ms.

#![allow(clippy::unwrap_used, reason = "a benchmark's own set-up may panic")]

use std::time::{Duration, Instant};

use maquette_host::{Host, Overwrite, PlayOptions};
use maquette_model::glam::DVec3;
use maquette_model::{Id, Space, Value};
use maquette_skeleton::{BONE, player};
use maquette_tests::Sandbox;

const BUDGET: Duration = Duration::from_millis(8);
const TICKS: usize = 300;
/// How many ticks each character keeps to one way of moving. Each change is a cross-fade.
const SPELL: usize = 40;

fn main() {
    let count = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(500);
    let sandbox = Sandbox::default();
    maquette_figure::files().into_iter().for_each(|(name, bytes)| drop(sandbox.write(name, bytes)));
    let host = sandbox.host();
    host.save(Some(&sandbox.path("crowd.mq.json")), Overwrite::Never).unwrap();
    let crowd: Vec<Id> = (0..count).map(|index| character(&host, index)).collect();
    host.start_play(PlayOptions::default()).unwrap();

    let (mut ticking, mut posing, mut whole) = (Vec::new(), Vec::new(), Vec::new());
    for tick in 0..TICKS {
        for (index, &id) in crowd.iter().enumerate().filter(|(index, _)| (index + tick) % SPELL == 0) {
            let way = [DVec3::NEG_Z, DVec3::X, DVec3::Z, DVec3::NEG_X][(index + tick) / SPELL % 4];
            host.set(&[id], "velocity", Some((way * 4.0).into()), Space::Local).unwrap();
        }
        let before: Vec<_> = crowd.iter().map(|&id| host.stage().bounds_of([id])).collect();
        let began = Instant::now();
        host.tick_play().unwrap();
        let ticked = began.elapsed();
        let stage = host.stage();
        let posed = began.elapsed();
        let moved = crowd.iter().zip(before).filter(|&(&id, before)| stage.bounds_of([id]) != before).count();
        assert!(tick < SPELL || moved * 10 >= count * 9, "only {moved} characters were posed afresh");
        ticking.push(ticked);
        posing.push(posed - ticked);
        whole.push(posed);
    }
    whole.sort();
    let median = whole[TICKS / 2];
    println!("| {count} characters | Median | 95th percentile |\n|---|---:|---:|");
    for (what, mut times) in [("choosing clips, and markers", ticking), ("posing", posing), ("the whole tick", whole)] {
        times.sort();
        println!("| {what} | {:.2?} | {:.2?} |", times[TICKS / 2], times[TICKS * 95 / 100]);
    }
    assert!(median < BUDGET, "a tick took {median:?}");
}

fn character(host: &Host, index: usize) -> Id {
    let position = DVec3::new((index % 25) as f64, 0.0, (index / 25) as f64) * 2.0;
    let body = [("mesh", Value::asset("knight.glb")), ("position", position.into()), ("velocity", DVec3::ZERO.into())];
    let body = host.create("core.mesh", None, &body).unwrap();
    let sword = host.create("core.mesh", Some(body), &[("mesh", Value::asset("sword.glb"))]).unwrap();
    host.set(&[body], player::LOCOMOTION, Some(true.into()), Space::Local).unwrap();
    host.set(&[sword], BONE, Some("hand.R".into()), Space::Local).unwrap();
    body
}
