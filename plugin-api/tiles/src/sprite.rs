//! One tile or picture, as an object of its own.

use maquette_model::{Colour, Id};

use crate::field::{Refine, stored};
use crate::{Asset, Cell, Slot, TileId};

stored! {
    /// What a sprite shows. It names its tileset itself, so it needs no map.
    Sprite {
        /// The tileset that its tile is from.
        tileset: Option<Id> = None,
        /// The column and row of its tile.
        tile: TileId = TileId(0) => .at_least(0.0),
        /// A picture to show if it has no tileset.
        image: Asset = Asset::default() => .image(),
        /// Mirrored left to right.
        flip_x: bool = false,
        /// Mirrored top to bottom.
        flip_y: bool = false,
        /// Its X and Y are swapped.
        flip_diagonal: bool = false,
        /// Tiled's fourth flag, which changes nothing on a sprite.
        turn_120: bool = false => .hidden(),
        /// Multiplies its colours.
        tint: Colour = Colour::WHITE,
        /// It is in front of any sprite of its layer that has a lower one.
        order: i32 = 0,
    }
}

impl Sprite {
    /// Its tile and flags, for a map that has its tileset in `slot`.
    pub fn cell(&self, slot: Slot) -> Cell {
        let flags = [self.flip_x, self.flip_y, self.flip_diagonal, self.turn_120];
        Cell::new(slot, self.tile).with_flags(flags.into_iter().fold(0, |bits, flag| bits << 1 | u32::from(flag)) << 28)
    }

    /// The sprite that shows `cell` from `tileset`.
    pub fn showing(tileset: Option<Id>, cell: Cell) -> Self {
        let [flip_x, flip_y, flip_diagonal, turn_120] =
            [Cell::FLIP_X, Cell::FLIP_Y, Cell::FLIP_DIAGONAL, Cell::TURN_120].map(|flag| cell.0 & flag != 0);
        Self { tileset, tile: cell.tile(), flip_x, flip_y, flip_diagonal, turn_120, ..Self::default() }
    }
}
