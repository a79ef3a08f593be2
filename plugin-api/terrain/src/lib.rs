//! Height fields, with no editor: for the terrain plugin, and for games that read or draw its terrain.
//!
//! A terrain is a square of samples, centred on its object's origin, with columns along +X and rows along +Z.

pub mod brush;
pub mod detail;
pub mod generator;
mod grid;
mod ground;
pub mod layers;
pub mod noise;
mod queries;
mod samples;

pub use grid::{Area, Grid};
pub use ground::Ground;
pub use queries::pack;
pub use samples::{CHUNK, Draft, Patch, Sample, Source, chunks_of, gather};

/// The type of a terrain, and the properties that games read.
pub mod names {
    /// The type.
    pub const TERRAIN: &str = "terrain.heightfield";
    /// Samples a side.
    pub const RESOLUTION: &str = "resolution";
    /// Metres a side.
    pub const SIZE: &str = "size";
    /// A blob of `f32`s.
    pub const HEIGHTS: &str = "heights";
    /// A blob of four bytes a sample: how much of each layer has been painted there.
    pub const PAINT: &str = "paint";
    /// Whether there is water.
    pub const WATER: &str = "water";
    /// The height of its surface.
    pub const WATER_LEVEL: &str = "water_level";
}
