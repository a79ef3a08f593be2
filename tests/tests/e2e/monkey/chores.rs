//! Rows of commands that each need what the one before has made, which chance alone would seldom line up.

use std::path::PathBuf;

use maquette_host::plain_json::from_json;
use maquette_model::{Id, Value};
use serde_json::{Value as Json, json};

use super::episode::Monkey;

/// It gives up at the first refusal, as in play or without a plugin.
type Chore = fn(&Monkey) -> Option<()>;
const CHORES: [Chore; 7] = [paint, shape_ground, cut, dress, relink, sort_into_layers, list_targets];

impl Monkey {
    pub fn chore(&self) {
        self.dice.one_of(&CHORES)(self);
    }

    /// Runs a command, and gives the id of what is then selected, or else null.
    fn order(&self, command: &str, arguments: Json) -> Option<Json> {
        let Ok(Value::Map(arguments)) = from_json(&arguments) else { panic!("{arguments} is no map") };
        self.run_and_doubt(command, &arguments).ok()?;
        Some(self.host.selection().last().map(Id::to_string).into())
    }

    fn cell(&self) -> [usize; 2] {
        [self.dice.below(12), self.dice.below(12)]
    }

    fn picture(&self) -> PathBuf {
        let path = self.sandbox.path("sheet.png");
        let picture = image::RgbaImage::from_pixel(32, 32, image::Rgba([90, 140, 60, 255]));
        self.attempt("draw a picture", || Ok(path.exists() || picture.save(&path).is_ok())).unwrap();
        path
    }
}

fn paint(monkey: &Monkey) -> Option<()> {
    let layer = monkey.order("tiles.add_map", json!({}))?;
    let tileset = monkey.order("painting.add_sheet", json!({"path": monkey.picture(), "tile_size": [16, 16]}))?;
    let [from, to] = [monkey.cell(), monkey.cell()];
    monkey.order("painting.stroke", json!({"layer": layer, "cells": [from, to], "tile": [1, 0]}))?;
    monkey.order("painting.rectangle", json!({"layer": layer, "from": from, "to": to, "tile": [0, 1]}))?;
    monkey.order("painting.move", json!({"layer": layer, "from": from, "to": to, "by": monkey.cell()}))?;
    let objects = monkey.order("tiles.add_object_layer", json!({"parent": layer}))?;
    monkey.order("painting.sprite", json!({"layer": objects, "at": monkey.cell(), "tile": [0, 0]}))?;
    let part = monkey.dice.one_of(&["tiles.add_strand", "tiles.add_terrain_set", "tiles.add_tile"]);
    monkey.order(part, json!({"parent": tileset}))?;
    monkey.order("tiles.add_zones", json!({"parent": layer}))?;
    monkey.order("tiles.add_zone", json!({})).map(drop)
}

fn shape_ground(monkey: &Monkey) -> Option<()> {
    let id = monkey.order("create.terrain.heightfield", json!({"properties": {"resolution": 65}}))?;
    let file = json!({"id": id, "path": monkey.sandbox.path(monkey.dice.one_of(&["ground.png", "ground.raw"]))});
    monkey.order("terrain.generate", json!({"id": id, "seed": monkey.dice.below(99)}))?;
    monkey.order("terrain.export", file.clone())?;
    monkey.order("terrain.import", file).map(drop)
}

fn cut(monkey: &Monkey) -> Option<()> {
    let wall = monkey.order("blockout.add", json!({"from": [0, 0, 0], "to": [6, 3, 1]}))?;
    let hole = json!({"from": [monkey.dice.between(-1.0, 2.0), 0, -1], "to": [4, monkey.dice.between(1.0, 4.0), 2]});
    monkey.order("blockout.add", hole)?;
    monkey.order("blockout.cut", json!({"targets": [wall]}))?;
    monkey.dice.chance(0.5).then(|| monkey.order("blockout.uncut", json!({}))).map(drop)
}

fn dress(monkey: &Monkey) -> Option<()> {
    monkey.order("objects.add_cube", json!({}))?;
    monkey.order("materials.new", json!({"texture": monkey.picture()}))?;
    monkey.order("materials.set", json!({"property": "roughness", "value": monkey.dice.between(0.0, 1.0)}))?;
    monkey.order("materials.apply", json!({})).map(drop)
}

fn relink(monkey: &Monkey) -> Option<()> {
    let id = monkey.order("create.hud.image", json!({"properties": {"image": "gone.png"}}))?;
    monkey.order("asset.relink", json!({"from": "gone.png", "path": monkey.picture()}))?;
    monkey.order("asset.show_use", json!({"scene": monkey.host.scene_serial(), "id": id})).map(drop)
}

fn sort_into_layers(monkey: &Monkey) -> Option<()> {
    monkey.select_some("");
    monkey.order("layers.add", json!({"name": "Props"}))?;
    monkey.order("layers.rename", json!({"name": "Dressing"}))?;
    monkey.dice.chance(0.5).then(|| monkey.order("layers.delete", json!({}))).map(drop)
}

fn list_targets(monkey: &Monkey) -> Option<()> {
    monkey.order("project.add_target", json!({"format": monkey.dice.any(monkey.host.target_formats())?.name}))?;
    let target = monkey.dice.any(monkey.host.export_targets().ok()?)?;
    let values = json!({"up": monkey.dice.one_of(&["y", "z"]), "strip": monkey.dice.chance(0.5)});
    monkey.order("project.set_target", json!({"target": target.name, "values": values}))?;
    monkey.order("project.remove_target", json!({"target": target.name})).map(drop)
}
