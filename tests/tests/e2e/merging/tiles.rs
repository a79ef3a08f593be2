//! The numbers that cells hold, when both sides hand them out or one takes them away.

use maquette_model::glam::IVec2;
use maquette_model::{Id, World};
use maquette_tiles::{Cell, Slot, Source, TerrainSet, TileId, schema};

use super::*;

fn town() -> Team {
    Team::new(|sandbox, editor| {
        for name in ["sheet", "oak", "elm"] {
            image::RgbaImage::new(32, 32).save(sandbox.path(format!("{name}.png"))).unwrap();
        }
        editor.create(schema::MAP, "Map", json!({}));
        add(editor, schema::TILESET, "Sheet", "Map", json!({"image": "sheet.png"}));
        add(editor, schema::TILESET, "Trees", "Map", json!({}));
        add(editor, schema::TILE_LAYER, "Ground", "Map", json!({}));
        add(editor, schema::ZONES, "Zones", "Map", json!({}));
        paint(editor, "Sheet", 0);
    })
}

/// Puts a tileset's first tile in a column of the top row.
fn paint(editor: &mut Rpc, tileset: &str, x: i32) {
    let [layer, tileset] = ["Ground", tileset].map(|name| named(editor, name));
    editor.command("painting.stroke", json!({"layer": layer, "cells": [[x, 0]], "tileset": tileset, "tile": [0, 0]}));
}

struct Opened(World);

impl Opened {
    fn file(team: &Team, name: &str) -> Self {
        let host = team.sandbox.host();
        host.open(&team.sandbox.path(name)).unwrap();
        Self(host.document().world().clone())
    }

    fn id(&self, name: &str) -> Id {
        self.0.records().find(|record| record.name() == name).expect(name).id
    }

    fn cell(&self, layer: &str, x: i32) -> Cell {
        self.0.cells(self.id(layer)).get(IVec2::new(x, 0))
    }

    /// The image that each of the first cells shows.
    fn art<const N: usize>(&self) -> [String; N] {
        let map = self.0.map(self.id("Map"));
        let shown = |cell: Cell| Some(map.tileset(cell.slot())?.picture(cell.tile())?.image.into());
        std::array::from_fn(|x| shown(self.cell("Ground", x as i32)).unwrap_or_default())
    }
}

#[test]
fn two_new_tilesets_that_drew_the_same_number_each_keep_their_cells() {
    let mut team = town();
    let taken = Opened::file(&team, "base.mq.json").cell("Ground", 0).slot();
    let slot = Slot(taken.0 % 511 + 1);
    let add_and_paint = |editor: &mut Rpc, name: &str, x| {
        let tileset = add(editor, schema::TILESET, name, "Map", json!({"image": format!("{name}.png")}));
        set(editor, "Map", &slot.property(), json!({ "ref": tileset }));
        paint(editor, name, x);
    };
    team.merge(&|editor| add_and_paint(editor, "oak", 1), &|editor| add_and_paint(editor, "elm", 2), &[]).exits(0);
    assert_eq!(Opened::file(&team, "theirs.mq.json").cell("Ground", 2).slot(), slot);
    assert_eq!(Opened::file(&team, "ours.mq.json").art(), ["sheet.png", "oak.png", "elm.png"]);
}

#[test]
fn two_images_added_to_one_set_each_keep_their_cells_and_sprites() {
    let mut team = town();
    let plant = |editor: &mut Rpc, name: &str, x| {
        let trees = named(editor, "Trees");
        editor.command("painting.add_images", json!({"tileset": trees, "paths": [format!("{name}.png")]}));
        paint(editor, "Trees", x);
        add(editor, schema::SPRITE, &format!("An {name}"), "Map", json!({"tileset": {"ref": trees}}));
    };
    let merged = team.merge(&|editor| plant(editor, "oak", 1), &|editor| plant(editor, "elm", 2), &[]).exits(0);
    mentions(&merged.stderr, &["\"elm\" is now tile 1"]);
    assert_eq!(Opened::file(&team, "ours.mq.json").art(), ["sheet.png", "oak.png", "elm.png"]);
    near(&json!(["An oak", "An elm"].map(|name| get(&mut team.editor, name, "tile"))), json!([[0, 0], [1, 0]]));
}

#[test]
fn two_new_zones_each_keep_their_cells() {
    let mut team = town();
    let zone = |editor: &mut Rpc, name: &str, x: i32| {
        add(editor, schema::ZONE, name, "Zones", json!({"number": 1}));
        let layer = named(editor, "Zones");
        editor.command("painting.stroke", json!({"layer": layer, "cells": [[x, 0]], "number": 1}));
    };
    team.merge(&|editor| zone(editor, "Lava", 0), &|editor| zone(editor, "Mud", 1), &[]).exits(0);
    assert_eq!(["Lava", "Mud"].map(|name| get(&mut team.editor, name, "number")), [1, 2]);
    let opened = Opened::file(&team, "ours.mq.json");
    assert_eq!([0, 1].map(|x| opened.cell("Zones", x)), [1, 2].map(Cell::number));
}

#[test]
fn what_two_people_say_of_one_tile_becomes_one_object() {
    let mut team = town();
    let say = |editor: &mut Rpc, name: &str, value: f64| {
        add(editor, schema::TILE, "Wall", "Sheet", json!({"tile": [1, 0], name: value}));
    };
    team.merge(&|editor| say(editor, "probability", 0.5), &|editor| say(editor, "friction", 2.5), &[]).exits(0);
    assert_eq!(team.editor.names().iter().filter(|name| *name == "Wall").count(), 1);
    assert_eq!(["probability", "friction"].map(|name| get(&mut team.editor, "Wall", name)), [0.5, 2.5]);
    let merged = team.merge(&|editor| say(editor, "friction", 0.5), &|editor| say(editor, "friction", 2.5), &[]);
    mentions(&merged.exits(1).stdout, &["friction: ours is 0.5, theirs is 2.5"]);
}

#[test]
fn strokes_with_a_tileset_that_was_deleted_or_unlinked_are_a_conflict_that_keeps_their_art() {
    let mut team = town();
    let link = Opened::file(&team, "base.mq.json").cell("Ground", 0).slot().property();
    let unlink: Edits<'_> = &|editor| set(editor, "Map", &link, json!({"ref": null}));
    let removals: [Edits<'_>; 2] = [unlink, &|editor| delete(editor, "Sheet")];
    for remove in removals {
        team.merge(remove, &|editor| paint(editor, "Sheet", 1), &[]).exits(1);
        assert_same(&team.take("theirs"), &team.sandbox.read("theirs.mq.json"));
    }
}

#[test]
fn strokes_and_new_sprites_keep_their_cells_when_the_map_is_resized_or_rescaled() {
    let mut team = town();
    let reshape: Edits<'_> = &|editor| {
        set(editor, "Map", "size", json!([3, 3]));
        set(editor, "Map", "pixels_per_metre", json!(32));
    };
    let dress: Edits<'_> = &|editor| {
        paint(editor, "Sheet", 1);
        add(editor, schema::SPRITE, "Hero", "Map", json!({"position": [4, -2, 0], "image": "oak.png"}));
    };
    team.merge(reshape, dress, &[]).exits(0);
    near(&get(&mut team.editor, "Hero", "position"), json!([2, -1, 0]));
    assert_eq!(Opened::file(&team, "ours.mq.json").art(), ["sheet.png", "sheet.png", ""]);
}

#[test]
fn new_marks_stay_on_their_terrain_when_the_other_side_deletes_an_earlier_one() {
    let mut team = town();
    let terrains = |names: &[&str]| json!(Vec::from_iter(names.iter().map(|name| json!({ "name": name }))));
    let all = json!({"terrains": terrains(&["Grass", "Sand", "Water"]), "marks": {"0,0": "0,1,0,2,0,3,0,3"}});
    team.branch("base", &[&|editor| drop(add(editor, schema::TERRAIN_SET, "Shore", "Sheet", all.clone()))]);
    let marks = json!({"0,0": "0,1,0,2,0,3,0,3", "1,0": "0,2,0,2,0,2,0,3"});
    let shorten: Edits<'_> = &|editor| set(editor, "Shore", "terrains", terrains(&["Sand", "Water"]));
    team.merge(shorten, &|editor| set(editor, "Shore", "marks", marks.clone()), &[]).exits(0);
    let opened = Opened::file(&team, "ours.mq.json");
    let marks = Source::stored::<TerrainSet>(&opened.0, opened.id("Shore")).marks;
    assert_eq!([0, 1].map(|tile| marks[&TileId(tile)]), [[0, 0, 0, 1, 0, 2, 0, 2], [0, 1, 0, 1, 0, 1, 0, 2]]);
}

#[test]
fn a_cell_that_one_side_erased_from_a_prefab_stays_erased() {
    let mut team = town();
    team.branch("base", &[&|editor| paint(editor, "Sheet", 5), &|editor| make_prefab(editor, "Map", "Block")]);
    let erase: Edits<'_> = &|editor| {
        let layer = named(editor, "Ground");
        editor.command("painting.stroke", json!({"layer": layer, "cells": [[0, 0]], "erase": true}));
    };
    team.merge(erase, &|editor| paint(editor, "Sheet", 1), &[]).exits(0);
    assert_eq!(Opened::file(&team, "ours.mq.json").art(), ["", "sheet.png"]);
}

#[test]
fn check_finds_an_image_that_cannot_be_decoded_once() {
    let mut team = town();
    team.branch("base", &[&|editor| drop(editor.create(schema::IMAGE_LAYER, "Sky", json!({"image": "sky.xcf"})))]);
    team.sandbox.write("sky.xcf", "layers");
    team.sandbox.write("sheet.png", &team.sandbox.read("oak.png")[..40]);
    let found = team.sandbox.run(["check", "base.mq.json"]).exits(1).stdout;
    assert_eq!(
        ["sheet.png", "sky.xcf"].map(|name| found.lines().filter(|line| line.contains(name)).count()),
        [1, 1],
        "{found}"
    );
}
