//! Samples as a blob holds them: in square chunks, row by row, where an absent chunk is all zero.

use std::collections::BTreeMap;
use std::sync::Arc;

use maquette_model::ChunkKey;
use maquette_model::glam::{DVec2, IVec2};

use crate::Area;

/// Samples along each side of a chunk. The chunk `[i, j, 0]` starts at column `i × 32` and row `j × 32`.
pub const CHUNK: i32 = 32;
const CHUNK_BYTES: usize = (CHUNK * CHUNK * 4) as usize;
/// No height is farther from zero than this many metres.
const HIGHEST: f32 = 1e6;

/// Gives one of a blob's chunks.
pub type Source<'a> = &'a dyn Fn(ChunkKey) -> Option<Arc<[u8]>>;

/// What a blob holds for each sample, in four bytes.
pub trait Sample: Copy + Default + Send + Sync {
    /// Any bytes make a usable sample.
    fn decode(bytes: [u8; 4]) -> Self;
    /// The default is four zeros.
    fn encode(self) -> [u8; 4];
    /// A share of the way to another.
    fn mix(self, other: Self, share: f32) -> Self;
}

impl Sample for f32 {
    #[inline]
    fn decode(bytes: [u8; 4]) -> Self {
        Some(Self::from_le_bytes(bytes)).filter(|height| height.abs() <= HIGHEST).unwrap_or_default()
    }

    #[inline]
    fn encode(self) -> [u8; 4] {
        (self.clamp(-HIGHEST, HIGHEST) + 0.0).to_le_bytes()
    }

    #[inline]
    fn mix(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }
}

impl Sample for [u8; 4] {
    #[inline]
    fn decode(bytes: [u8; 4]) -> Self {
        bytes
    }

    #[inline]
    fn encode(self) -> [u8; 4] {
        self
    }

    #[inline]
    fn mix(self, other: Self, share: f32) -> Self {
        std::array::from_fn(|at| (f32::from(self[at]).mix(other[at].into(), share) + 0.5) as u8)
    }
}

fn offset(x: i32, z: i32) -> usize {
    (z.rem_euclid(CHUNK) * CHUNK + x.rem_euclid(CHUNK)) as usize * 4
}

/// The samples where some columns cross some rows, row by row. Neighbours in one chunk share one call to the source.
pub fn gather<T: Sample>(source: Source<'_>, columns: &[i32], rows: &[i32]) -> Vec<T> {
    let mut samples = vec![T::default(); columns.len() * rows.len()];
    let together = |a: &i32, b: &i32| a.div_euclid(CHUNK) == b.div_euclid(CHUNK);
    let mut top = 0;
    for rows in rows.chunk_by(together) {
        let mut left = 0;
        for run in columns.chunk_by(together) {
            if let Some(chunk) = source([run[0].div_euclid(CHUNK), rows[0].div_euclid(CHUNK), 0]) {
                for (down, &z) in rows.iter().enumerate() {
                    for (sample, &x) in samples[(top + down) * columns.len() + left..].iter_mut().zip(run) {
                        let bytes = chunk.get(offset(x, z)..).and_then(<[u8]>::first_chunk);
                        *sample = bytes.map_or_else(T::default, |bytes| T::decode(*bytes));
                    }
                }
            }
            left += run.len();
        }
        top += rows.len();
    }
    samples
}

/// A rectangle of samples, out of their chunks.
#[derive(Clone, PartialEq, Debug)]
pub struct Patch<T> {
    /// Where they are.
    pub area: Area,
    /// Row by row.
    pub samples: Vec<T>,
}

impl<T: Sample> Patch<T> {
    /// Reads an area.
    pub fn read(source: Source<'_>, area: Area) -> Self {
        let [columns, rows] = [0, 1].map(|axis| (area.min[axis]..=area.max[axis]).collect::<Vec<_>>());
        Self { area, samples: gather(source, &columns, &rows) }
    }

    /// Works each sample out, on every core if there are many.
    pub fn make(area: Area, sample: impl Fn(IVec2) -> T + Sync) -> Self {
        let [columns, rows] = area.size().to_array().map(|count| count as usize);
        let mut samples = vec![T::default(); columns * rows];
        let fill = |first: usize, band: &mut [T]| {
            for (row, z) in band.chunks_mut(columns).zip(area.min.y + first as i32..) {
                row.iter_mut().zip(area.min.x..).for_each(|(one, x)| *one = sample(IVec2::new(x, z)));
            }
        };
        if samples.len() < 50_000 {
            fill(0, &mut samples);
        } else {
            let (each, fill) = (rows.div_ceil(std::thread::available_parallelism().map_or(1, usize::from)), &fill);
            std::thread::scope(|scope| {
                for (index, band) in samples.chunks_mut(each * columns).enumerate() {
                    scope.spawn(move || fill(index * each, band));
                }
            });
        }
        Self { area, samples }
    }

    /// One sample. Beyond the edge, the nearest.
    #[inline]
    pub fn at(&self, place: IVec2) -> T {
        let within = place.max(self.area.min).min(self.area.max) - self.area.min;
        self.samples[within.y as usize * self.area.size().x as usize + within.x as usize]
    }

    /// The same picture with another number of samples a side. Its corners keep their values.
    pub fn resampled(&self, resolution: i32) -> Self {
        let step = (self.area.max - self.area.min).as_dvec2() / f64::from(resolution - 1);
        Self::make(Area { min: IVec2::ZERO, max: IVec2::splat(resolution - 1) }, |sample| {
            let index: DVec2 = sample.as_dvec2() * step;
            let (corner, share) = (self.area.min + index.as_ivec2(), (index - index.as_ivec2().as_dvec2()).as_vec2());
            let along = |from: IVec2| self.at(from).mix(self.at(from + IVec2::X), share.x);
            along(corner).mix(along(corner + IVec2::Y), share.y)
        })
    }

    /// One chunk with this patch written over what it held, or `None` if that leaves it all zero.
    fn over(&self, key: ChunkKey, old: Option<&[u8]>) -> Option<Arc<[u8]>> {
        let mut bytes = old.unwrap_or_default().to_vec();
        bytes.resize(CHUNK_BYTES, 0);
        for place in self.area.within(Area::of_chunk(key)).into_iter().flat_map(Area::places) {
            bytes[offset(place.x, place.y)..][..4].copy_from_slice(&self.at(place).encode());
        }
        bytes.iter().any(|&byte| byte != 0).then(|| bytes.into())
    }
}

fn keys(area: Area) -> impl Iterator<Item = ChunkKey> {
    area.squares(CHUNK).places().map(|chunk| [chunk.x, chunk.y, 0])
}

/// The chunks of a blob that holds only this patch.
pub fn chunks_of<T: Sample>(patch: &Patch<T>) -> impl Iterator<Item = (ChunkKey, Arc<[u8]>)> {
    keys(patch.area).filter_map(|key| Some((key, patch.over(key, None)?)))
}

/// Changes to a blob that have not been stored yet.
pub struct Draft<'a> {
    source: Source<'a>,
    /// The chunks that differ, with `None` for one that is now all zero.
    pub changed: BTreeMap<ChunkKey, Option<Arc<[u8]>>>,
    /// What has been written.
    pub areas: Vec<Area>,
}

impl<'a> Draft<'a> {
    /// With no changes yet.
    pub fn new(source: Source<'a>) -> Self {
        Self { source, changed: BTreeMap::new(), areas: Vec::new() }
    }

    /// A chunk as it now is.
    pub fn chunk(&self, key: ChunkKey) -> Option<Arc<[u8]>> {
        self.changed.get(&key).cloned().unwrap_or_else(|| (self.source)(key))
    }

    /// Samples as they now are.
    pub fn read<T: Sample>(&self, area: Area) -> Patch<T> {
        Patch::read(&|key| self.chunk(key), area)
    }

    /// Replaces samples.
    pub fn write<T: Sample>(&mut self, patch: &Patch<T>) {
        for key in keys(patch.area) {
            let old = self.chunk(key);
            let new = patch.over(key, old.as_deref());
            if new != old {
                self.changed.insert(key, new);
            }
        }
        self.areas.push(patch.area);
    }
}
