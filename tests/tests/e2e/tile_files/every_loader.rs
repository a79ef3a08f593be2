//! What holds of a map whichever tool wrote it.

use image::RgbaImage;
use maquette_model::glam::DVec2;
use maquette_model::{Text, Value};
use maquette_tiles::{Content, Source, schema};
use serde_json::json;

use super::ponds::{self, CELLS, COLOURS, NAMES};
use super::*;

/// The cells after one step of the animation, which LDtk cannot hold.
fn stepped(name: &str) -> [u32; 6] {
    CELLS.map(|tile| if tile == 2 && name != "pond.ldtk" { 3 } else { tile })
}

/// The tile whose colour is in each cell of the box that the tiles fill.
fn seen(picture: &RgbaImage) -> Vec<u32> {
    let tile =
        |x, y| COLOURS.iter().position(|colour| picture[(x, y)].0.iter().zip(colour).all(|(a, b)| a.abs_diff(*b) < 4));
    let places = picture.enumerate_pixels().filter(|&(x, y, _)| tile(x, y).is_some()).map(|(x, y, _)| [x, y, x, y]);
    let [left, top, right, bottom] = places
        .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
        .expect("tiles are drawn");
    let at = |cell: u32| {
        tile(left + (right - left) * (cell % 3 * 4 + 1) / 12, top + (bottom - top) * (cell / 3 * 4 + 3) / 8)
    };
    (0..6).map(|cell| at(cell).map_or(u32::MAX, |tile| tile as u32)).collect()
}

#[test]
fn each_pond_has_the_same_cells_guard_and_animation() {
    let sandbox = ponds::sandbox();
    for name in NAMES {
        let map = map(&sandbox, name);
        assert_eq!((map.grid.size.to_array(), map.grid.tile_size.to_array()), ([3, 2], [16, 16]), "{name}");
        assert_eq!(object(&map, "Guard").position, DVec2::splat(16.0), "{name}");
        let (tileset, ground) = (&map.tilesets[0], cells(layer(&map, "Ground")).expect("it has cells"));
        let shown = |time| {
            Vec::from_iter(ground.iter().filter_map(|(_, cell)| tileset.index_of(tileset.shown(cell.tile(), time))))
        };
        assert_eq!([shown(0.09), shown(0.11), shown(0.21)], [CELLS, stepped(name), CELLS], "{name}");
    }
}

#[test]
fn each_pond_is_drawn_and_animates_after_being_saved_in_another_folder() {
    let sandbox = ponds::sandbox();
    sandbox.write("levels/.keep", "");
    for name in NAMES {
        assert_eq!(convert(&sandbox, name, "levels/pond.mqb"), "");
        let run = sandbox.run(["render", "levels/pond.mqb", "seen.png", "--size", "96x64", "--time", "0.15"]).exits(0);
        let picture = image::open(sandbox.path("seen.png")).expect("it was drawn").into_rgba8();
        assert_eq!((seen(&picture), run.stderr), (stepped(name).to_vec(), String::new()), "{name}");
    }
}

#[test]
fn each_pond_opens_untitled_and_takes_a_stroke_as_one_undo_step() {
    let sandbox = ponds::sandbox();
    let host = sandbox.host();
    for name in NAMES {
        host.open(&sandbox.path(name)).expect("it opens");
        assert_eq!(host.path(), None, "{name}");
        let ground = host.document().world().all(schema::TILE_LAYER)[0];
        let tiles = || Vec::from_iter(host.document().world().cells(ground).iter().map(|(_, cell)| cell.tile().0));
        let stroke = json!({ "layer": ground.to_string(), "cells": [[0, 0], [2, 0]], "tile": [3, 0] });
        host.run_command("painting.stroke", maquette_host::plain_json::from_json(&stroke).ok()).expect("it paints");
        assert_eq!(tiles(), [3, 3, 3, 1, 2, 2], "{name}");
        host.run_command("edit.undo", None).expect("there is a step");
        assert_eq!(tiles(), CELLS, "{name}");
    }
}

#[test]
fn each_pond_is_written_as_a_tmx_that_tiled_draws_and_that_still_animates() {
    let sandbox = ponds::sandbox();
    sandbox.write("out/.keep", "");
    for name in NAMES {
        assert_eq!(convert(&sandbox, name, "out/pond.tmx"), "", "{name}");
        run_tiled(&sandbox, "tmxrasterizer", &["--show-layer", "Ground", "out/pond.tmx", "drawn.png"]);
        assert_eq!(seen(&image::open(sandbox.path("drawn.png")).expect("it was drawn").into_rgba8()), CELLS, "{name}");
        let (before, after) = (map(&sandbox, name), map(&sandbox, "out/pond.tmx"));
        let water = maquette_tiles::TileId(2);
        assert_eq!(after.tilesets[0].frames_of(water), before.tilesets[0].frames_of(water), "{name}");
        let as_in_tiled = |(name, value): (&Text, &Value)| match value {
            Value::Vec2(pair) => (name.clone(), Value::map([("x", pair.x.into()), ("y", pair.y.into())])),
            other => (name.clone(), other.clone()),
        };
        let expected = object(&before, "Guard").about.properties.iter().map(as_in_tiled).collect();
        assert_eq!(object(&after, "Guard").about.properties, expected, "{name}");
        let kinds =
            |map: &Map| Vec::from_iter(map.all_layers().map(|layer| std::mem::discriminant::<Content>(&layer.content)));
        assert_eq!(kinds(&after), kinds(&before), "{name}");
    }
}

#[test]
fn each_pond_opens_with_a_warning_when_its_pictures_are_missing() {
    let sandbox = ponds::sandbox();
    sandbox.write("pond.rmp", ponds::sphere_map("gone.rts", CELLS));
    for name in ["pond.png", "pond.vsp", "ika.vsp"] {
        std::fs::remove_file(sandbox.path(name)).expect("it was there");
    }
    for (name, missing) in
        NAMES.into_iter().zip(["pond.png", "pond.png", "pond.png", "POND.VSP", "gone.rts", "ika.vsp"])
    {
        let info = sandbox.run(["info", "--json", name]).exits(0).json();
        assert_eq!(info["tile_layers"], json!([{ "name": "Ground", "cells": 6 }]), "{name}");
        assert!(info["triangles"].as_u64() >= Some(12), "{name} has placeholders: {info}");
        assert_says(&info["warnings"].to_string(), &[missing]);
    }
}

#[test]
fn each_reader_keeps_a_tile_that_is_out_of_range_and_warns_of_it_once() {
    let (sandbox, stray) = (ponds::sandbox(), [0, 1, 2, 1, 2, 77]);
    let (mut tmj, mut ldtk) = (ponds::tmj(), ponds::ldtk());
    tmj["layers"][0]["data"][5] = 78.into();
    ldtk["levels"][0]["layerInstances"][1]["gridTiles"][5]["src"] = json!([16, 19 * 16]);
    let files: [Vec<u8>; 6] = [
        ponds::tmx(r#"<data encoding="csv">1,2,3,2,3,78</data>"#).into(),
        tmj.to_string().into(),
        ldtk.to_string().into(),
        ponds::verge_map("1", &[("Ground", 0, stray)]),
        ponds::sphere_map("", stray),
        ponds::ika_map("1.1", &stray).into(),
    ];
    for (name, bytes) in NAMES.into_iter().zip(files) {
        sandbox.write(name, bytes);
        let imported = import(&sandbox, name);
        assert_eq!(number_at(&imported.maps[0], "Ground", 2, 1), Some(77), "{name}");
        assert_says(&imported.warnings.concat(), &["layer \"Ground\": the cell at [2, 1] holds", "out of range"]);
        let [checked, summary] = [["check", name], ["info", name]].map(|command| sandbox.run(command));
        assert_eq!([checked.stdout, summary.stderr].map(|said| said.matches("out of range").count()), [1, 1], "{name}");
    }
}

#[test]
fn the_plugin_passes_validation() {
    let library = maquette_tests::library("maquette-plugin-tile-files");
    Sandbox::default().run(["plugin".as_ref(), "validate".as_ref(), library.as_os_str()]).exits(0);
}

#[test]
fn a_text_file_reads_the_same_however_an_editor_has_saved_it() {
    let sandbox = ponds::sandbox();
    let pretty = |value| serde_json::to_string_pretty(&value).expect("it is JSON");
    let texts = [
        ("a.tmx", ponds::tmx("<data encoding='csv'>\n1,2,3,\n2,3,3\n</data>")),
        ("a.tmj", pretty(ponds::tmj())),
        ("a.ldtk", pretty(ponds::ldtk())),
        ("a.ika-map", ponds::ika_map("1.1", &CELLS)),
    ];
    for (name, text) in texts {
        sandbox.write(name, &text);
        let (plain, windows) = (map(&sandbox, name), format!("\u{feff}{}", text.replace('\n', "\r\n")));
        let wide = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for saved in [wide, windows.into_bytes(), format!("{text}\n\n").into_bytes()] {
            sandbox.write(name, saved);
            assert_eq!(map(&sandbox, name), plain, "{name}");
        }
    }
}
