//! Particle emitters, for the editor and for games. Where every particle is follows from the seed and the time alone.

mod control;
mod emitter;

pub use control::pack;
pub use emitter::{Emitter, Particle};

/// The type of an emitter.
pub const EMITTER: &str = "particles.emitter";
