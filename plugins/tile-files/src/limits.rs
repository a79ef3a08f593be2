//! The most that a map may ask for. `docs/tile-files.md` states these.

/// Cells in all the layers of one file.
pub const CELLS: u64 = 1 << 27;
/// Cells along one side of a layer or a chunk.
pub const SIDE: u32 = 1 << 16;
/// Pixels along one side of the sheet that a file's own tiles are laid out on.
pub const SHEET_SIDE: u32 = 8_192;
/// Levels of elements or JSON objects inside each other.
pub const DEPTH: usize = 100;
/// Bytes in a tileset, template or level that a map names.
pub const FILE_BYTES: u64 = 512 << 20;
/// Tilesets in one map. The last slot is for tiles whose tileset is not known.
pub const TILESETS: usize = maquette_tiles::Slot::LAST.0 as usize - 1;
/// Frames that one tileset's chains or strands may come to as lists.
pub const FRAMES: usize = 1 << 18;
/// Boxes that one tileset's obstruction masks may come to.
pub const MASK_BOXES: usize = 1 << 18;
