//! A layer's cells, as square chunks that are stored, undone and merged apart.

use std::collections::BTreeMap;
use std::sync::Arc;

use maquette_model::glam::IVec2;
use maquette_model::{Blob, ChunkKey, Value};

use crate::Cell;

/// Cells along one side of a chunk.
pub const CHUNK: i32 = 32;
/// Bytes in a chunk: a little-endian [`Cell`] for each place, row by row.
pub const CHUNK_BYTES: usize = (CHUNK * CHUNK) as usize * 4;

/// The chunk that holds the cell at `at`, and which of its cells that is.
#[inline]
pub fn locate(at: IVec2) -> (ChunkKey, usize) {
    let (chunk, within) = (at.div_euclid(IVec2::splat(CHUNK)), at.rem_euclid(IVec2::splat(CHUNK)));
    ([chunk.x, chunk.y, 0], (within.y * CHUNK + within.x) as usize)
}

/// Where a chunk's first cell is. Keys that no cell could have are brought within range.
#[inline]
pub fn chunk_origin(key: ChunkKey) -> IVec2 {
    IVec2::new(key[0], key[1]).clamp(IVec2::splat(i32::MIN / CHUNK), IVec2::splat(i32::MAX / CHUNK)) * CHUNK
}

/// One cell of a chunk's bytes, or an empty one if they are too short.
#[inline]
pub fn cell_in(chunk: &[u8], index: usize) -> Cell {
    chunk.as_chunks().0.get(index).map_or(Cell::EMPTY, |bytes| Cell(u32::from_le_bytes(*bytes)))
}

/// The cells of a chunk that are not empty, row by row, with their places in the map.
pub fn chunk_cells(key: ChunkKey, chunk: &[u8]) -> impl Iterator<Item = (IVec2, Cell)> + '_ {
    let origin = chunk_origin(key);
    let cells = (0..CHUNK * CHUNK).zip(chunk.as_chunks().0).map(|(at, bytes)| (at, Cell(u32::from_le_bytes(*bytes))));
    cells
        .filter(|(_, cell)| !cell.is_empty())
        .map(move |(at, cell)| (origin + IVec2::new(at % CHUNK, at / CHUNK), cell))
}

/// Cells without bounds. X runs right and Y down. Copies share the chunks that they have not changed.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    /// Each is [`CHUNK_BYTES`] long.
    chunks: BTreeMap<ChunkKey, Arc<[u8]>>,
}

impl Cells {
    /// The cell at `at`.
    pub fn get(&self, at: IVec2) -> Cell {
        let (key, index) = locate(at);
        self.chunks.get(&key).map_or(Cell::EMPTY, |chunk| cell_in(chunk, index))
    }

    /// Replaces the cell at `at`.
    pub fn set(&mut self, at: IVec2, cell: Cell) {
        self.set_row(at, &[cell]);
    }

    /// Replaces cells from `start` rightwards. Much quicker than one at a time.
    pub fn set_row(&mut self, start: IVec2, mut row: &[Cell]) {
        let mut at = start;
        while !row.is_empty() {
            let (key, index) = locate(at);
            let (run, rest) = row.split_at(row.len().min(CHUNK as usize - index % CHUNK as usize));
            if run.iter().any(|cell| !cell.is_empty()) || self.chunks.contains_key(&key) {
                let chunk = Arc::make_mut(self.chunks.entry(key).or_insert_with(|| Arc::from([0; CHUNK_BYTES])));
                for (bytes, cell) in chunk.as_chunks_mut().0[index..].iter_mut().zip(run) {
                    *bytes = if cell.is_empty() { [0; 4] } else { cell.0.to_le_bytes() };
                }
            }
            let Some(next) = at.x.checked_add(run.len() as i32) else { return };
            (at.x, row) = (next, rest);
        }
    }

    /// Fills `row` with the cells from `start` rightwards.
    pub fn get_row(&self, start: IVec2, mut row: &mut [Cell]) {
        let mut at = start;
        while !row.is_empty() {
            let (key, index) = locate(at);
            let (run, rest) = row.split_at_mut(row.len().min(CHUNK as usize - index % CHUNK as usize));
            match self.chunks.get(&key) {
                Some(chunk) => {
                    let stored = &chunk.as_chunks().0[index..];
                    run.iter_mut().zip(stored).for_each(|(cell, bytes)| *cell = Cell(u32::from_le_bytes(*bytes)));
                }
                None => run.fill(Cell::EMPTY),
            }
            (at.x, row) = (at.x.saturating_add(run.len() as i32), rest);
        }
    }

    /// Every cell that is not empty, chunk by chunk.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, Cell)> + '_ {
        self.chunks.iter().flat_map(|(key, chunk)| chunk_cells(*key, chunk))
    }

    /// How many cells are not empty.
    pub fn count(&self) -> usize {
        self.iter().count()
    }

    /// The least and greatest column and row in use.
    pub fn bounds(&self) -> Option<(IVec2, IVec2)> {
        self.iter().map(|(at, _)| (at, at)).reduce(|(least, most), (at, _)| (least.min(at), most.max(at)))
    }

    /// The chunks that hold anything.
    pub fn chunks(&self) -> impl Iterator<Item = (ChunkKey, &Arc<[u8]>)> {
        self.chunks.iter().filter(|(_, chunk)| chunk.iter().any(|byte| *byte != 0)).map(|(key, chunk)| (*key, chunk))
    }

    /// The cells that a blob holds. A chunk of the wrong length is cut or padded.
    pub fn from_blob(blob: &Blob) -> Self {
        blob.chunks.iter().map(|(key, chunk)| (*key, Arc::clone(chunk))).collect()
    }

    /// The value of a layer's `cells`.
    pub fn to_value(&self) -> Value {
        let chunks = self.chunks().map(|(key, chunk)| (key, Arc::clone(chunk))).collect();
        Value::Blob(Arc::new(Blob { element_size: 4, chunks }))
    }
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        self.chunks().eq(other.chunks())
    }
}

impl FromIterator<(ChunkKey, Arc<[u8]>)> for Cells {
    fn from_iter<I: IntoIterator<Item = (ChunkKey, Arc<[u8]>)>>(chunks: I) -> Self {
        let whole = |chunk: Arc<[u8]>| match chunk.len() {
            CHUNK_BYTES => chunk,
            _ => chunk.iter().copied().chain(std::iter::repeat(0)).take(CHUNK_BYTES).collect(),
        };
        Self { chunks: chunks.into_iter().map(|(key, chunk)| (key, whole(chunk))).collect() }
    }
}

impl FromIterator<(IVec2, Cell)> for Cells {
    fn from_iter<I: IntoIterator<Item = (IVec2, Cell)>>(placed: I) -> Self {
        let mut cells = Self::default();
        placed.into_iter().for_each(|(at, cell)| cells.set(at, cell));
        cells
    }
}
