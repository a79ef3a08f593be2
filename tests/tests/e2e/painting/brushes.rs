//! Stamps, lines, rectangles and fills, by command.

use std::collections::BTreeSet;
use std::sync::Arc;

use maquette_model::glam::{DVec2, DVec3, IVec2};
use maquette_model::{Space, Value};
use maquette_tests::Sandbox;
use maquette_tiles::{Cell, Field, Obstruction, Source, Sprite, TileId, schema};
use serde_json::json;

use super::sheet::{Sheet, every_grid, make, write_sheet};

fn on_a_map(body: impl FnOnce(Sheet<'_>, &Sandbox)) {
    let sandbox = Sandbox::default();
    body(Sheet::new(&sandbox.host(), &sandbox, &json!({})), &sandbox);
}

fn on_every_grid(body: impl Fn(Sheet<'_>)) {
    let sandbox = Sandbox::default();
    let host = sandbox.host();
    every_grid().iter().for_each(|grid| body(Sheet::new(&host, &sandbox, grid)));
}

#[test]
fn a_line_joins_its_ends_with_no_gap_on_every_grid() {
    on_every_grid(|sheet| {
        let grid = sheet.grid();
        for to in [[20, 3], [3, 20], [0, 0], [21, 21], [10, 0], [0, 11]] {
            sheet.paint("stroke", json!({"cells": [[10, 11], to], "tile": [1, 0]}));
            let mut left: BTreeSet<[i32; 2]> = sheet.cells().into_keys().collect();
            assert!(left.remove(&[10, 11]) && left.contains(&to), "{grid:?}");
            let mut reached = vec![IVec2::new(10, 11)];
            while let Some(at) = reached.pop() {
                let corners = grid.outline(at);
                let touches = |other: &[i32; 2]| grid.outline((*other).into()).iter().any(|one| corners.contains(one));
                reached.extend(left.extract_if(.., touches).map(IVec2::from));
            }
            assert_eq!(left, BTreeSet::new(), "on the way to {to:?} on {grid:?}");
            sheet.host.run_command("edit.undo", None).unwrap();
            assert!(sheet.cells().is_empty());
        }
    });
}

/// Where each tile is on screen, from the first.
fn shape(sheet: Sheet<'_>) -> Vec<DVec2> {
    let mut cells: Vec<_> =
        sheet.cells().into_iter().map(|(at, cell)| (cell.tile(), sheet.grid().centre(at.into()))).collect();
    cells.sort_by_key(|(tile, _)| *tile);
    sheet.host.run_command("edit.undo", None).unwrap();
    cells.iter().map(|(_, centre)| centre - cells[0].1).collect()
}

#[test]
fn a_stamp_keeps_its_shape_in_any_row_and_mirrors_as_it_is_seen() {
    on_every_grid(|sheet| {
        let stamp = |at: [i32; 2], flip_x: bool, flip_y: bool| {
            sheet.paint(
                "stroke",
                json!({"cells": [at], "tile": [0, 0], "size": [3, 2], "flip_x": flip_x, "flip_y": flip_y}),
            );
            shape(sheet)
        };
        let plain = stamp([8, 8], false, false);
        let mirrored = |mirror: DVec2| plain.iter().map(|step| step * mirror).collect::<Vec<_>>();
        assert_eq!(plain.len(), 6);
        assert_eq!(stamp([9, 9], false, false), plain, "{:?}", sheet.grid());
        assert_eq!(stamp([8, 9], true, false), mirrored(DVec2::new(-1.0, 1.0)), "{:?}", sheet.grid());
        assert_eq!(stamp([9, 8], false, true), mirrored(DVec2::new(1.0, -1.0)), "{:?}", sheet.grid());
    });
}

#[test]
fn a_turn_moves_the_tiles_and_sets_tileds_flags() {
    on_a_map(|sheet, _| {
        sheet.paint("stroke", json!({"cells": [[0, 0]], "tile": [1, 0], "size": [3, 1], "turns": 1}));
        assert_eq!(sheet.picture([2, 3]), "1. 2. 3.");
        assert_eq!(sheet.cells()[&[0, 0]].flags(), Cell::FLIP_DIAGONAL | Cell::FLIP_X);
        sheet.paint("stroke", json!({"cells": [[1, 0]], "tile": [1, 0], "size": [3, 1], "turns": -1}));
        assert_eq!(sheet.picture([2, 3]), "13 22 31");
        assert_eq!(sheet.cells()[&[1, 0]].flags(), Cell::FLIP_DIAGONAL | Cell::FLIP_Y);
    });
}

#[test]
fn a_hexagon_turns_by_sixths_through_each_neighbour() {
    on_every_grid(|sheet| {
        let count = sheet.grid().neighbours(IVec2::ZERO).len() as i32;
        let turned = |turns: i32| {
            sheet.paint("stroke", json!({"cells": [[8, 8]], "tile": [0, 0], "size": [2, 1], "turns": turns}));
            (sheet.cells().into_values().next().unwrap().flags(), shape(sheet)[1].as_ivec2().to_array())
        };
        let (flags, steps): (BTreeSet<_>, BTreeSet<_>) = (0..count).map(turned).unzip();
        assert_eq!([flags.len(), steps.len()], [count as usize; 2], "{:?}", sheet.grid());
        assert_eq!(turned(count), turned(0));
    });
}

#[test]
fn a_large_stamp_is_laid_side_by_side_and_repeats_over_a_rectangle() {
    on_a_map(|sheet, _| {
        sheet.paint("stroke", json!({"cells": [[0, 0], [6, 0]], "tile": [1, 0], "size": [3, 1]}));
        sheet.paint("rectangle", json!({"from": [5, 2], "to": [1, 1], "tile": [4, 0], "size": [2, 1]}));
        sheet.paint("stroke", json!({"cells": [[2, 2], [3, 2]], "erase": true}));
        assert_eq!(sheet.picture([10, 3]), "123123123. .45454.... .4..54....");
    });
}

#[test]
fn a_fill_stops_at_walls_and_at_the_edge_on_every_grid() {
    on_every_grid(|sheet| {
        sheet.paint("rectangle", json!({"from": [5, -9], "to": [6, 99], "tile": [1, 0]}));
        sheet.paint("fill", json!({"at": [0, 0], "tile": [2, 0]}));
        assert_eq!(sheet.cells().len(), 7 * 24, "{:?}", sheet.grid());
        assert_eq!(sheet.picture([8, 2]), "2222211. 2222211.");
    });
}

#[test]
fn a_fill_of_an_infinite_map_stops_at_the_chunks_in_use() {
    on_a_map(|sheet, _| {
        sheet.set(sheet.map, "infinite", true);
        sheet.paint("stroke", json!({"cells": [[-40, -1]], "tile": [1, 0]}));
        sheet.paint("fill", json!({"at": [3, 3], "tile": [2, 0]}));
        assert_eq!(
            sheet.host.document().world().cells(sheet.layer).bounds(),
            Some(([-64, -32].into(), [31, 31].into()))
        );
        assert_eq!(sheet.cells().len(), 96 * 64);
    });
}

#[test]
fn a_stroke_replaces_only_its_own_chunks_and_erasing_removes_them() {
    on_a_map(|sheet, _| {
        sheet.set(sheet.map, "infinite", true);
        sheet.paint("rectangle", json!({"from": [0, 0], "to": [95, 63], "tile": [1, 0]}));
        let before = sheet.host.document().world().cells(sheet.layer);
        sheet.paint("stroke", json!({"cells": [[30, 5], [33, 5]], "tile": [2, 0]}));
        let after = sheet.host.document().world().cells(sheet.layer);
        let replaced = before.chunks().zip(after.chunks()).filter(|(old, new)| !Arc::ptr_eq(old.1, new.1));
        assert_eq!(replaced.map(|(old, _)| old.0).collect::<Vec<_>>(), [[0, 0, 0], [1, 0, 0]]);
        sheet.paint("rectangle", json!({"from": [0, 0], "to": [95, 63], "erase": true}));
        let Some(Value::Blob(blob)) = sheet.host.get(sheet.layer, schema::CELLS, Space::Local).unwrap() else {
            panic!()
        };
        assert_eq!(blob.chunks.len(), 0);
    });
}

#[test]
fn the_random_brush_follows_probabilities_and_its_seed() {
    on_a_map(|sheet, _| {
        for (column, probability) in [(1, 3.0), (2, 0.0)] {
            let values = [("tile", TileId(column).to_value()), ("probability", probability.into())];
            sheet.host.create(schema::TILE, Some(sheet.tileset), &values).unwrap();
        }
        let scatter = |seed: i32| {
            sheet.paint(
                "rectangle",
                json!({"from": [0, 0], "to": [39, 23], "tile": [0, 0], "size": [3, 1], "random": true, "seed": seed}),
            );
            sheet.picture([40, 24])
        };
        let first = scatter(1);
        let [none, thrice, never] = ['0', '1', '2'].map(|tile| first.matches(tile).count());
        assert!((200..280).contains(&none) && none + thrice == 960 && never == 0, "{none} {thrice} {never}");
        assert_ne!(scatter(2), first);
        assert_eq!(scatter(1), first);
    });
}

#[test]
fn moved_cells_may_land_on_themselves_and_their_gaps_cover_nothing() {
    on_a_map(|sheet, _| {
        sheet.paint("stroke", json!({"cells": [[0, 0]], "tile": [1, 0], "size": [5, 1]}));
        sheet.paint("stroke", json!({"cells": [[2, 0]], "erase": true}));
        sheet.paint("move", json!({"from": [0, 0], "to": [2, 0], "by": [1, 0]}));
        assert_eq!(sheet.picture([6, 1]), ".1245.");
        sheet.paint("move", json!({"from": [1, 0], "to": [2, 0], "by": [0, 1], "copy": true}));
        assert_eq!(sheet.picture([6, 2]), ".1245. .12...");
    });
}

#[test]
fn painting_with_another_maps_tileset_links_it_in_the_same_step() {
    on_a_map(|sheet, sandbox| {
        let other = Sheet::new(sheet.host, sandbox, &json!({}));
        let slots = || sheet.host.document().world().slots(sheet.map);
        sheet.paint("stroke", json!({"cells": [[0, 0]], "tileset": other.tileset.to_string(), "tile": [1, 0]}));
        assert!(slots().contains(&(sheet.cells()[&[0, 0]].slot(), other.tileset)));
        sheet.host.run_command("edit.undo", None).unwrap();
        assert_eq!(slots().len(), 1);
    });
}

#[test]
fn obstructions_and_zones_are_painted_with_numbers() {
    on_a_map(|sheet, _| {
        let (walls, zones) = (sheet.with_layer("obstructions"), sheet.with_layer("zones"));
        for layer in [walls, zones] {
            layer.paint("stroke", json!({"cells": [[0, 0]], "number": 3, "flip_x": true}));
        }
        assert_eq!(walls.cells()[&[0, 0]], Obstruction::Slope.cell().with_flags(Cell::FLIP_X));
        assert_eq!(zones.cells()[&[0, 0]], Cell::number(3));
    });
}

#[test]
fn a_sprite_is_placed_in_pixels() {
    on_a_map(|sheet, _| {
        sheet.with_layer("object_layer").paint("sprite", json!({"at": [32, 48], "tile": [2, 1], "flip_x": true}));
        let id = sheet.host.selection()[0];
        let wanted =
            Sprite { tileset: Some(sheet.tileset), tile: TileId::at(2, 1).unwrap(), flip_x: true, ..Sprite::default() };
        assert_eq!(Source::stored::<Sprite>(sheet.host.document().world(), id), wanted);
        assert_eq!(sheet.host.get(id, "position", Space::World).unwrap(), Some(DVec3::new(2.0, -3.0, 0.0).into()));
    });
}

#[test]
fn a_folder_of_images_becomes_tiles_in_counting_order() {
    on_a_map(|sheet, sandbox| {
        sandbox.write("props/notes.txt", "");
        for name in ["walk10", "walk2", "barrel"] {
            write_sheet(sandbox, &format!("props/{name}.png"));
        }
        let id = make(sheet.host, "painting.add_images", json!({"path": sandbox.path("props")}));
        let tileset = sheet.host.document().world().tileset(id);
        assert_eq!(tileset.about.name, "props");
        assert_eq!(
            tileset.tiles.values().map(|tile| &tile.about.name).collect::<Vec<_>>(),
            ["barrel", "walk2", "walk10"]
        );
    });
}

#[test]
fn a_mistaken_command_says_why_and_changes_nothing() {
    on_a_map(|sheet, sandbox| {
        let (zones, objects, locked) =
            (sheet.with_layer("zones"), sheet.with_layer("object_layer"), sheet.with_layer("layer"));
        sheet.set(sheet.map, "infinite", true);
        sheet.set(locked.layer, "editor_locked", true);
        let steps = sheet.host.document().steps_made();
        let mistakes = [
            (sheet, "fill", json!({"at": [0, 0]}), "give one of `tile`"),
            (sheet, "fill", json!({"at": [0, 0], "tile": [0, 0], "number": 1}), "give one of `tile`"),
            (sheet, "fill", json!({"at": [0.5, 0], "tile": [0, 0]}), "`at` must be two whole numbers"),
            (sheet, "fill", json!({"at": [0, 0], "tile": [15, 0], "size": [2, 1]}), "sheet has no tile at 16, 0"),
            (sheet, "fill", json!({"at": [0, 0], "tile": [-1, 0]}), "sheet has no tile at -1, 0"),
            (sheet, "fill", json!({"at": [0, 0], "number": 1}), "Ground cannot hold zones"),
            (sheet, "rectangle", json!({"from": [0, 0], "to": [9000, 9000], "erase": true}), "a part at a time"),
            (sheet, "stroke", json!({"cells": [[0, 0]], "tiles": [0, 0]}), "there is no argument `tiles`"),
            (zones, "fill", json!({"at": [0, 0], "tile": [0, 0]}), "Zone layer cannot hold tiles"),
            (objects, "fill", json!({"at": [0, 0], "tile": [0, 0]}), "Object layer is not a layer of cells"),
            (locked, "fill", json!({"at": [0, 0], "tile": [0, 0]}), "Tile layer is locked"),
        ];
        for (layer, verb, arguments, cause) in mistakes {
            let error = layer.attempt(verb, arguments).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
        let error =
            super::sheet::attempt(sheet.host, "painting.add_sheet", &json!({"path": sandbox.write("cut.png", "PNG")}));
        assert!(error.unwrap_err().to_string().contains("cut.png cannot be read as an image"));
        assert_eq!(sheet.host.document().steps_made(), steps);
    });
}
