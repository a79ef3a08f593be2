//! The tiles that a file's numbers stand for.

use maquette_tiles::{Cell, Slot, TileId, Tileset};

use crate::import;

/// Numbers below this are looked up, not worked out.
const TABLE: u32 = 1 << 16;
const STRAY: Cell = Cell(u32::MAX);

/// What one file's tile numbers mean.
#[derive(Default)]
pub struct Gids {
    /// Each tileset's first number and its place among those read, in order of number.
    firsts: Vec<(u32, usize)>,
    table: Vec<Cell>,
    /// Whether a number has been out of range.
    pub has_strayed: bool,
}

impl Gids {
    pub fn new(mut firsts: Vec<(u32, usize)>, tilesets: &[Tileset]) -> Self {
        firsts.sort_by_key(|&(first, _)| first);
        let mut gids = Self { firsts, table: Vec::new(), has_strayed: false };
        let end =
            gids.firsts.last().map_or(1, |&(first, at)| first.saturating_add(tilesets[at].tile_ids().len() as u32));
        let known =
            |number| Some(gids.find(number, tilesets)).filter(|(_, known)| *known).map_or(STRAY, |(cell, _)| cell);
        gids.table = (0..end.clamp(1, TABLE)).map(known).collect();
        gids
    }

    /// A number's cell, and whether it is in range.
    fn find(&self, number: u32, tilesets: &[Tileset]) -> (Cell, bool) {
        match self.firsts[..self.firsts.partition_point(|&(first, _)| first <= number)].last() {
            _ if number == 0 => (Cell::EMPTY, true),
            None => (Cell::new(Slot::LAST, TileId(number)), false),
            Some(&(first, at)) => {
                let (tileset, cell) = (&tilesets[at], import::cell_of(&tilesets[at], number - first));
                (cell, tileset.picture(cell.tile()).is_some())
            }
        }
    }

    /// The cell for a number with its flags.
    #[inline]
    pub fn cell(&mut self, gid: u32, tilesets: &[Tileset]) -> Cell {
        let number = gid & !Cell::FLAGS;
        let cell = self.table.get(number as usize).copied().filter(|&cell| cell != STRAY).unwrap_or_else(|| {
            let (cell, known) = self.find(number, tilesets);
            self.has_strayed |= !known;
            cell
        });
        cell.with_flags(gid)
    }
}
