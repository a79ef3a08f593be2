//! One file of each kind that the first release stores. They open for ever, and a newer one is refused and left alone.

use maquette_model::glam::{DVec3, IVec2};
use maquette_model::{Id, Value, World};
use maquette_skeleton::sheet::{Entry, Sheet};
use maquette_stage::Part;
use maquette_tests::{Sandbox, workspace};
use maquette_tiles::{Cell, Source, TileId};
use serde_json::json;

use super::expect::{mentions, near};
use super::scenes::text;
use crate::prefabs::room::named;
use crate::window::designer::{Designer, LEVEL};

const NEWER: &str = "version 2 of the format, newer than the version 1 read here";
const LEDGER: &str = "out/.maquette-export";

fn project() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.copy("tests/frozen/v1/project", "");
    sandbox
}

/// Gives the file's new text.
#[track_caller]
fn rewrite(sandbox: &Sandbox, path: &str, from: &str, to: &str) -> String {
    let old = text(sandbox, path);
    assert!(old.contains(from), "{path} has no {from}");
    sandbox.write(path, old.replacen(from, to, 1));
    text(sandbox, path)
}

fn id(world: &World, name: &str) -> Id {
    world.descendants(None).find(|record| record.name() == name).expect(name).id
}

#[test]
fn the_project_has_its_prefab_with_overrides_and_its_declared_types() {
    let sandbox = project();
    assert!(!sandbox.run(["check", "."]).exits(0).stderr.contains("warning"));
    let mut editor = sandbox.rpc();
    editor.open(LEVEL);
    assert_eq!(editor.names(), ["lamp", "Post", "Bulb", "Chest", "Hill", "Logic", "Key", "Open", "Wire"]);
    let [lamp, post, bulb, chest] = ["lamp", "Post", "Bulb", "Chest"].map(|name| named(&mut editor, name));
    near(&editor.get(&bulb, "position"), json!([0, 3, 0]));
    editor.delete(&lamp);
    assert!(editor.objects().iter().all(|object| object["id"] != post), "the post is a part of the lamp");
    let values = ["gold", "locked", "trap", "game.health/hit_points"].map(|name| editor.get(&chest, name));
    assert_eq!(values, [json!(40), json!(true), json!("none"), json!(7.0)]);
    mentions(&editor.refusal("set", json!({ "ids": [chest], "property": "gold", "value": 1001 })), &["0 to 1000"]);
}

#[test]
fn the_level_wears_its_material_and_has_its_ground() {
    let sandbox = project();
    let host = sandbox.host();
    host.open(&sandbox.path(LEVEL)).unwrap();
    let [post, hill] = ["Post", "Hill"].map(|name| id(host.document().world(), name));
    for (x, z, height) in [(-8.0, -8.0, 10.33), (8.0, -8.0, 9.519), (8.0, 8.0, 10.979)] {
        let found = host.ask(hill, "height", &[("at", DVec3::new(x, 0.0, z).into())]).unwrap().unwrap();
        assert!((found.to::<f64>().unwrap() - height).abs() < 1e-3, "{found} at {x}, {z}");
    }
    assert_eq!(host.triangles_of(post).len(), 12);
    let stage = host.stage();
    let Part::Model { prop, .. } = &stage.get(post).unwrap().parts[0] else { panic!("a post is a model") };
    let material = &prop.pieces()[0].shape.surface().material;
    assert_eq!((material.metallic, material.roughness), (0.3, 0.4));
}

#[test]
fn the_recording_plays_the_logic() {
    let sandbox = project();
    sandbox.run(["play", LEVEL, "--seconds", "0.5", "--inputs", "press.mqr", "--trace", "trace"]).exits(0);
    let trace = text(&sandbox, "trace");
    assert!(trace.lines().any(|line| line.starts_with("5 set ") && line.ends_with("\"locked\" false")), "{trace}");
}

#[test]
fn the_map_has_its_cells_and_its_tileset() {
    let sandbox = project();
    let host = sandbox.host();
    host.open(&sandbox.path("pond.mq.json")).unwrap();
    let world = host.document().world().clone();
    let (cells, tile) = (world.cells(id(&world, "Ground")), |column, row| TileId::at(column, row).unwrap());
    let [first, gap, last] = [IVec2::ZERO, IVec2::new(2, 0), IVec2::new(2, 1)].map(|at| cells.get(at));
    assert_eq!((first.tile(), gap, last.tile(), last.flags()), (tile(0, 0), Cell::EMPTY, tile(1, 1), Cell::FLIP_X));
    let map = world.map(world.map_of(id(&world, "Ground")).unwrap());
    let tileset = map.tileset(last.slot()).unwrap();
    assert_eq!(tileset.picture(last.tile()).map(|one| (one.image, one.corner)), Some(("sheet.png", [16, 16].into())));
    let frames = Vec::from_iter(tileset.tiles[&tile(1, 0)].frames.iter().map(|one| (one.tile, one.milliseconds)));
    assert_eq!(frames, [(tile(1, 0), 100), (tile(1, 1), 250)]);
    assert_eq!(tileset.terrain_sets[0].marks[&tile(0, 1)], [0, 1, 0, 1, 0, 0, 0, 1]);
}

#[test]
fn the_animation_set_has_every_kind_of_line_and_a_newer_one_is_refused() {
    let file = text(&project(), "hero.anim");
    let sheet = Sheet::parse(file.as_bytes()).unwrap();
    let expected = [
        Entry::Rate(30.0),
        Entry::Timeline("all".into()),
        Entry::Range { name: "walk".into(), first: 0.0, last: 29.0, looping: true },
        Entry::Append("moves.glb".into()),
        Entry::Clip { name: "swing".into(), source: "Swing, high".into(), looping: false },
        Entry::Marker { clip: "swing".into(), name: "hit".into(), time: 0.25 },
        Entry::Direction { clip: "walk".into(), toward: DVec3::NEG_Z },
    ];
    assert_eq!(Vec::from_iter(sheet.entries().map(|(_, entry)| entry.clone())), expected);
    assert_eq!((sheet.faults().count(), sheet.to_string()), (0, file.clone()));
    mentions(&Sheet::parse(file.replace("version,1", "Version; 2").as_bytes()).unwrap_err(), &["line 1", NEWER]);
}

#[test]
fn an_export_knows_the_files_that_the_list_gives_as_its_own() {
    let sandbox = project();
    rewrite(&sandbox, "maquette.toml", "prefabs/lamp.mq.json", "pond.mq.json");
    mentions(&sandbox.run(["export", "."]).exits(0).stdout, &["2 removed"]);
    assert!(sandbox.path("out/pond.mq.json").exists() && !sandbox.path("out/brass.material.mq.json").exists());
}

#[test]
fn a_newer_file_is_refused_by_its_version_whatever_else_it_holds_and_is_left_alone() {
    let play: &[&str] = &["play", LEVEL, "--seconds", "1", "--inputs", "press.mqr"];
    for (path, from, to, command) in [
        ("maquette.toml", "version = 1\n\n[project]", "version = 2\n[project]\nnew = 1", &["export", "."][..]),
        ("types.toml", "version = 1", "new = 1\nversion = 2", &["check", "."]),
        (LEDGER, "\"version\": 1", "\"version\": 2", &["export", "."]),
        ("press.mqr", "recording 1", "recording 2", play),
        ("prefabs/lamp.mq.json", "\"version\": 1", "\"version\": 2", &["check", LEVEL]),
        ("brass.material.mq.json", "\"version\": 1", "\"version\": 2", &["check", LEVEL]),
    ] {
        let sandbox = project();
        let newer = rewrite(&sandbox, path, from, to);
        let run = sandbox.run(command).exits(1);
        mentions(&(run.stdout + &run.stderr), &[path.rsplit('/').next().unwrap(), NEWER]);
        assert_eq!(text(&sandbox, path), newer);
    }
}

/// The project, with the frozen settings at this version. Gives their text too.
fn with_settings(version: u32) -> (Sandbox, String) {
    let (sandbox, frozen) = (project(), std::fs::read_to_string(workspace().join("tests/frozen/v1/settings.json")));
    let settings = frozen.unwrap().replace("\"@version\": 1", &format!("\"@version\": {version}"));
    sandbox.write(sandbox.home().join("settings.json"), &settings);
    (sandbox, settings)
}

#[test]
fn the_settings_give_their_values_and_their_layout() {
    let designer = Designer::launch(with_settings(1).0, Some(LEVEL), &[]);
    assert_eq!(designer.host().setting("view.animate"), Some(Value::Bool(false)));
    assert!(designer.rect("History tab").right() < designer.rect("3D view").left());
    assert!(!designer.sees("Properties tab"));
}

#[test]
fn newer_settings_are_neither_used_nor_changed() {
    let (sandbox, newer) = with_settings(2);
    let host = sandbox.host();
    assert_eq!(host.setting("view.animate"), None);
    host.set_setting("game.volume", Some(&Value::Int(3))).unwrap();
    assert_eq!(host.setting("game.volume"), Some(Value::Int(3)));
    mentions(&format!("{:?}", host.console().take()), &["settings.json", NEWER, "only for this run"]);
    assert_eq!(sandbox.read(sandbox.home().join("settings.json")), newer.as_bytes());
}
