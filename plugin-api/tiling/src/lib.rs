//! Tile maps in the open scene, for the plugins that draw, paint and play them.

mod look;
mod making;
mod scene;
mod viewport;

pub use look::{Look, faded, times};
pub use making::{create, link};
pub use scene::{Scene, tileset};
pub use viewport::{draw_grid, world_from_layer};
