//! Scenes as checksummed chunks, `NAME.mqb`, and the same encoding for the crash journal's payloads.

mod decode;
mod encode;
mod layout;
mod payload;
mod read;
mod write;

pub(crate) use layout::claims;
pub use payload::{decode_declarations, decode_ops, encode_declarations, encode_ops};
pub use read::read;
pub use write::Writer;

/// The version that [`Writer`] writes, and the newest that [`read()`] accepts.
pub const VERSION: u32 = 1;
