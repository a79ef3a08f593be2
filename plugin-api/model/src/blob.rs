//! Bulk data, such as tiles or heights, as immutable chunks.

use std::collections::BTreeMap;
use std::sync::Arc;

/// Where a chunk lies. Its meaning is the owning plugin's.
pub type ChunkKey = [i32; 3];

/// Chunks of equal-sized elements. Copies share the chunks that they have not changed.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Blob {
    /// Bytes in one element, at least 1. Merging compares element by element.
    pub element_size: u32,
    /// Each chunk's length is a multiple of `element_size`.
    pub chunks: BTreeMap<ChunkKey, Arc<[u8]>>,
}
