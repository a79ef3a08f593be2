//! Writing Tiled's files, judged by Tiled itself.

use maquette_model::Value;
use maquette_tiles::{Cell, Obstruction, TileId};
use serde_json::json;

use super::ponds::{self, CELLS};
use super::*;

fn text(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8_lossy(&sandbox.read(name)).into()
}

fn id_of(rpc: &mut maquette_tests::Rpc, name: &str) -> String {
    let all = rpc.ask("objects");
    let found = all.as_array().into_iter().flatten().find(|object| object["name"] == name);
    found.and_then(|object| object["id"].as_str()).unwrap_or_else(|| panic!("no {name} in {all}")).into()
}

#[test]
fn a_map_that_goes_through_our_format_is_the_same_to_tiled() {
    let sandbox = with_everything();
    sandbox.write("far/away/.keep", "");
    assert_eq!(convert(&sandbox, "everything.tmx", "far/away/a.mq.json"), "");
    assert_eq!(convert(&sandbox, "far/away/a.mq.json", "far/a.tmx"), "");
    assert!(drawn_by_tiled(&sandbox, "far/a.tmx") == drawn_by_tiled(&sandbox, "everything.tmx"));
    assert_same_lines(&resaved_by_tiled(&sandbox, "far/a.tmx"), &resaved_by_tiled(&sandbox, "everything.tmx"), "TMX");
    let kept = [
        r#"<tileset firstgid="1" source="../sets/ground.tsx"/>"#,
        r#"<object id="30" template="../sets/chest.tx" x="16" y="48"/>"#,
        r#"name="key" type="class" propertytype="Key""#,
    ];
    assert_says(&text(&sandbox, "far/a.tmx"), &kept);
}

#[test]
fn our_json_is_the_same_to_tiled_as_its_own() {
    let sandbox = with_everything();
    run_tiled(&sandbox, "tiled", &["--export-map", "json", "everything.tmx", "theirs.json"]);
    convert(&sandbox, "everything.tmx", "ours.json");
    assert_same_lines(&resaved_by_tiled(&sandbox, "ours.json"), &resaved_by_tiled(&sandbox, "theirs.json"), "JSON");
}

#[test]
fn an_infinite_map_is_written_in_every_encoding_and_keeps_the_one_that_it_had() {
    let sandbox = ponds::sandbox();
    let chunks = "<data encoding='csv'><chunk x='-17' y='-1' width='3' height='2'>1,2,3,2,3,2147483651</chunk></data>";
    sandbox.write("a.tmx", ponds::tmx(chunks).replace("<map ", "<map infinite='1' "));
    let (host, original) = (sandbox.host(), map(&sandbox, "a.tmx"));
    let picture = drawn_by_tiled(&sandbox, "a.tmx");
    host.open(&sandbox.path("a.tmx")).expect("it opens");
    for (encoding, name) in
        ["csv", "base64", "zlib", "gzip", "zstd"].into_iter().zip(["b.tmx", "b.tmj"].into_iter().cycle())
    {
        host.export_with(&sandbox.path(name), None, &[("encoding".into(), encoding.into())]).expect("it is written");
        assert_says(&text(&sandbox, name), &[&format!("\"{encoding}\"")]);
        assert_eq!(cells(layer(&map(&sandbox, name), "Ground")), cells(layer(&original, "Ground")), "{encoding}");
        assert!(drawn_by_tiled(&sandbox, name) == picture, "{encoding}");
    }
    convert(&sandbox, "b.tmx", "c.tmx");
    assert_says(&text(&sandbox, "c.tmx"), &["compression=\"zstd\""]);
}

#[test]
fn what_was_edited_here_overrides_its_tileset_and_template_files_without_touching_them() {
    let sandbox = with_everything();
    let mut rpc = sandbox.rpc();
    rpc.open("everything.tmx");
    let [ground, chest, boss] = ["ground", "Chest", "Boss"].map(|name| id_of(&mut rpc, name));
    rpc.set(&chest, "coins", json!(6));
    rpc.call("duplicate", json!({ "ids": [boss] }));
    rpc.command("file.export", json!({ "path": "a.tmx" }));
    assert_eq!(object(&map(&sandbox, "a.tmx"), "Chest").about.properties["coins"], Value::Int(6));
    assert_says(&text(&sandbox, "a.tmx"), &["<object id=\"30\" template=", "<object id=\"40\"", "nextobjectid=\"41\""]);
    rpc.set(&ground, "artist", json!("you"));
    rpc.command("file.export", json!({ "path": "a.tmx" }));
    let written = map(&sandbox, "a.tmx");
    assert_eq!((written.tilesets.len(), &written.tilesets[0].about.properties["artist"]), (2, &"you".into()));
    assert_says(&rpc.stderr(), &["\"sets/ground.tsx\" no longer matches"]);
    for (source, original) in &EVERYTHING[1..] {
        let refusal = rpc.refusal("command", json!({ "id": "file.export", "arguments": { "path": source } }));
        assert_says(&refusal, &["draws from this file"]);
        assert_eq!(text(&sandbox, source), *original);
    }
}

#[test]
fn a_missing_tileset_keeps_its_place_and_its_numbers() {
    let sandbox = with_everything();
    std::fs::remove_file(sandbox.path("sets/ground.tsx")).expect("it was there");
    assert_says(&convert(&sandbox, "everything.tmx", "a.tmx"), &["\"sets/ground.tsx\" is missing"]);
    assert_says(&text(&sandbox, "a.tmx"), &["source=\"sets/ground.tsx\"", "firstgid=\"9\"", "\n0,3758096385,0,8\n"]);
}

#[test]
fn tilesets_and_templates_are_written_as_files_of_their_own() {
    let sandbox = with_everything();
    let original = import(&sandbox, "sets/ground.tsx").tilesets;
    for (tileset, template) in [("sets/a.tsx", "sets/a.tx"), ("sets/a.tsj", "sets/a.tj")] {
        assert_eq!(convert(&sandbox, "sets/ground.tsx", tileset) + &convert(&sandbox, "sets/chest.tx", template), "");
        assert_eq!(import(&sandbox, tileset).tilesets, original, "{tileset}");
        sandbox.write("a.tmx", EVERYTHING[0].1.replace("template=\"sets/chest.tx", &format!("template=\"{template}")));
        assert_same_lines(
            &resaved_by_tiled(&sandbox, "a.tmx"),
            &resaved_by_tiled(&sandbox, "everything.tmx"),
            template,
        );
    }
}

#[test]
fn obstructions_and_zones_are_hidden_tile_layers_that_come_back_as_they_were() {
    let sandbox = ponds::sandbox();
    for (name, layers) in [("pond.map", &["Obstructions", "Zones"][..]), ("pond.ika-map", &["Ground obstructions"])] {
        convert(&sandbox, name, "a.tmx");
        assert_says(&resaved_by_tiled(&sandbox, "a.tmx"), &["visible=\"0\"", "name=\"collidable\""]);
        let (before, after) = (map(&sandbox, name), map(&sandbox, "a.tmx"));
        for name in layers {
            let [after, before] = [&after, &before].map(|map| {
                let shown =
                    |cell: Cell| (map.tileset(cell.slot()).map(|set| &set.about.name), cell.tile(), cell.flags());
                let all = Vec::from_iter(cells(layer(map, name)).unwrap().iter().map(|(at, cell)| (at, shown(cell))));
                let content = &layer(map, name).content;
                (
                    all,
                    std::mem::discriminant(content),
                    if let Content::Zones(_, zones) = content { &zones[..] } else { &[] },
                )
            });
            assert_eq!(after, before, "{name}");
        }
        assert_eq!(after.tilesets.len(), before.tilesets.len());
    }
    let blocked = cells(layer(&map(&sandbox, "a.tmx"), "Ground obstructions")).map(|cells| cells.get(IVec2::new(2, 0)));
    assert_eq!(blocked, Some::<Cell>(Obstruction::Solid.cell()));
}

#[test]
fn a_map_made_here_is_written_and_what_tiled_cannot_hold_is_said() {
    let sandbox = ponds::sandbox();
    let mut rpc = sandbox.rpc();
    let map_id = rpc.create("tiles.map", "Made", json!({ "size": [3, 2] }));
    rpc.command("painting.add_sheet", json!({ "map": map_id, "path": "pond.png", "tile_size": [16, 16] }));
    rpc.command("tiles.add_layer", json!({ "parent": map_id, "properties": { "name": "Painted" } }));
    let (painted, tileset) = (id_of(&mut rpc, "Painted"), id_of(&mut rpc, "pond"));
    rpc.command("painting.stroke", json!({ "layer": painted, "cells": [[0, 1], [2, 1]], "tile": [1, 0] }));
    rpc.set(&painted, "repeat_x", json!(true));
    let strand =
        rpc.create("tiles.strand", "Sparkle", json!({ "first": [1, 0], "last": [3, 0], "playback": "random" }));
    rpc.reparent(&strand, &tileset);
    rpc.create("core.light", "Sun", json!({}));
    rpc.command("file.export", json!({ "path": "made.tmx" }));
    assert_says(&rpc.stderr(), &["core.light", "no random animation", "do not repeat"]);
    let written = map(&sandbox, "made.tmx");
    assert_eq!([number_at(&written, "Painted", 2, 1), number_at(&written, "Painted", 2, 0)], [Some(1), None]);
    assert_eq!(written.tilesets[0].tiles[&TileId(1)].frames.len(), 12);
    assert_eq!(drawn_by_tiled(&sandbox, "made.tmx")[(40, 24)].0, ponds::COLOURS[CELLS[1] as usize]);
}

#[test]
fn a_scene_with_no_map_is_refused_and_nothing_is_written() {
    let sandbox = ponds::sandbox();
    assert_says(&sandbox.run(["convert", "pond.vsp", "a.tmx"]).exits(1).stderr, &["a.tmx", "no tile map"]);
    assert!(!sandbox.path("a.tmx").exists());
}
