//! Prefabs, and scenes side by side.

mod instances;
mod room;
mod scenes;
mod together;
mod wandering;
