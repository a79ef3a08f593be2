//! What one cell holds, in 32 bits.

use maquette_model::Value;
use maquette_model::glam::{DAffine2, DMat2, DVec2, UVec2};

use crate::Field;

/// Which tile of a tileset. In a sheet it is a column and a row, so it stays right when the sheet grows.
/// In a set of images it is any number up to [`Self::LAST`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Default)]
pub struct TileId(pub u32);

impl TileId {
    /// The most columns and rows that a sheet may have.
    pub const SHEET: UVec2 = UVec2::new(512, 1024);
    /// The greatest id.
    pub const LAST: Self = Self((1 << 19) - 1);

    /// The tile at a column and row of a sheet, if they are within [`Self::SHEET`].
    #[inline]
    pub fn at(column: u32, row: u32) -> Option<Self> {
        (column < Self::SHEET.x && row < Self::SHEET.y).then(|| Self(row * Self::SHEET.x + column))
    }

    /// Its column and row in a sheet.
    #[inline]
    pub fn place(self) -> UVec2 {
        UVec2::new(self.0 % Self::SHEET.x, self.0 / Self::SHEET.x)
    }
}

/// Stored as a column and a row, which is how a designer finds it.
impl Field for TileId {
    fn to_value(&self) -> Value {
        self.place().to_value()
    }

    fn from_value(value: &Value) -> Option<Self> {
        UVec2::from_value(value).map(|place| Self::at(place.x, place.y).unwrap_or(Self::LAST))
    }
}

/// A map's number for one of its tilesets, from 1 to [`Self::LAST`]. The map's property `tileset_N` refers to it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Default)]
pub struct Slot(pub u16);

impl Slot {
    /// The greatest slot.
    pub const LAST: Self = Self(511);

    /// The name of the map's property that refers to this slot's tileset.
    pub fn property(self) -> String {
        format!("tileset_{}", self.0)
    }

    /// The slot whose [`property`](Self::property) this is.
    pub fn of_property(name: &str) -> Option<Self> {
        let slot = Self(name.strip_prefix("tileset_")?.parse().ok()?);
        ((1..=Self::LAST.0).contains(&slot.0) && slot.property() == name).then_some(slot)
    }

    /// A slot that is not `taken`. It is scattered by the tileset's id, so that it stays the same when
    /// others come and go, and two people seldom choose the same.
    pub fn free(tileset: maquette_model::Id, taken: impl Fn(Self) -> bool) -> Option<Self> {
        let last = u64::from(Self::LAST.0);
        let start = maquette_model::splitmix::mixed(tileset.run() ^ tileset.serial()) % last;
        (0..last).map(|step| Self(((start + step) % last + 1) as u16)).find(|slot| !taken(*slot))
    }
}

/// Four flag bits, where Tiled has them, then nine of [`Slot`] and nineteen of [`TileId`]. Zero is empty.
///
/// With no slot it is a plain number, which is what zone and obstruction layers hold.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Default)]
#[repr(transparent)]
pub struct Cell(pub u32);

impl Cell {
    /// Nothing.
    pub const EMPTY: Self = Self(0);
    /// Mirrored left to right.
    pub const FLIP_X: u32 = 1 << 31;
    /// Mirrored top to bottom.
    pub const FLIP_Y: u32 = 1 << 30;
    /// X and Y are swapped, before the other flips. On a hexagonal map, a turn of 60° clockwise.
    pub const FLIP_DIAGONAL: u32 = 1 << 29;
    /// On a hexagonal map, a turn of 120° clockwise.
    pub const TURN_120: u32 = 1 << 28;
    /// All four flags.
    pub const FLAGS: u32 = 0xf << 28;

    /// A tile with no flags.
    #[inline]
    pub fn new(slot: Slot, tile: TileId) -> Self {
        Self(u32::from(slot.0 & Slot::LAST.0) << 19 | tile.0.min(TileId::LAST.0))
    }

    /// A plain number, up to [`TileId::LAST`].
    #[inline]
    pub fn number(number: u32) -> Self {
        Self::new(Slot(0), TileId(number))
    }

    /// Whether it holds nothing, whatever its flags.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 & !Self::FLAGS == 0
    }

    /// Its tileset, or `Slot(0)` for a plain number.
    #[inline]
    pub fn slot(self) -> Slot {
        Slot((self.0 >> 19) as u16 & Slot::LAST.0)
    }

    /// Its tile, or its plain number.
    #[inline]
    pub fn tile(self) -> TileId {
        TileId(self.0 & TileId::LAST.0)
    }

    /// Its flag bits, in place.
    #[inline]
    pub fn flags(self) -> u32 {
        self.0 & Self::FLAGS
    }

    /// The same tile with these flags. Other bits of `flags` are ignored, so a whole Tiled id will do.
    #[inline]
    pub fn with_flags(self, flags: u32) -> Self {
        Self(self.0 & !Self::FLAGS | flags & Self::FLAGS)
    }

    /// Takes pixels of a tile of `size` to where its flags put them, both from the top left with Y down.
    /// A diagonal flip swaps the sides of the box; on a hexagonal map the tile turns about its middle instead.
    pub fn flipped_from_tile(self, size: DVec2, hexagonal: bool) -> DAffine2 {
        let has = |flag: u32| self.0 & flag != 0;
        let sign = |flag| if has(flag) { -1.0 } else { 1.0 };
        let mirror = DMat2::from_diagonal(DVec2::new(sign(Self::FLIP_X), sign(Self::FLIP_Y)));
        let (matrix, flipped_size) = if hexagonal {
            let sixths = u8::from(has(Self::FLIP_DIAGONAL)) + 2 * u8::from(has(Self::TURN_120));
            (DMat2::from_angle(f64::from(sixths) * std::f64::consts::FRAC_PI_3) * mirror, size)
        } else if has(Self::FLIP_DIAGONAL) {
            (mirror * DMat2::from_cols(DVec2::Y, DVec2::X), DVec2::new(size.y, size.x))
        } else {
            (mirror, size)
        };
        DAffine2::from_mat2_translation(matrix, flipped_size / 2.0 - matrix * size / 2.0)
    }
}
