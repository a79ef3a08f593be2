//! What is remembered of a terrain between calls, so that a dab costs what it touches.
//!
//! All of it follows from the object. A brush says what it wrote; any other change is found by the chunks' stamps.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

use maquette_sdk::fingerprint;
use maquette_sdk::model::ChunkKey;
use maquette_sdk::prelude::*;
use maquette_terrain::detail::{Tile, top_level};
use maquette_terrain::{Area, CHUNK, Draft, Grid, Patch, names};

/// The chunks of one blob that have been read.
pub struct Copied {
    name: &'static str,
    stamp: Cell<Option<u64>>,
    /// In the order of their keys.
    stamps: RefCell<Vec<(ChunkKey, u64)>>,
    chunks: RefCell<HashMap<ChunkKey, Option<Arc<[u8]>>>>,
}

impl Copied {
    fn new(name: &'static str) -> Self {
        Self { name, stamp: Cell::default(), stamps: RefCell::default(), chunks: RefCell::default() }
    }

    pub fn chunk(&self, object: Object<'_>, key: ChunkKey) -> Option<Arc<[u8]>> {
        self.chunks.borrow_mut().entry(key).or_insert_with(|| object.chunk(self.name, key)).clone()
    }

    /// Forgets the chunks that have changed, and says where they are.
    fn catch_up(&self, object: Object<'_>, grid: Grid) -> Vec<Area> {
        let stamp = object.blob_stamp(self.name);
        if self.stamp.replace(stamp) == stamp {
            return Vec::new();
        }
        let last = grid.cells() / CHUNK;
        let now = object.chunk_stamps(self.name, [0; 3], [last, last, 0]);
        let (was, mut chunks) = (self.stamps.replace(now), self.chunks.borrow_mut());
        let changed = differences(&was, &self.stamps.borrow());
        changed.into_iter().inspect(|key| drop(chunks.remove(key))).map(Area::of_chunk).collect()
    }
}

pub struct Mirror {
    pub grid: Grid,
    pub heights: Copied,
    pub paint: Copied,
    /// The version of each tile that has changed since `first`.
    versions: RefCell<HashMap<Tile, u64>>,
    first: Cell<Option<u64>>,
    /// For each row of chunks: its span, and that of each chunk.
    spans: RefCell<Vec<(Span, Vec<Span>)>>,
}

/// The least and greatest height, if they are known.
type Span = Option<[f32; 2]>;

impl Mirror {
    pub fn new(grid: Grid) -> Self {
        let (heights, paint) = (Copied::new(names::HEIGHTS), Copied::new(names::PAINT));
        let across = (grid.cells() / CHUNK + 1) as usize;
        let spans = vec![(None, vec![None; across]); across].into();
        Self { grid, heights, paint, versions: RefCell::default(), first: Cell::default(), spans }
    }

    pub fn catch_up(&self, object: Object<'_>) {
        let changed = [&self.heights, &self.paint].map(|blob| blob.catch_up(object, self.grid));
        match self.first.get() {
            Some(_) => self.note(&changed.concat()),
            None => self.first.set(Some(self.stamp())),
        }
    }

    /// Writes a draft of one of its blobs to the object.
    pub fn store(&self, object: Object<'_>, blob: &Copied, draft: &Draft<'_>) -> Result {
        if draft.changed.is_empty() {
            return Ok(());
        }
        let chunks: Vec<_> = draft.changed.iter().map(|(key, chunk)| (*key, chunk.as_deref())).collect();
        object.store_chunks(blob.name, &chunks)?;
        for (&key, chunk) in &draft.changed {
            blob.chunks.borrow_mut().insert(key, chunk.clone());
            let mut stamps = blob.stamps.borrow_mut();
            let place = stamps.binary_search_by_key(&key, |one| one.0).map_or_else(|at| at..at, |at| at..at + 1);
            stamps.splice(place, object.chunk_stamps(blob.name, key, key));
        }
        blob.stamp.set(object.blob_stamp(blob.name));
        self.note(&draft.areas);
        Ok(())
    }

    fn stamp(&self) -> u64 {
        fingerprint((self.heights.stamp.get(), self.paint.stamp.get()))
    }

    fn note(&self, changed: &[Area]) {
        let (stamp, grid) = (self.stamp(), self.grid);
        let (mut versions, mut spans) = (self.versions.borrow_mut(), self.spans.borrow_mut());
        for area in changed.iter().filter_map(|area| area.within(grid.all())) {
            versions.extend((0..=top_level(grid)).flat_map(|at| Tile::over(area, at, grid)).map(|tile| (tile, stamp)));
            for chunk in area.squares(CHUNK).places() {
                let (row, chunks) = &mut spans[chunk.y as usize];
                (*row, chunks[chunk.x as usize]) = (None, None);
            }
        }
    }

    /// It changes when the heights or the paint that a tile shows do.
    pub fn version(&self, tile: Tile) -> Option<u64> {
        self.versions.borrow().get(&tile).copied().or(self.first.get())
    }

    /// The least and greatest height.
    pub fn span(&self, object: Object<'_>) -> [f32; 2] {
        let of_chunk = |key: ChunkKey| {
            let (area, chunk) = (Area::of_chunk(key).within(self.grid.all()), self.heights.chunk(object, key));
            let heights = area.filter(|_| chunk.is_some()).map(|area| Patch::<f32>::read(&|_| chunk.clone(), area));
            heights.map_or([0.0; 2], |patch| widest(patch.samples.into_iter().map(|height| [height; 2])))
        };
        let of_row = |z: i32, chunks: &mut [Span]| {
            widest(chunks.iter_mut().zip(0..).map(|(span, x)| *span.get_or_insert_with(|| of_chunk([x, z, 0]))))
        };
        let mut rows = self.spans.borrow_mut();
        widest(rows.iter_mut().zip(0..).map(|((span, chunks), z)| *span.get_or_insert_with(|| of_row(z, chunks))))
    }
}

/// The keys that only one of two ordered lists has, or that they stamp differently.
fn differences<'a>(mut was: &'a [(ChunkKey, u64)], mut now: &'a [(ChunkKey, u64)]) -> Vec<ChunkKey> {
    let mut keys = Vec::new();
    loop {
        let alike = was.iter().zip(now).take_while(|(old, new)| old == new).count();
        (was, now) = (&was[alike..], &now[alike..]);
        let Some(key) = was.first().into_iter().chain(now.first()).map(|one| one.0).min() else { return keys };
        keys.push(key);
        [was, now] = [was, now].map(|list| &list[usize::from(list.first().is_some_and(|one| one.0 == key))..]);
    }
}

fn widest(spans: impl Iterator<Item = [f32; 2]>) -> [f32; 2] {
    spans.fold([f32::MAX, f32::MIN], |[least, most], [low, high]| [least.min(low), most.max(high)])
}
