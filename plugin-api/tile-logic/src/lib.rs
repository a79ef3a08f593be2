//! The runtime pack for tile maps: queries for cells, pictures and collision shapes, and nodes that read and set cells.
//!
//! Every point is in the world, in metres with Y up. `docs/play-2d.md` lists the arguments and answers.

mod cells;
mod layer;
mod nodes;
mod pictures;
mod records;
mod shapes;
mod solidity;

use maquette_pack::NodeType;
pub use solidity::{COLLIDER, Solidity};

/// Its queries and nodes.
pub fn pack() -> Vec<NodeType> {
    [cells::queries(), pictures::queries(), shapes::queries(), nodes::nodes()].concat()
}
