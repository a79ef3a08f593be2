//! A map with one layer and one tileset, and ways to paint it and read it back.

use std::collections::BTreeMap;

use maquette_host::{Host, plain_json};
use maquette_model::glam::IVec2;
use maquette_model::{Id, Space};
use maquette_tests::Sandbox;
use maquette_tiles::{Cell, Grid, Source};
use serde_json::{Value as Json, json};

/// A map of each orientation, with each way of staggering.
pub fn every_grid() -> Vec<Json> {
    let plain = ["orthogonal", "isometric"].map(|orientation| json!({"orientation": orientation}));
    let ways = [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")];
    let staggered = ["staggered", "hexagonal"].into_iter().flat_map(|orientation| {
        ways.map(|(axis, index)| json!({"orientation": orientation, "stagger_axis": axis, "stagger_index": index}))
    });
    plain.into_iter().chain(staggered).collect()
}

/// Writes a sheet of 16 by 16 tiles, each 16 pixels a side, and gives its path.
pub fn write_sheet(sandbox: &Sandbox, name: &str) -> String {
    let sheet = image::RgbaImage::from_fn(256, 256, |x, y| [x as u8 & 0xf0, y as u8 & 0xf0, 128, 255].into());
    sheet.save(sandbox.path(name)).unwrap();
    sandbox.path(name).to_string_lossy().into()
}

#[derive(Clone, Copy)]
pub struct Sheet<'a> {
    pub host: &'a Host,
    pub map: Id,
    pub layer: Id,
    pub tileset: Id,
}

pub fn attempt(host: &Host, id: &str, arguments: &Json) -> maquette_host::Result {
    host.run_command(id, Some(plain_json::from_json(arguments)?))?;
    host.tick().map(drop)
}

/// Runs a command that selects what it makes.
#[track_caller]
pub fn make(host: &Host, id: &str, arguments: Json) -> Id {
    attempt(host, id, &arguments).unwrap();
    host.selection()[0]
}

impl<'a> Sheet<'a> {
    pub fn new(host: &'a Host, sandbox: &Sandbox, properties: &Json) -> Self {
        let layer = make(host, "tiles.add_map", json!({"properties": properties}));
        let map = host.document().world().map_of(layer).unwrap();
        let path = write_sheet(sandbox, "sheet.png");
        let tileset =
            make(host, "painting.add_sheet", json!({"map": map.to_string(), "path": path, "tile_size": [16, 16]}));
        host.select(&[layer]);
        host.tick().unwrap();
        Self { host, map, layer, tileset }
    }

    /// The same map, with another layer.
    pub fn with_layer(self, kind: &str) -> Self {
        let add = |kind: &str, parent: Id| {
            make(self.host, &format!("tiles.add_{kind}"), json!({"parent": parent.to_string()}))
        };
        let layer = add(kind, self.map);
        if kind == "zones" {
            add("zone", layer);
            self.host.select(&[layer]);
        }
        Self { layer, ..self }
    }

    pub fn attempt(self, verb: &str, mut arguments: Json) -> maquette_host::Result {
        arguments["layer"] = self.layer.to_string().into();
        attempt(self.host, &format!("painting.{verb}"), &arguments)
    }

    #[track_caller]
    pub fn paint(self, verb: &str, arguments: Json) {
        self.attempt(verb, arguments).unwrap();
    }

    #[track_caller]
    pub fn set(self, id: Id, name: &str, value: impl Into<maquette_model::Value>) {
        self.host.set(&[id], name, Some(value.into()), Space::Local).unwrap();
        self.host.tick().unwrap();
    }

    pub fn grid(self) -> Grid {
        self.host.document().world().grid_of(self.layer)
    }

    pub fn cells(self) -> BTreeMap<[i32; 2], Cell> {
        cells(self.host, self.layer)
    }

    pub fn picture(self, size: [i32; 2]) -> String {
        picture(self.host, self.layer, size)
    }
}

pub fn cells(host: &Host, layer: Id) -> BTreeMap<[i32; 2], Cell> {
    host.document().world().cells(layer).iter().map(|(at, cell)| (at.to_array(), cell)).collect()
}

/// The top left of a layer, row by row: a dot for an empty cell, and else the column of its tile.
pub fn picture(host: &Host, layer: Id, [columns, rows]: [i32; 2]) -> String {
    let cells = host.document().world().cells(layer);
    let letter = |cell: Cell| if cell.is_empty() { '.' } else { char::from_digit(cell.tile().place().x, 16).unwrap() };
    let row = |y| (0..columns).map(|x| letter(cells.get(IVec2::new(x, y)))).collect::<String>();
    (0..rows).map(row).collect::<Vec<_>>().join(" ")
}
