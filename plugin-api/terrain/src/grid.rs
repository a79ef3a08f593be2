//! Where a terrain's samples are.

use std::ops::RangeInclusive;

use maquette_model::glam::{DVec2, IVec2};
use maquette_model::{ChunkKey, Value};

use crate::{CHUNK, names};

/// A rectangle of samples, with both corners.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Area {
    /// Its first column and row.
    pub min: IVec2,
    /// Its last.
    pub max: IVec2,
}

impl Area {
    /// The samples that a chunk holds.
    pub fn of_chunk([x, z, _]: ChunkKey) -> Self {
        let min = IVec2::new(x, z).clamp(IVec2::splat(-1 << 20), IVec2::splat(1 << 20)) * CHUNK;
        Self { min, max: min + CHUNK - 1 }
    }

    /// Its columns and rows.
    pub fn size(self) -> IVec2 {
        self.max - self.min + 1
    }

    /// With a margin all round.
    pub fn grown(self, margin: i32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The least that holds both.
    pub fn with(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// What is in both, if anything.
    pub fn within(self, other: Self) -> Option<Self> {
        Some(Self { min: self.min.max(other.min), max: self.max.min(other.max) })
            .filter(|both| both.min.cmple(both.max).all())
    }

    /// The squares of `side` samples that it meets, counted from the origin.
    pub fn squares(self, side: i32) -> Self {
        Self { min: self.min.div_euclid(IVec2::splat(side)), max: self.max.div_euclid(IVec2::splat(side)) }
    }

    /// Row by row.
    pub fn places(self) -> impl Iterator<Item = IVec2> {
        (self.min.y..=self.max.y).flat_map(move |z| (self.min.x..=self.max.x).map(move |x| IVec2::new(x, z)))
    }
}

/// How many samples a terrain has, and how far they reach.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Grid {
    /// Samples a side.
    pub resolution: i32,
    /// Metres a side.
    pub size: f64,
}

impl Grid {
    /// The resolutions that a terrain may have.
    pub const RESOLUTIONS: RangeInclusive<i32> = 2..=8193;
    /// Its sizes.
    pub const SIZES: RangeInclusive<f64> = 1.0..=100_000.0;
    /// A new terrain's.
    pub const USUAL: Self = Self { resolution: 257, size: 256.0 };

    /// From an object's properties, held to their ranges.
    pub fn read(get: impl Fn(&str) -> Option<Value>) -> Self {
        let resolution = get(names::RESOLUTION).and_then(|value| value.to()).unwrap_or(Self::USUAL.resolution.into());
        let size: f64 = get(names::SIZE).and_then(|value| value.to()).unwrap_or(Self::USUAL.size);
        let (least, most) = Self::RESOLUTIONS.into_inner();
        Self {
            resolution: i64::clamp(resolution, least.into(), most.into()) as i32,
            size: size.clamp(*Self::SIZES.start(), *Self::SIZES.end()),
        }
    }

    /// Cells a side, which is also the last column and row.
    pub fn cells(self) -> i32 {
        self.resolution - 1
    }

    /// Metres between samples.
    pub fn spacing(self) -> f64 {
        self.size / f64::from(self.cells())
    }

    /// Every sample.
    pub fn all(self) -> Area {
        Area { min: IVec2::ZERO, max: IVec2::splat(self.cells()) }
    }

    /// A sample's X and Z.
    #[inline]
    pub fn place(self, sample: IVec2) -> DVec2 {
        sample.as_dvec2() * self.spacing() - self.size / 2.0
    }

    /// The column and row at an X and Z, with their fractions.
    #[inline]
    pub fn index(self, place: DVec2) -> DVec2 {
        (place + self.size / 2.0) / self.spacing()
    }

    /// Whether the terrain reaches an X and Z.
    pub fn covers(self, place: DVec2) -> bool {
        place.abs().cmple(DVec2::splat(self.size / 2.0 + 1e-9)).all()
    }

    /// The corners of the cells that a rectangle in metres meets, if it meets any.
    pub fn around(self, min: DVec2, max: DVec2) -> Option<Area> {
        Area { min: self.index(min).floor().as_ivec2(), max: self.index(max).ceil().as_ivec2() }.within(self.all())
    }
}
