//! Two people's work on one map.

use maquette_tests::Run;
use serde_json::json;

use super::*;

fn ground() -> Map {
    let filled: Vec<_> = (0..4).flat_map(|x| [([x * 32, 0], tile(0, 0)), ([x * 32, 32], tile(0, 0))]).collect();
    map([128, 64], vec![layer("Ground", &filled)])
}

/// Paints a cell of `map.mq.json`, from a new tileset if that is given a name, and saves it as `to`.
fn paint(sandbox: &Sandbox, to: &str, at: [i32; 2], column: u32, new_tileset: Option<&str>) {
    let mut rpc = sandbox.rpc();
    rpc.open("map.mq.json");
    let objects = rpc.objects();
    let id = |name: &str| objects.iter().find(|one| one["name"] == name).unwrap()["id"].as_str().unwrap().to_owned();
    let add = |name| rpc.create(schema::TILESET, name, json!({"image": "sheet.png", "tile_size": [4, 4]}));
    let tileset = new_tileset.map_or(id("Sheet"), add);
    rpc.command(
        "painting.stroke",
        json!({"layer": id("Ground"), "cells": [at], "tileset": tileset, "tile": [column, 1]}),
    );
    rpc.save_as(to);
}

fn merged(sandbox: &Sandbox, file: &str) -> (Map, Cells) {
    let host = sandbox.host();
    host.open(&sandbox.path(file)).unwrap();
    let map = host.document().world().map(records(&ground()).0);
    let Content::Tiles(layer) = map.layers[0].content.clone() else { panic!("the layer has changed its type") };
    (map, layer.cells)
}

#[test]
fn strokes_in_one_chunk_merge_unless_they_are_on_one_cell() {
    // The second pair is in a chunk that the base lacks.
    let sandbox = sandbox_with(&Map { grid: Grid { infinite: true, ..ground().grid }, ..ground() });
    for (ours, theirs) in [([5, 5], [6, 5]), ([-5, 5], [-6, 5]), ([5, 5], [5, 5])] {
        paint(&sandbox, "ours.mq.json", ours, 1, None);
        paint(&sandbox, "theirs.mq.json", theirs, 2, None);
        sandbox.run(["merge", "map.mq.json", "ours.mq.json", "theirs.mq.json"]).exits(i32::from(ours == theirs));
        let cells = merged(&sandbox, "ours.mq.json").1;
        assert_eq!(cells.get(ours.into()), tile(1, 1));
        assert!(ours == theirs || (cells.get(theirs.into()), cells.count()) == (tile(2, 1), 10));
    }
}

#[test]
fn two_people_may_each_add_a_tileset_and_paint_with_it() {
    let sandbox = sandbox_with(&ground());
    paint(&sandbox, "ours.mq.json", [1, 0], 1, Some("Ours"));
    paint(&sandbox, "theirs.mq.json", [2, 0], 2, Some("Theirs"));
    sandbox.run(["merge", "map.mq.json", "ours.mq.json", "theirs.mq.json"]).exits(0);
    let (map, cells) = merged(&sandbox, "ours.mq.json");
    let names = [0, 1, 2].map(|x| map.tileset(cells.get(IVec2::new(x, 0)).slot()).unwrap().about.name.as_str());
    assert_eq!(names, ["Sheet", "Ours", "Theirs"]);
}

#[test]
fn git_alone_merges_strokes_in_different_chunks() {
    let sandbox = sandbox_with(&ground());
    sandbox.run(["convert", "map.mq.json", "base.mq.json"]).exits(0);
    // Far apart, and then in chunks that are next to each other in the file.
    for (ours, theirs) in [([5, 5], [100, 40]), ([5, 5], [5, 40])] {
        paint(&sandbox, "ours.mq.json", ours, 1, None);
        paint(&sandbox, "theirs.mq.json", theirs, 2, None);
        Run::of(sandbox.command("git").args(["merge-file", "ours.mq.json", "base.mq.json", "theirs.mq.json"])).exits(0);
        let cells = merged(&sandbox, "ours.mq.json").1;
        assert_eq!([ours, theirs].map(|at| cells.get(at.into())), [tile(1, 1), tile(2, 1)]);
    }
}
