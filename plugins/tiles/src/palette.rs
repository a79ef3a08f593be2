//! The tilesets of one map, by slot.

use std::collections::BTreeMap;
use std::sync::Arc;

use maquette_sdk::fingerprint;
use maquette_sdk::prelude::*;
use maquette_tiles::{Cell, Grid, Slot, Source, Tileset, schema};
use maquette_tiling::{Scene, tileset};

pub struct Palette {
    tilesets: BTreeMap<Slot, Arc<Tileset>>,
    /// Differs whenever any of them does.
    pub version: u64,
}

impl Palette {
    pub fn of(editor: Editor<'_>, map: Option<Id>) -> Self {
        let scene = Scene(editor);
        let mut slots = map.map(|map| scene.slots(map)).unwrap_or_default();
        slots.retain(|(_, id)| scene.is(*id, schema::TILESET));
        let revisions: Vec<_> = slots.iter().map(|(slot, id)| (*slot, editor.object(*id).revision())).collect();
        let tilesets = slots.into_iter().map(|(slot, id)| (slot, tileset(editor, id))).collect();
        Self { tilesets, version: fingerprint(revisions) }
    }

    pub fn tileset(&self, cell: Cell) -> Option<&Tileset> {
        self.tilesets.get(&cell.slot()).map(Arc::as_ref)
    }

    pub fn is_animated(&self) -> bool {
        let has_frames = |tileset: &Tileset| tileset.tiles.values().any(|tile| !tile.frames.is_empty());
        self.tilesets.values().any(|tileset| !tileset.strands.is_empty() || has_frames(tileset))
    }

    /// How many pixels a tile may reach out of its cell's box, sideways and up or down, if it is not turned.
    pub fn overhang(&self, grid: &Grid) -> DVec2 {
        let of = |tileset: &Arc<Tileset>| {
            let size = match (tileset.fit_to_grid, tileset.is_sheet()) {
                (true, _) => grid.cell_size(),
                (false, true) => tileset.tile_size.as_dvec2(),
                (false, false) => tileset.tiles.keys().map(|tile| tileset.size_of(*tile)).fold(DVec2::ZERO, DVec2::max),
            };
            (size - grid.cell_size()).max(DVec2::ZERO) + tileset.tile_offset.abs()
        };
        self.tilesets.values().map(of).fold(DVec2::ZERO, DVec2::max)
    }
}
