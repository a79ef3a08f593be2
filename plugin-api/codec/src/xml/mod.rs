//! Scenes as XML: `NAME.mq.xml`.

mod elements;
mod escape;
mod read;
mod value;
mod write;

pub use read::read;
pub use write::Writer;

/// The version that [`Writer`] writes, and the newest that [`read()`] accepts.
pub const VERSION: u32 = 1;
