//! Makes land from a seed.

use maquette_model::glam::Vec2;

use crate::noise::{Noise, ease};
use crate::{Grid, Patch};

/// The kind of land.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Shape {
    /// Rolling, from zero up.
    Hills,
    /// Sharp crests with valleys between them, from zero up.
    Ridges,
    /// Land above zero, with sea below it all round the edge.
    Islands,
}

impl Shape {
    /// Each, with its name.
    pub const ALL: [(Self, &str); 3] = [(Self::Hills, "hills"), (Self::Ridges, "ridges"), (Self::Islands, "islands")];
}

/// All that decides the land. At any resolution, one recipe gives the same height at the same place.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Recipe {
    /// The kind of land.
    pub shape: Shape,
    /// Which land of that kind.
    pub seed: i64,
    /// Metres up to about the highest peak.
    pub height: f64,
    /// Metres between one hill and the next.
    pub feature_size: f64,
    /// From 0 for smooth to 1 for craggy.
    pub roughness: f64,
}

impl Recipe {
    /// Every height of a terrain.
    pub fn generate(self, grid: Grid) -> Patch<f32> {
        let (noise, gain) = (Noise::new(self.seed), 0.25 + 0.35 * self.roughness as f32);
        let [east, south, coast] = [2, 3, 4].map(|which| noise.other(which));
        // Larger features get more, so that the finest bumps stay a few metres apart.
        let octaves = (self.feature_size as u32).clamp(64, 1024).ilog2();
        Patch::make(grid.all(), |sample| {
            let metres = grid.place(sample);
            let straight = (metres / self.feature_size).as_vec2() + 0.31;
            let place = straight + Vec2::new(east.at(straight * 0.9), south.at(straight * 0.9)) * 0.2;
            let share = match self.shape {
                Shape::Hills => {
                    let rise = (0.5 + 0.55 * noise.fractal(place, octaves, gain)).max(0.0);
                    rise * rise.sqrt()
                }
                Shape::Ridges => ridges(noise, place * 0.7, octaves, gain),
                Shape::Islands => {
                    let out = (metres / grid.size * 2.0).as_vec2();
                    let land = 0.42 - 0.75 * out.length_squared() + 0.5 * coast.fractal(place, octaves, gain);
                    let inland = ease(0.1, 0.75, land);
                    let height = land * 0.3 + inland * (0.1 + 0.75 * ridges(noise, place, octaves, gain));
                    let shore = ease(1.0, 0.8, out.abs().max_element());
                    (height.max(-0.2) + 0.2) * shore - 0.2
                }
            };
            share * self.height as f32
        })
    }
}

/// From 0 to about 1. Detail gathers on the crests, and leaves the valleys smooth.
fn ridges(mut noise: Noise, mut place: Vec2, octaves: u32, gain: f32) -> f32 {
    let (mut sum, mut strength, mut above) = (0.0, 1.0, 1.0);
    for _ in 0..octaves {
        let value = noise.at(place);
        let crest = (1.04 - (value * value + 0.004).sqrt() * 1.3).max(0.0);
        sum += crest * crest * strength * above;
        above = (crest * crest * above * 1.3).min(1.0);
        (noise, place, strength) = (noise.other(1), place * 2.03 + 0.37, strength * gain);
    }
    sum * (1.0 - gain) * 1.15
}
