//! Tiles that their tileset lacks, in the words that readers and checks share.

use std::collections::BTreeMap;

use maquette_model::glam::IVec2;

use crate::{Cell, Slot, TileId, Tileset};

/// A layer's cells that are out of range: for each slot, the first, and how many there are.
#[derive(Default, Debug)]
pub struct Strays(BTreeMap<Slot, (IVec2, Cell, usize)>);

impl Strays {
    /// Counts one.
    pub fn note(&mut self, at: IVec2, cell: Cell) {
        self.0.entry(cell.slot()).or_insert((at, cell, 0)).2 += 1;
    }

    /// Counts all of another's.
    pub fn add(&mut self, other: &Self) {
        for (&slot, &(at, cell, count)) in &other.0 {
            self.0.entry(slot).or_insert((at, cell, 0)).2 += count;
        }
    }

    /// One for each slot.
    pub fn warnings<'a>(&self, tileset: impl Fn(Cell) -> Option<&'a Tileset>) -> Vec<String> {
        let describe = |&(at, cell, count): &(IVec2, Cell, usize)| {
            let cells = match count {
                1 => format!("the cell at {at} holds"),
                _ => format!("{count} cells, such as that at {at}, hold"),
            };
            match tileset(cell) {
                Some(tileset) => format!("{cells} {}", tileset.out_of_range(cell.tile())),
                None => format!("{cells} a tile that is out of range of every tileset, and drawn as a placeholder"),
            }
        };
        self.0.values().map(describe).collect()
    }
}

impl Tileset {
    /// A sheet whose size has never been known lacks nothing: its image is missing, which is reported as such.
    pub fn lacks(&self, tile: TileId) -> bool {
        self.picture(tile).is_none() && !(self.is_sheet() && self.image_size.min_element() == 0)
    }

    /// Names a tile that it lacks, to end a warning.
    pub fn out_of_range(&self, tile: TileId) -> String {
        let tile = match tile {
            // Readers put it for any number that a cell cannot hold.
            TileId::LAST => "a tile".into(),
            _ if self.is_sheet() => format!("the tile {}", tile.place()),
            _ => format!("the tile {}", tile.0),
        };
        format!("{tile}, which is out of range of the tileset {:?}, and drawn as a placeholder", self.about.name)
    }

    /// The warning for a sprite that shows this tile, if it needs one.
    pub fn sprite_warning(&self, tile: TileId) -> Option<String> {
        self.lacks(tile).then(|| format!("it shows {}", self.out_of_range(tile)))
    }
}
