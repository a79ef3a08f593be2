//! A tileset's table.

use std::cell::RefCell;

use maquette_sdk::model::glam::UVec2;
use maquette_sdk::prelude::*;
use maquette_tiles::{Layer, TerrainSet, Tile, TileId, Tileset};

use super::cells::numbers_in;
use super::table::{Item, Table, hex};
use super::to_braces::Printer;
use super::{Style, Syntax};
use crate::tiled::kept;
use crate::tiled::words::{self, word};

/// Stands for all that a tileset's file would say, wherever that file is.
pub fn fingerprint(tileset: &Tileset) -> Result<i64> {
    let (warnings, mut bytes, mut table) = (RefCell::default(), Vec::new(), Table::new("tileset"));
    Style::new(Syntax::Json, &warnings).tileset(&mut table, tileset);
    Printer { out: &mut bytes, is_lua: false, names_only: true }.print(&table)?;
    Ok(kept::fingerprint(&bytes))
}

/// Tiled's number for a tile, or -1.
fn index(tileset: &Tileset, tile: Option<TileId>) -> i64 {
    tile.and_then(|tile| tileset.index_of(tile)).map_or(-1, i64::from)
}

impl Style<'_> {
    /// Adds a sheet, a tile's image or a layer's.
    pub(super) fn image(&self, table: &mut Table<'_>, file: &str, size: UVec2, transparent: Option<Colour>) {
        let (file, size) = (Item::Path(file.into()), Some(size).filter(|size| size.min_element() > 0));
        let key = transparent.filter(|colour| colour.0[3] > 0.0).map(|colour| hex(colour.with_alpha(1.0), false));
        let (width, height) = (size.map(|size| size.x), size.map(|size| size.y));
        if self.syntax == Syntax::Xml {
            let mut image = Table::new("image").with("source", file);
            image.maybe("trans", key.as_deref().map(|key| &key[1..])).maybe("width", width).maybe("height", height);
            table.set("image", image);
        } else {
            table.set("image", file).maybe("transparentcolor", key);
            if self.syntax == Syntax::Json || table.tag == "tileset" {
                table.maybe("imagewidth", width).maybe("imageheight", height);
            }
        }
    }

    /// Adds all that a tileset says of itself.
    pub(super) fn tileset(&self, table: &mut Table<'_>, tileset: &Tileset) {
        let (about, is_lua, is_sheet) = (&tileset.about, self.syntax == Syntax::Lua, tileset.is_sheet());
        let largest = tileset
            .tiles
            .keys()
            .filter_map(|&tile| tileset.picture(tile))
            .map(|picture| picture.size)
            .reduce(UVec2::max);
        let tile_size = largest.unwrap_or(tileset.tile_size);
        table.set("name", about.name.as_str()).unless("class", about.class.as_str(), "");
        table.set("tilewidth", tile_size.x).set("tileheight", tile_size.y);
        table.usually("spacing", tileset.spacing, 0).usually("margin", tileset.margin, 0);
        table.set("tilecount", if is_sheet { numbers_in(tileset) } else { tileset.tiles.len() as u32 });
        table.set("columns", if is_sheet { tileset.shape().x } else { 0 });
        table.maybe("backgroundcolor", about.extra.get(kept::BACKGROUND).and_then(Value::to::<Colour>));
        table.usually("objectalignment", word(&words::ALIGNMENTS, tileset.alignment), "unspecified");
        table.maybe("tilerendersize", tileset.fit_to_grid.then_some("grid"));
        table.maybe("fillmode", tileset.keep_aspect.then_some("preserve-aspect-fit"));
        if is_lua || tileset.tile_offset != DVec2::ZERO {
            let DVec2 { x, y } = tileset.tile_offset.round();
            table.set("tileoffset", Table::new("tileoffset").with("x", x).with("y", y));
        }
        let grid = |name| about.extra.get(kept::GRID).and_then(|grid| grid.entry(name));
        if is_lua || grid("size").is_some() {
            let size = grid("size").and_then(Value::to).unwrap_or(tile_size.as_dvec2());
            let orientation = grid("orientation").and_then(Value::as_str).unwrap_or("orthogonal");
            table.set(
                "grid",
                Table::new("grid").with("orientation", orientation).with("width", size.x).with("height", size.y),
            );
        }
        let Tileset { may_flip_x, may_flip_y, may_turn, prefer_unturned, .. } = *tileset;
        if !is_lua && (may_flip_x || may_flip_y || may_turn || prefer_unturned) {
            let turns = Table::new("transformations").with("hflip", may_flip_x).with("vflip", may_flip_y);
            table.set("transformations", turns.with("rotate", may_turn).with("preferuntransformed", prefer_unturned));
        }
        self.properties(table, &about.properties, &about.extra);
        if is_sheet {
            self.image(table, &tileset.image.0, tileset.image_size, tileset.transparent);
        }
        let tiles = Vec::from_iter(tileset.tiles.iter().filter_map(|(&id, tile)| self.tile(tileset, id, tile)));
        let sets = Vec::from_iter(tileset.terrain_sets.iter().map(|set| self.terrain_set(tileset, set)));
        for (key, list) in [("tiles", tiles), ("wangsets", sets)] {
            table.maybe(key, Some(list).filter(|list| is_lua || !list.is_empty()));
        }
    }

    fn tile<'a>(&self, tileset: &Tileset, id: TileId, tile: &Tile) -> Option<Table<'a>> {
        let Some(number) = tileset.index_of(id) else {
            self.warn(format!("tileset {:?}: tiles past its sheet's right edge are left out", tileset.about.name));
            return None;
        };
        let mut table = Table::new("tile").with("id", number);
        table.unless("type", tile.about.class.as_str(), "").unless("probability", tile.probability, 1.0);
        if !tile.about.properties.is_empty() {
            self.properties(&mut table, &tile.about.properties, &tile.about.extra);
        }
        if let Some(picture) = tileset.picture(id).filter(|_| !tileset.is_sheet()) {
            let is_cropped = tile.crop_size.min_element() > 0;
            table.maybe("x", is_cropped.then_some(picture.corner.x)).maybe("y", is_cropped.then_some(picture.corner.y));
            if is_cropped || self.syntax == Syntax::Lua {
                table.set("width", picture.size.x).set("height", picture.size.y);
            }
            self.image(&mut table, picture.image, tile.image_size, None);
        }
        if !tile.collision.is_empty() {
            let mut shapes = self.layer_head("objectgroup", &Layer::default(), None);
            let objects = (1..).zip(&tile.collision).map(|(id, shape)| self.object(shape, Some(id), None));
            shapes.set("draworder", "index").set("objects", Vec::from_iter(objects));
            table.set(if self.syntax == Syntax::Lua { "objectGroup" } else { "objectgroup" }, shapes);
        }
        let frames = tile.frames.iter().map(|frame| {
            Table::new("frame")
                .with("tileid", tileset.index_of(frame.tile).unwrap_or(number))
                .with("duration", frame.milliseconds)
        });
        table.maybe("animation", (!tile.frames.is_empty()).then(|| Vec::from_iter(frames)));
        Some(table).filter(|table| table.entries.len() > 1)
    }

    fn terrain_set<'a>(&self, tileset: &Tileset, set: &TerrainSet) -> Table<'a> {
        let mut table = Table::new("wangset").with("name", set.about.name.as_str());
        table.unless("class", set.about.class.as_str(), "");
        table.set(if self.syntax == Syntax::Lua { "wangsettype" } else { "type" }, set.kind.name());
        table.set("tile", index(tileset, set.icon));
        let terrains = set.terrains.iter().map(|terrain| {
            let mut table = Table::new("wangcolor").with("name", terrain.name.as_str());
            table.unless("class", terrain.class.as_str(), "").set("color", terrain.colour);
            table.set("tile", index(tileset, terrain.icon)).set("probability", terrain.probability);
            self.properties(&mut table, &terrain.properties, &terrain.extra);
            table
        });
        // Tiled refuses a mark whose terrain has been deleted.
        let known = |&mark: &u8| if usize::from(mark) <= set.terrains.len() { mark } else { 0 };
        let tiles = set.marks.iter().filter_map(|(&tile, marks)| {
            Some(
                Table::new("wangtile")
                    .with("tileid", tileset.index_of(tile)?)
                    .with("wangid", Vec::from_iter(marks.iter().map(known))),
            )
        });
        table.set("colors", Vec::from_iter(terrains)).set("wangtiles", Vec::from_iter(tiles));
        self.properties(&mut table, &set.about.properties, &set.about.extra);
        table
    }
}
