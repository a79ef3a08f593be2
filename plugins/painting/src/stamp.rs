//! A stamp: tiles in a pattern, which belongs to no one map.

use maquette_sdk::model::Id;
use maquette_sdk::model::glam::IVec2;
use maquette_tiles::{Cell, Slot, TileId};

use crate::lattice::{Lattice, Turn};
use crate::region;

/// What a cell holds, with its tileset named outright, since each map numbers its tilesets in its own way.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Piece {
    /// If there is one, the cell's slot means nothing.
    pub tileset: Option<Id>,
    pub cell: Cell,
}

impl Piece {
    pub fn tile(tileset: Id, tile: TileId) -> Self {
        Self { tileset: Some(tileset), cell: Cell::new(Slot(1), tile) }
    }

    /// A zone's number, or an obstruction's.
    pub fn number(number: u32) -> Self {
        Self { tileset: None, cell: Cell::number(number) }
    }

    pub fn is_number(self) -> bool {
        self.cell.slot() == Slot(0)
    }
}

/// Its gaps leave what is under them. One with no pieces at all erases.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Stamp {
    pub pieces: Vec<(IVec2, Piece)>,
    /// The cell of the pattern that goes under the pointer.
    pub anchor: IVec2,
    /// The least and greatest column and row of the pattern, gaps included.
    pub bounds: (IVec2, IVec2),
}

impl Stamp {
    pub fn new(pieces: Vec<(IVec2, Piece)>, (least, most): (IVec2, IVec2)) -> Self {
        Self { pieces, anchor: least + (most - least + 1) / 2, bounds: (least, most) }
    }

    pub fn of(piece: Piece) -> Self {
        Self::new(vec![(IVec2::ZERO, piece)], (IVec2::ZERO, IVec2::ZERO))
    }

    /// Its columns and rows.
    pub fn size(&self) -> IVec2 {
        self.bounds.1 - self.bounds.0 + 1
    }

    /// Mirrored or turned about its anchor. `flags` says whether each piece is too.
    pub fn turned(&self, lattice: Lattice, turn: Turn, flags: bool) -> Self {
        let pivot = lattice.place(self.anchor);
        let moved = |at: IVec2| lattice.cell(pivot + lattice.turn_step(turn, lattice.place(at) - pivot));
        let shown = |piece: Piece| Piece { cell: lattice.turn_cell(turn, piece.cell), ..piece };
        let pieces = self.pieces.iter().map(|&(at, piece)| (moved(at), if flags { shown(piece) } else { piece }));
        let pieces: Vec<_> = pieces.collect();
        // A staggered box does not stay one, and would grow with each turn.
        let corners = [self.bounds.0, self.bounds.1].map(moved).into_iter().filter(|_| !lattice.0.is_staggered());
        let bounds = region::bounds(pieces.iter().map(|(at, _)| *at).chain(corners));
        Self::new(pieces, bounds.unwrap_or(self.bounds))
    }
}
