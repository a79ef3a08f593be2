//! Maquette's tile maps: cells, grids, tilesets, layers and animation, as records and in memory. No I/O and no UI.

mod animation;
mod cell;
mod cells;
mod field;
mod grid;
mod map;
mod object;
mod read;
pub mod schema;
mod source;
mod sprite;
mod strays;
mod tileset;
mod write;

pub use animation::{Frame, Playback, Strand};
pub use cell::{Cell, Slot, TileId};
pub use cells::{CHUNK, CHUNK_BYTES, Cells, cell_in, chunk_cells, chunk_origin, locate};
pub use field::{Asset, Field, Stored, Values};
pub use grid::{Grid, Orientation, RenderOrder, StaggerAxis, StaggerIndex};
pub use map::{About, Content, DrawOrder, ImageLayer, Layer, Map, ObjectLayer, Obstruction, TileLayer, Zone};
pub use object::{Across, Down, Lettering, Object, Shape};
pub use source::Source;
pub use sprite::Sprite;
pub use strays::Strays;
pub use tileset::{Alignment, Marks, Picture, Terrain, TerrainKind, TerrainSet, Tile, Tileset};
pub use write::Recorder;
