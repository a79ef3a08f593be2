//! A draft of changes to a blob with an element for each cell, which reads and writes only the chunks that it uses.

use std::collections::BTreeMap;
use std::sync::Arc;

use maquette_sdk::model::glam::IVec2;
use maquette_sdk::model::{Blob, ChunkKey};
use maquette_sdk::prelude::*;
use maquette_tiles::{CHUNK, locate};

struct Chunk<const N: usize> {
    key: ChunkKey,
    elements: Vec<[u8; N]>,
    changed: bool,
}

pub struct Chunked<'a, const N: usize> {
    object: Object<'a>,
    name: &'static str,
    chunks: Vec<Chunk<N>>,
    places: BTreeMap<ChunkKey, usize>,
    /// The chunk that was last used, which is nearly always the next.
    last: usize,
}

impl<'a, const N: usize> Chunked<'a, N> {
    pub fn new(object: Object<'a>, name: &'static str) -> Self {
        Self { object, name, chunks: Vec::new(), places: BTreeMap::new(), last: 0 }
    }

    fn chunk(&mut self, key: ChunkKey) -> &mut Chunk<N> {
        if self.chunks.get(self.last).is_none_or(|chunk| chunk.key != key) {
            self.last = *self.places.entry(key).or_insert_with(|| {
                let stored = self.object.chunk(self.name, key);
                let mut elements = stored.map_or_else(Vec::new, |bytes| bytes.as_chunks().0.to_vec());
                elements.resize((CHUNK * CHUNK) as usize, [0; N]);
                self.chunks.push(Chunk { key, elements, changed: false });
                self.chunks.len() - 1
            });
        }
        &mut self.chunks[self.last]
    }

    pub fn get(&mut self, at: IVec2) -> [u8; N] {
        let (key, index) = locate(at);
        self.chunk(key).elements[index]
    }

    pub fn set(&mut self, at: IVec2, element: [u8; N]) {
        let (key, index) = locate(at);
        let chunk = self.chunk(key);
        chunk.changed |= std::mem::replace(&mut chunk.elements[index], element) != element;
    }

    /// Writes the chunks that have changed, and says whether there were any.
    pub fn store(&self) -> Result<bool> {
        let changed = self.chunks.iter().filter(|chunk| chunk.changed);
        let bytes = changed.map(|chunk| (chunk.key, chunk.elements.as_flattened()));
        let bytes: Vec<_> = bytes.map(|(key, all)| (key, all.iter().any(|byte| *byte != 0).then_some(all))).collect();
        if bytes.is_empty() {
            return Ok(false);
        }
        if self.object.blob_stamp(self.name).is_none() {
            let blob = Blob { element_size: N as _, chunks: Default::default() };
            self.object.set(self.name, Value::Blob(Arc::new(blob)))?;
        }
        self.object.store_chunks(self.name, &bytes).map(|()| true)
    }
}
