//! Scenes as JSON: `NAME.mq.json`.

mod read;
mod seeds;
mod value;
mod write;

pub use read::read;
pub use write::Writer;

/// The version that [`Writer`] writes, and the newest that [`read()`] accepts.
pub const VERSION: u32 = 1;
