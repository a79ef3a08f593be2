//! Blockout shapes.

pub mod bench;
mod cutting;
mod drawing;
mod painting;
mod shapes;
