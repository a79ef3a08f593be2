//! Files that the tools themselves wrote, against `expected.json`.

use std::collections::BTreeSet;

use maquette_model::geometry::Image;
use maquette_tests::corpus;
use maquette_tiles::{Source, Tileset, schema};
use serde_json::{Value as Json, json};

use super::*;

/// Each file of a kind, by its absolute path, with what is expected of it.
fn cases(kind: &str) -> Vec<(String, Json)> {
    let bytes = std::fs::read(corpus().join("expected.json")).expect("the corpus has it");
    let all: Json = serde_json::from_slice(&bytes).expect("it is JSON");
    let of_kind = all["files"].as_object().into_iter().flatten().filter(|(_, case)| case["kind"] == kind);
    let cases =
        Vec::from_iter(of_kind.map(|(name, case)| (corpus().join(name).to_string_lossy().into(), case.clone())));
    assert!(!cases.is_empty(), "the corpus has no {kind} files");
    cases
}

fn items(list: &Json) -> &[Json] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// Asserts that each of our figures is the expected one.
#[track_caller]
fn assert_agrees(ours: Json, expected: &Json, path: &str) {
    ours.as_object()
        .into_iter()
        .flatten()
        .for_each(|(key, value)| assert_eq!(value, &expected[key], "{key} of {path}"));
}

fn count_of(map: &Map, class: &str) -> usize {
    map.all_layers().flat_map(objects_in).filter(|object| object.about.class == class).count()
}

fn tiled_layers(layers: &[Layer], above: &str, all: &mut Vec<Json>) {
    for layer in layers {
        let name = format!("{above}{}", layer.about.name);
        all.push(match &layer.content {
            Content::Objects(inner) => json!({ "name": name, "type": "objectgroup", "objects": inner.objects.len() }),
            Content::Image(_) => json!({ "name": name, "type": "imagelayer" }),
            Content::Group(_) => json!({ "name": name, "type": "group" }),
            _ => {
                let flags =
                    Vec::from_iter(cells(layer).into_iter().flat_map(Cells::iter).map(|(_, cell)| cell.flags()));
                let flipped = flags.iter().filter(|&&flags| flags != 0).count();
                json!({ "name": name, "type": "tilelayer", "nonempty_cells": flags.len(), "flipped_cells": flipped })
            }
        });
        if let Content::Group(inner) = &layer.content {
            tiled_layers(inner, &format!("{name}/"), all);
        }
    }
}

#[test]
#[ignore = "needs MAQUETTE_CORPUS"]
fn tiled_maps_give_the_expected_counts() {
    let sandbox = Sandbox::default();
    let host = sandbox.host();
    for (path, expected) in cases("tiled") {
        host.open(path.as_ref()).expect("it opens");
        let document = host.document();
        let (map, mut layers) = (document.world().map(document.world().all(schema::MAP)[0]), Vec::new());
        tiled_layers(&map.layers, "", &mut layers);
        // A template may bring a tileset that the map's file does not list.
        let text = String::from_utf8_lossy(&sandbox.read(&path)).into_owned();
        let is_listed = |tileset: &&Tileset| {
            let source = tileset.about.extra.get("tiled_source").and_then(|source| source.as_str()?.rsplit('/').next());
            source.is_none_or(|name| text.contains(name))
        };
        let (grid, tiles) = (map.grid, map.tilesets.iter().flat_map(|tileset| tileset.tiles.values()));
        let ours = json!({ "orientation": grid.orientation.name(), "infinite": grid.infinite,
            "width": grid.size.x, "height": grid.size.y, "tilewidth": grid.tile_size.x, "tileheight": grid.tile_size.y,
            "layer_count": layers.len(), "top_level_layers": map.layers.len(),
            "objects": map.all_layers().flat_map(objects_in).count(), "tilesets": map.tilesets.iter().filter(is_listed).count(),
            "animated_tiles": tiles.filter(|tile| !tile.frames.is_empty()).count() });
        assert_agrees(ours, &expected, &path);
        layers
            .into_iter()
            .zip(items(&expected["layers"]))
            .for_each(|(ours, expected)| assert_agrees(ours, expected, &path));
    }
}

#[test]
#[ignore = "needs MAQUETTE_CORPUS"]
fn tiled_draws_its_maps_the_same_after_a_trip_through_our_format_and_their_properties_are_kept() {
    let sandbox = Sandbox::default();
    let host = sandbox.host();
    let properties =
        |text: String| Vec::from_iter(text.lines().filter(|line| line.contains("<property")).map(String::from));
    for (path, _) in cases("tiled") {
        // Tiled 1.8 does not read from JSON that an image layer repeats, so it draws such a map's TMX differently.
        let repeats = String::from_utf8_lossy(&sandbox.read(&path)).contains("\"repeatx\":true");
        let ours = if repeats { "ours.json" } else { "ours.tmx" };
        for (from, to) in [(&*path, "ours.mq.json"), ("ours.mq.json", ours)] {
            host.open(&sandbox.path(from)).and_then(|()| host.export(&sandbox.path(to))).expect("it converts");
        }
        assert!(drawn_by_tiled(&sandbox, ours) == drawn_by_tiled(&sandbox, &path), "{path}");
        assert_eq!(
            properties(resaved_by_tiled(&sandbox, ours)),
            properties(resaved_by_tiled(&sandbox, &path)),
            "{path}"
        );
    }
}

#[test]
#[ignore = "needs MAQUETTE_CORPUS"]
fn ldtk_projects_give_the_expected_counts() {
    for (path, expected) in cases("ldtk") {
        let imported = import(&Sandbox::default(), &path);
        assert_eq!((imported.maps.len(), imported.warnings), (items(&expected["levels"]).len(), Vec::new()), "{path}");
        for (map, level) in imported.maps.iter().zip(items(&expected["levels"])) {
            let pixels = map.grid.size * map.grid.tile_size;
            assert_agrees(
                json!({ "name": map.about.name.as_str(), "width_px": pixels.x, "height_px": pixels.y }),
                level,
                &path,
            );
            if level["world"] != json!([-1, -1]) {
                assert_eq!(json!(map.offset.as_ivec2().to_array()), level["world"], "{path}");
            }
            assert_eq!(map.layers.len(), items(&level["layers"]).len(), "{path}");
            for (layer, expected) in map.layers.iter().rev().zip(items(&level["layers"])) {
                let parts =
                    if let Content::Group(inner) = &layer.content { inner } else { std::slice::from_ref(layer) };
                let (mut places, mut values) = (Vec::new(), 0);
                for part in parts {
                    let corner = |(at, _)| (map.grid.corner(at) + part.offset).as_ivec2().to_array();
                    match &part.content {
                        Content::Tiles(tiles) => places.extend(tiles.cells.iter().map(corner)),
                        Content::Zones(cells, _) => values += cells.count(),
                        _ => {}
                    }
                }
                let ours = json!({ "name": layer.about.name.as_str(), "entities": objects_in(layer).len(), "tiles": places.len(),
                    "distinct_tile_positions": BTreeSet::from_iter(&places).len(), "intgrid_nonzero": values });
                assert_agrees(ours, expected, &path);
            }
        }
    }
}

fn assert_layers_agree(map: &Map, expected: &Json, path: &str) {
    for expected in items(&expected["layers"]) {
        let Content::Tiles(tiles) = &layer(map, expected["name"].as_str().unwrap_or_default()).content else {
            panic!("{path}")
        };
        let numbers = Vec::from_iter(tiles.cells.iter().filter_map(|(_, cell)| map.tilesets[0].index_of(cell.tile())));
        let size = map.grid.for_layer(Default::default(), tiles.size).size;
        let ours = json!({ "width": size.x, "height": size.y, "index_sum": numbers.iter().sum::<u32>(),
            "nonzero_cells": numbers.iter().filter(|&&number| number > 0).count(), "max_index": numbers.iter().max().unwrap_or(&0) });
        assert_agrees(ours, expected, path);
    }
}

/// Takes the tiles out of the sheet again, with `channels` bytes a pixel, and compares their hash.
fn assert_pixels_agree(tileset: &Tileset, channels: usize, expected: &Json, path: &str) {
    let sandbox = Sandbox::default();
    let Image::Pixels { width, rgba } = files::pictures(&sandbox.read(path)).expect("it has a picture").remove(0)
    else {
        panic!()
    };
    let sheet = RgbaImage::from_raw(width, tileset.image_size.y, rgba).expect("it is as large as the tileset says");
    let mut pixels = Vec::new();
    for tile in tileset.tile_ids().into_iter().take(expected["tiles"].as_u64().unwrap_or_default() as usize) {
        let (corner, size) = (tile.place() * tileset.tile_size, tileset.tile_size);
        let tile = image::imageops::crop_imm(&sheet, corner.x, corner.y, size.x, size.y).to_image();
        tile.pixels().for_each(|pixel| pixels.extend_from_slice(&pixel.0[..channels]));
    }
    let hash = Run::of(sandbox.command("sha256sum").arg(sandbox.write("pixels", pixels))).exits(0).stdout;
    assert_eq!(hash[..64], expected["pixels_sha256"], "{path}");
}

#[test]
#[ignore = "needs MAQUETTE_CORPUS"]
fn verge_files_give_the_expected_counts() {
    for (path, expected) in cases("verge3") {
        let imported = import(&Sandbox::default(), &path);
        let Some(map) = imported.maps.first() else {
            assert_pixels_agree(&imported.tilesets[0], 3, &expected, &path);
            assert_eq!(imported.tilesets[0].strands.len(), items(&expected["animations"]).len());
            assert_eq!(imported.tilesets[1].tile_ids().len(), expected["obstruction_tiles"], "{path}");
            continue;
        };
        assert_layers_agree(map, &expected, &path);
        let Content::Zones(zoned, zones) = &layer(map, "Zones").content else { panic!("{path}") };
        // The file also lists zone 0, which is no zone.
        let ours = json!({ "obstructed_cells": cells(layer(map, "Obstructions")).map(Cells::count), "zoned_cells": zoned.count(),
            "zones": zones.len() + 1, "entities": count_of(map, "entity") });
        assert_agrees(ours, &expected, &path);
    }
}

#[test]
#[ignore = "needs MAQUETTE_CORPUS"]
fn sphere_files_give_the_expected_counts() {
    for (path, expected) in cases("sphere") {
        let imported = import(&Sandbox::default(), &path);
        let (tileset, of_tiles) = match imported.maps.first() {
            None => (&imported.tilesets[0], &expected),
            Some(map) => {
                assert_layers_agree(map, &expected, &path);
                let ours = json!({ "persons": count_of(map, "person"), "triggers": count_of(map, "trigger"),
                    "zones": count_of(map, "zone"), "start": object(map, "Start").position.as_ivec2().to_array() });
                assert_agrees(ours, &expected, &path);
                (&map.tilesets[0], &expected["embedded_tileset"])
            }
        };
        assert_pixels_agree(tileset, 4, of_tiles, &path);
        let segments: usize = tileset.tiles.values().map(|tile| tile.collision.len()).sum();
        let ours = json!({ "tile_width": tileset.tile_size.x, "tile_height": tileset.tile_size.y, "obstruction_segments": segments });
        assert_agrees(ours, of_tiles, &path);
    }
}
