//! Prefabs, and scenes side by side.

mod instances;
pub mod room;
mod scenes;
mod together;
