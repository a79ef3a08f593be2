//! The scenery of tile, obstruction and zone layers: a piece for each chunk that is in sight.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::HashMap;
use maquette_sdk::Bounds;
use maquette_sdk::model::ChunkKey;
use maquette_sdk::model::glam::IVec2;
use maquette_sdk::model::visual::{ModelVisual, Sight};
use maquette_sdk::prelude::*;
use maquette_sdk::{Scenery, Touch, fingerprint};
use maquette_tiles::schema::CELLS;
use maquette_tiles::{CHUNK, Cell, Grid, Orientation, Source, TileLayer, cell_in, chunk_cells, chunk_origin, locate};
use maquette_tiling::{Look, Scene};

use crate::batch::Batch;
use crate::ink::{Ink, Mark};
use crate::overview;

/// With more chunks than this in sight, those whose cells are small on screen give way to an overview.
const MANY_CHUNKS: usize = 96;
/// Screen pixels across a cell that counts as small.
const SMALL_CELL: f64 = 4.0;
/// Copies of a repeating layer, each way.
const MOST_COPIES: f64 = 48.0;
/// Chunks that are remembered at once.
const MOST_KNOWN: usize = 1 << 16;

/// A chunk's key and stamp.
pub type Stamped = (ChunkKey, u64);

/// Every chunk that the map reaches.
pub fn all_chunks(layer: Object<'_>, grid: &Grid) -> Vec<Stamped> {
    chunks_in(layer, grid, (IVec2::MIN, IVec2::MAX))
}

fn chunks_in(layer: Object<'_>, grid: &Grid, (mut first, mut last): (IVec2, IVec2)) -> Vec<Stamped> {
    if !grid.infinite {
        (first, last) = (first.max(IVec2::ZERO), last.min(grid.size.as_ivec2().saturating_sub(IVec2::ONE)));
    }
    if first.cmpgt(last).any() { Vec::new() } else { layer.chunk_stamps(CELLS, locate(first).0, locate(last).0) }
}

/// Visits a chunk's cells that are in the map.
pub fn visit(layer: Object<'_>, grid: &Grid, key: ChunkKey, mut visit: impl FnMut(IVec2, Cell)) {
    if let Some(bytes) = layer.chunk(CELLS, key) {
        chunk_cells(key, &bytes).filter(|(at, _)| grid.contains(*at)).for_each(|(at, cell)| visit(at, cell));
    }
}

/// What has been worked out from chunks, by a number that covers all that it depends on.
pub struct Known<T>(RefCell<HashMap<u64, T>>);

impl<T: Clone> Known<T> {
    pub fn new() -> Self {
        Self(RefCell::default())
    }

    pub fn get(&self, key: u64, work_out: impl FnOnce() -> T) -> T {
        let known = self.0.borrow().get(&key).cloned();
        known.unwrap_or_else(|| {
            let (found, mut known) = (work_out(), self.0.borrow_mut());
            if known.len() >= MOST_KNOWN {
                known.clear();
            }
            known.entry(key).or_insert(found).clone()
        })
    }
}

/// One layer being listed.
pub struct Listing<'a> {
    pub layer: Object<'a>,
    pub scenery: Scenery<'a>,
    pub ink: Ink<'a>,
    pub visual: ModelVisual,
    /// Covers the ink and the visual.
    pub version: u64,
    is_animated: bool,
    overhang: DVec2,
}

pub fn list(layer: Object<'_>, scenery: Scenery<'_>) {
    let look = Look::of(layer);
    let (ink, sight) = (Ink::of(layer, &look), scenery.sight());
    if !look.visible || (sight.is_none() && !ink.is_tiles()) {
        return;
    }
    let visual = ModelVisual { outlined: false, ..look.visual() };
    let version = fingerprint((ink.version(), look.tint.0.map(f64::to_bits)));
    let (is_animated, overhang) = (ink.is_tiles() && ink.palette.is_animated(), ink.palette.overhang(&look.grid));
    let listing = Listing { layer, scenery, ink, visual, version, is_animated, overhang };
    let Some(sight) = sight else {
        return all_chunks(layer, &look.grid).into_iter().for_each(|chunk| listing.chunk(chunk, DVec3::ZERO, true));
    };
    let scroll = look.scroll(layer, Some(&sight));
    let Some((least, most)) = look.in_sight(&sight, scroll) else { return };
    // A tile that is turned reaches as far one way as it did the other.
    let reach = DVec2::splat((overhang + look.grid.cell_size()).max_element());
    let (least, most) = (least - reach, most + reach);
    let copies = copies(&Scene(layer.editor()).stored(layer.id()), &look.grid, least, most);
    let in_sight = |by: DVec2| {
        let cells = look.grid.cells_in(least - by, most - by);
        (scroll + look.grid.to_metres(by), chunks_in(layer, &look.grid, cells))
    };
    let copies: Vec<(DVec3, Vec<Stamped>)> = copies.into_iter().map(in_sight).collect();
    let is_crowded = copies.iter().map(|(_, chunks)| chunks.len()).sum::<usize>() > MANY_CHUNKS;
    for (shift, chunks) in copies {
        listing.chunks(&look, &sight, shift, chunks, is_crowded);
    }
}

/// How far each copy of a layer that may touch a box is from the layer itself.
fn copies(layer: &TileLayer, grid: &Grid, least: DVec2, most: DVec2) -> Vec<DVec2> {
    if grid.infinite || grid.orientation == Orientation::Isometric {
        return vec![DVec2::ZERO];
    }
    let period =
        ((grid.corner(IVec2::splat(2)) - grid.corner(IVec2::ZERO)) / 2.0 * grid.size.as_dvec2()).max(DVec2::ONE);
    let along = |axis: usize, repeats: bool| {
        let (first, last) = ((least[axis] / period[axis]).floor(), (most[axis] / period[axis]).floor());
        let middle = 0.0_f64.max(first).min(last);
        let (first, last) = (first.max(middle - MOST_COPIES), last.min(middle + MOST_COPIES));
        if repeats { first as i64..=last as i64 } else { 0..=0 }
    };
    let row = |y: i64| along(0, layer.repeat_x).map(move |x| DVec2::new(x as f64, y as f64) * period);
    along(1, layer.repeat_y).flat_map(row).collect()
}

impl Listing<'_> {
    fn chunks(&self, look: &Look, sight: &Sight, shift: DVec3, chunks: Vec<Stamped>, is_crowded: bool) {
        let (grid, mut blocks) = (&look.grid, BTreeMap::<[i32; 2], Vec<Stamped>>::new());
        chunks.into_iter().for_each(|chunk| blocks.entry(overview::block_of(chunk.0)).or_default().push(chunk));
        let (cell_metres, mut detailed) = (grid.to_metres(grid.cell_size()).abs().max_element(), Vec::new());
        for (block, chunks) in blocks {
            let (first, last) = overview::cells_of(block);
            let bounds = look.bounds(grid.box_of(first, last));
            let cell_pixels = cell_metres / sight.pixel_size(bounds.min + shift, bounds.max + shift);
            if is_crowded && cell_pixels < SMALL_CELL {
                overview::list(self, block, &chunks_in(self.layer, grid, (first, last)), shift);
            } else {
                detailed
                    .extend(chunks.into_iter().map(|chunk| (chunk, !is_crowded || cell_pixels >= 3.0 * SMALL_CELL)));
            }
        }
        // Keeping rows apart costs a mesh for each, so it is all or nothing, and not while they are too small to tell.
        let exact = detailed.iter().any(|(_, is_near)| *is_near);
        detailed.sort_by_key(|((key, _), _)| grid.draw_rank(chunk_origin(*key)));
        detailed.into_iter().for_each(|(chunk, _)| self.chunk(chunk, shift, exact));
    }

    /// The tiles that a chunk's animated cells show now. Also says when to ask again.
    fn frames(&self, (key, stamp): Stamped, time: f64) -> Vec<u32> {
        thread_local!(static ANIMATED: Known<Rc<[Cell]>> = Known::new());
        let find = || {
            let mut cells = Vec::new();
            visit(self.layer, &self.ink.grid, key, |_, cell| cells.push(cell.with_flags(0)));
            cells.sort_unstable();
            cells.dedup();
            cells
                .retain(|cell| self.ink.palette.tileset(*cell).is_some_and(|tileset| tileset.is_animated(cell.tile())));
            cells.into()
        };
        let animated = ANIMATED.with(|known| known.get(fingerprint((key, stamp, self.version)), find));
        let now =
            animated.iter().filter_map(|cell| Some(self.ink.palette.tileset(*cell)?.shown_until(cell.tile(), time)));
        let (frames, ends): (Vec<_>, Vec<_>) = now.map(|(tile, end)| (tile.0, end)).unzip();
        ends.into_iter().flatten().reduce(f64::min).inspect(|end| self.scenery.changes_at(*end));
        frames
    }

    fn chunk(&self, (key, stamp): Stamped, shift: DVec3, exact: bool) {
        let (grid, time) = (&self.ink.grid, if self.is_animated { self.scenery.time() } else { 0.0 });
        let frames = if self.is_animated { self.frames((key, stamp), time) } else { Vec::new() };
        let overlaps = self.overhang != DVec2::ZERO || grid.orientation != Orientation::Orthogonal;
        // Where tiles reach sideways into another chunk, its rows and this one's must take turns.
        let by_rows = exact && self.ink.is_tiles() && (grid.is_staggered() || self.overhang.x > 0.0);
        let origin = grid.corner(chunk_origin(key));
        let place = DAffine3::from_translation(shift + grid.to_metres(origin));
        self.scenery.piece_at(fingerprint(key), fingerprint((stamp, self.version, frames, by_rows)), place, |draw| {
            let mut cells = Vec::with_capacity((CHUNK * CHUNK) as usize);
            visit(self.layer, grid, key, |at, cell| cells.push((at, cell)));
            if overlaps {
                cells.sort_by_key(|(at, _)| grid.draw_rank(*at));
            }
            let (mut batch, mut marks) = (Batch::new(*grid, overlaps), HashMap::<Cell, Mark>::default());
            for (at, cell) in cells {
                let (mark, by) =
                    (marks.entry(cell).or_insert_with(|| self.ink.mark(cell, time)), grid.corner(at) - origin);
                let order = if by_rows { grid.draw_rank(at)[0] as f64 } else { 0.0 };
                mark.quad.iter().for_each(|quad| batch.quad(quad, by, order));
                mark.shades.iter().for_each(|shade| batch.shade(shade, by));
            }
            batch.draw(draw, &self.visual);
        });
    }
}

/// The least and greatest column and row that a layer of an infinite map uses.
fn extent(layer: Object<'_>, grid: &Grid) -> Option<(IVec2, IVec2)> {
    thread_local!(static EXTENTS: Known<Option<(IVec2, IVec2)>> = Known::new());
    let join = |a: (IVec2, IVec2), b: (IVec2, IVec2)| (a.0.min(b.0), a.1.max(b.1));
    let of_chunk = |(key, stamp): Stamped| {
        let measure = || chunk_cells(key, &layer.chunk(CELLS, key)?).map(|(at, _)| (at, at)).reduce(join);
        EXTENTS.with(|known| known.get(fingerprint((key, stamp)), measure))
    };
    all_chunks(layer, grid).into_iter().filter_map(of_chunk).reduce(join)
}

pub fn bounds(layer: Object<'_>) -> Option<Bounds> {
    let look = Look::of(layer);
    let pixels = if look.grid.infinite {
        extent(layer, &look.grid).map(|(first, last)| look.grid.box_of(first, last))?
    } else {
        look.grid.bounds()
    };
    Some(look.bounds(pixels))
}

pub fn cast(layer: Object<'_>, origin: DVec3, direction: DVec3) -> Option<Touch> {
    let (look, along) = (Look::of(layer), -origin.z / direction.z);
    let point = (origin + direction * along).with_z(0.0);
    let at = look.grid.cell_at(look.grid.to_pixels(point));
    let (key, index) = locate(at);
    let is_hit = look.visible && along >= 0.0 && point.is_finite() && look.grid.contains(at);
    (is_hit && !cell_in(&layer.chunk(CELLS, key)?, index).is_empty())
        .then(|| Touch { point, normal: DVec3::Z * -direction.z.signum() })
}
