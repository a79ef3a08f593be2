//! Seeded gradient noise. It uses only arithmetic, so a seed gives the same values on every machine.

use maquette_model::glam::{IVec2, Vec2};

/// Stirs a number's bits.
#[inline]
pub fn stir(bits: u64) -> u64 {
    let bits = (bits ^ (bits >> 32)).wrapping_add(0x9e37_79b9_7f4a_7c15).wrapping_mul(0xd6e8_feb8_6659_fd93);
    let bits = (bits ^ (bits >> 32)).wrapping_mul(0xd6e8_feb8_6659_fd93);
    bits ^ (bits >> 32)
}

/// Zero up to `from`, one beyond `to`, and an S between.
#[inline]
pub fn ease(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// A field of smooth bumps, one unit apart.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Noise {
    seed: u64,
    /// One less than a power of two, which is how soon it repeats.
    wrap: i32,
}

impl Noise {
    /// One that never repeats.
    pub fn new(seed: i64) -> Self {
        Self { seed: stir(seed as u64), wrap: -1 }
    }

    /// Another, unlike this one.
    #[inline]
    pub fn other(self, which: u64) -> Self {
        Self { seed: stir(self.seed ^ which), ..self }
    }

    /// One that repeats after `period` units, which must be a power of two.
    pub fn repeating(self, period: i32) -> Self {
        Self { wrap: period - 1, ..self }
    }

    /// Two numbers from -1 to 1 that belong to a point of the lattice.
    #[inline]
    pub fn pair(self, point: IVec2) -> Vec2 {
        let bits = stir(self.seed ^ ((point.x & self.wrap) as u32 as u64) << 32 ^ (point.y & self.wrap) as u32 as u64);
        Vec2::new(f32::from(bits as i16), f32::from((bits >> 16) as i16)) / 32768.0
    }

    /// From about -1 to 1.
    #[inline]
    pub fn at(self, place: Vec2) -> f32 {
        let (cell, inside) = (place.floor().as_ivec2(), place - place.floor());
        let share = inside * inside * inside * (inside * (inside * 6.0 - 15.0) + 10.0);
        let pull = |x, y| self.pair(cell.wrapping_add(IVec2::new(x, y))).dot(inside - Vec2::new(x as f32, y as f32));
        let along = |y| pull(0, y) * (1.0 - share.x) + pull(1, y) * share.x;
        (along(0) * (1.0 - share.y) + along(1) * share.y) * 1.8
    }

    /// The sum of octaves, each twice as fine and `gain` times as strong as the last. From about -1 to 1.
    pub fn fractal(self, mut place: Vec2, octaves: u32, gain: f32) -> f32 {
        let (mut noise, mut sum, mut strength) = (self, 0.0, 1.0);
        for _ in 0..octaves {
            sum += noise.at(place) * strength;
            noise = Self { wrap: noise.wrap << 1 | 1, ..noise.other(1) };
            // The shift keeps the octaves' lattices from lining up.
            (place, strength) = (place * 2.0 + 0.37, strength * gain);
        }
        sum * (1.0 - gain * 0.5)
    }
}
