//! Random runs of the editor's commands, which must all undo, redo, recover and save.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use maquette_document::Document;
use maquette_host::{Host, Options, Overwrite};
use maquette_model::glam::DVec3;
use maquette_model::{Id, Record, Space, Value};
use maquette_tests::Sandbox;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::room::{PREFAB, room};

/// These leave the scene or change the editor itself.
const LEFT_OUT: [&str; 9] =
    ["file.", "plugin.", "project.", "game.", "resources.", "prefab.edit", "play.", "create.logic.", "template."];
/// These meet each other in the most ways, so they come up most.
const FAVOURITES: [&str; 21] = [
    "prefab.make",
    "prefab.make",
    "prefab.apply",
    "prefab.revert",
    "prefab.unpack",
    "edit.undo",
    "edit.redo",
    "edit.duplicate",
    "edit.delete",
    "edit.cut",
    "edit.copy",
    "edit.paste",
    "edit.repeat",
    "arrange.group",
    "arrange.ungroup",
    "layers.new",
    "file.reload",
    "play.start",
    "play.step",
    "play.keep",
    "play.stop",
];
const MATERIAL: &str = "materials/brass.material.mq.json";

/// What to do, a choice within that, and two objects.
type Move = (usize, usize, [usize; 2]);

fn make_move(host: &Host, (kind, choice, picks): Move) -> maquette_host::Result {
    let all: Vec<Id> = host.document().world().descendants(None).map(|record| record.id).collect();
    let picked: Vec<Id> = picks.iter().filter_map(|pick| all.get(pick % all.len().max(1)).copied()).collect();
    let [one, other] = picked[..] else { return host.run_command("shape.cube", None) };
    host.select(&picked[..1 + choice % 2]);
    let place = Value::from(DVec3::new(choice as f64 % 5.0, 1.0, 2.0));
    let run = |id: &str, arguments: &[(&str, Value)]| host.run_command(id, Some(Value::map(arguments.to_vec())));
    let find = |path: &str| {
        let moved = format!("moved/{}", path.rsplit('/').next().unwrap());
        Value::asset(if host.folder().join(&moved).exists() { &moved } else { path })
    };
    match kind {
        0 | 1 => host.set(&[one], "position", Some(place), Space::World),
        2 => host.set(&[one], "friend", Some(other.into()), Space::Local),
        3 => host.set(&[one], "instance_of", Some(find(PREFAB)), Space::Local),
        4 => host.reparent(&[one], Some(other), None),
        5 => run("blockout.add", &[("from", DVec3::ZERO.into()), ("to", place)]),
        6 => run("material.apply", &[("asset", find(MATERIAL))]),
        7 => run("material.set", &[("asset", find(MATERIAL)), ("property", "glow".into()), ("value", 2.0.into())]),
        8 => run("asset.move", &[("from", [PREFAB, MATERIAL][choice % 2].into()), ("path", "moved".into())]),
        9 => {
            let nodes = [("event", "logic.on_use".into()), ("action", "logic.door".into())];
            run("logic.when", &[&nodes[..], &[("source", one.into()), ("target", other.into())]].concat())
        }
        10..16 => {
            let mut commands = host.commands();
            commands.retain(|command| !LEFT_OUT.iter().any(|start| command.id.starts_with(start)));
            run(&commands[choice % commands.len()].id, &[])
        }
        _ => run(FAVOURITES[choice / 2 % FAVOURITES.len()], &[]),
    }
}

/// Parts included.
fn objects(host: &Host) -> Vec<Record> {
    host.document().world().descendants(None).cloned().collect()
}

#[track_caller]
fn assert_holds(host: &Host, wanted: &[Record], when: &str) {
    let found = objects(host);
    found.iter().zip(wanted).for_each(|(found, wanted)| assert_eq!(found, wanted, "{when}"));
    assert_eq!(found.len(), wanted.len(), "{when}");
}

fn files(folder: &Path) -> BTreeMap<PathBuf, String> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| match path.is_dir() {
        true => files(&path),
        false => [(path.clone(), std::fs::read_to_string(path).unwrap())].into(),
    };
    paths.flat_map(read).collect()
}

fn wander(moves: &[Move]) {
    let sandbox = Sandbox::default();
    room(&sandbox).0.command("material.new", serde_json::json!({ "name": "brass" }));
    let (first_files, scene) = (files(&sandbox.path("")), sandbox.path("room.mq.json"));
    let start = || Host::new(&Options { safeguards: true, ..sandbox.options() }).unwrap();
    let running = |host: &Host| host.plugins().iter().filter(|plugin| plugin.is_running()).count();
    let host = start();
    host.open(&scene).unwrap();
    let (plugins, first) = (running(&host), objects(&host));
    for &one in moves {
        // Many are refused, which is as it should be.
        let refusal = make_move(&host, one).err().map(|error| error.to_string()).unwrap_or_default();
        host.tick().unwrap();
        drop(host.stage());
        assert!(running(&host) == plugins && !refusal.contains("rolled back"), "{one:?} panicked: {refusal}");
    }
    host.stop_play().unwrap();
    let (last, steps) = (objects(&host), host.document().step_counts().0);

    while host.edit(Document::undo) {}
    host.save(None, Overwrite::Never).unwrap();
    assert_holds(&host, &first, "after undoing everything");
    assert_eq!(files(&sandbox.path("")), first_files, "after undoing everything");
    (0..steps).for_each(|_| assert!(host.edit(Document::redo)));
    assert_holds(&host, &last, "after redoing everything");

    host.tick().unwrap();
    drop(host);
    let host = start();
    let left_behind = host.recoverable_for(Some(&scene)).unwrap();
    left_behind.map_or_else(|| host.open(&scene), |orphan| host.recover(&orphan)).unwrap();
    assert_holds(&host, &last, "after recovery");
    host.save(None, Overwrite::Never).unwrap();
    host.open(&scene).unwrap();
    assert_holds(&host, &last, "after saving and opening");
}

proptest! {
    // `PROPTEST_CASES` asks for a longer search.
    #![proptest_config(Config {
        cases: std::env::var("PROPTEST_CASES").map_or(12, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(5),
        max_shrink_iters: 30,
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_run_of_commands_undoes_redoes_recovers_and_saves(
        moves in prop::collection::vec((0..36_usize, 0..1000_usize, [0..100_usize, 0..100_usize]), 0..120),
    ) {
        wander(&moves);
    }
}
