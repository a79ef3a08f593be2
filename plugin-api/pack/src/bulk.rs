//! Reading and replacing some of a blob's chunks, at the cost of those alone.

use std::sync::Arc;

use maquette_model::{Blob, ChunkKey, Id, Value};

use crate::{Outcome, Run};

/// The part of a blob whose keys lie in an inclusive box. Without bytes, each chunk is empty.
fn chunks_within(blob: &Blob, least: ChunkKey, most: ChunkKey, with_bytes: bool) -> Blob {
    let bytes = |key| blob.chunks.get(&key).filter(|_| with_bytes).cloned().unwrap_or_default();
    let chunks = blob.chunks.stamps(least, most).into_iter().map(|(key, _)| (key, bytes(key))).collect();
    Blob { element_size: blob.element_size, chunks }
}

/// A blob with another's chunks put in, of which an empty one removes its key.
pub fn with_chunks(blob: &Blob, changes: &Blob) -> Outcome<Blob> {
    let mut changed = blob.clone();
    for (key, bytes) in changes.chunks.iter() {
        if !bytes.len().is_multiple_of(blob.element_size as usize) {
            return Err(format!("{} bytes are no whole number of elements of {}", bytes.len(), blob.element_size));
        } else if bytes.is_empty() {
            changed.chunks.remove(key);
        } else {
            changed.chunks.insert(*key, bytes.clone());
        }
    }
    Ok(changed)
}

/// What [`Runtime::chunks`](crate::Runtime::chunks) gives for a value.
pub(crate) fn part_of(value: Option<Value>, least: ChunkKey, most: ChunkKey, with_bytes: bool) -> Option<Blob> {
    let Some(Value::Blob(blob)) = value else { return None };
    Some(chunks_within(&blob, least, most, with_bytes))
}

impl Run<'_> {
    /// One chunk of a blob.
    pub fn chunk(&self, object: Id, property: &str, key: ChunkKey) -> Option<Arc<[u8]>> {
        self.chunks(object, property, key, key)?.chunks.get(&key).cloned()
    }

    /// The part of a blob whose keys lie in an inclusive box, or `None` if the property is no blob.
    pub fn chunks(&self, object: Id, property: &str, least: ChunkKey, most: ChunkKey) -> Option<Blob> {
        self.runtime.chunks(object, property, least, most, true)
    }

    /// The keys alone of those chunks.
    pub fn chunk_keys(&self, object: Id, property: &str, least: ChunkKey, most: ChunkKey) -> Vec<ChunkKey> {
        let part = self.runtime.chunks(object, property, least, most, false);
        part.map(|part| part.chunks.keys().copied().collect()).unwrap_or_default()
    }

    /// Replaces or removes some chunks of a blob.
    pub fn store_chunks(&mut self, object: Id, property: &str, chunks: &[(ChunkKey, Option<&[u8]>)]) -> Outcome {
        let chunks = chunks.iter().map(|(key, bytes)| (*key, Arc::from(bytes.unwrap_or_default()))).collect();
        self.runtime.store_chunks(object, property, &Blob { element_size: 1, chunks })
    }
}
