//! What one touch of a brush does to heights or paint.

use maquette_model::glam::{DVec2, DVec3, IVec2, Vec3Swizzles};

use crate::layers::Rule;
use crate::noise::{Noise, ease};
use crate::{Area, Draft, Grid, Ground, Patch, Sample};

/// What a dab does to heights.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Sculpt {
    /// Lifts them.
    Raise,
    /// Sinks them.
    Lower,
    /// Draws each towards those around it.
    Smooth,
    /// Draws them towards this height.
    Flatten(f64),
    /// Adds the bumps of this seed.
    Noise(i64),
}

/// A round brush, in the terrain's own space.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Brush {
    /// In metres.
    pub radius: f64,
    /// From 0 to 1.
    pub strength: f64,
    /// The share of the radius over which it fades, from 0 for a hard edge to 1.
    pub falloff: f64,
}

impl Brush {
    /// How far apart a stroke's dabs are.
    pub fn pitch(self, grid: Grid) -> f64 {
        self.reach(grid) / 4.0
    }

    /// However small, it reaches a sample.
    fn reach(self, grid: Grid) -> f64 {
        self.radius.max(grid.spacing())
    }

    #[inline]
    fn weight(self, grid: Grid, distance: f64) -> f32 {
        ease(1.0, 1.0 - (self.falloff as f32).max(1e-4), (distance / self.reach(grid)) as f32)
    }

    /// Replaces each sample that it reaches from a line. `change` is told the weight there, and how far along it is.
    fn touch<T: Sample>(
        self,
        draft: &mut Draft<'_>,
        grid: Grid,
        [from, to]: [DVec2; 2],
        change: impl Fn(IVec2, T, f32, f64) -> T,
    ) {
        let Some(area) = self.area(grid, [from, to]) else { return };
        let (mut patch, line) = (draft.read::<T>(area), to - from);
        for (place, sample) in area.places().zip(&mut patch.samples) {
            let offset = grid.place(place) - from;
            let along = (offset.dot(line) / line.length_squared().max(1e-12)).clamp(0.0, 1.0);
            let weight = self.weight(grid, offset.distance(line * along));
            if weight > 0.0 {
                *sample = change(place, *sample, weight, along);
            }
        }
        draft.write(&patch);
    }

    fn area(self, grid: Grid, [from, to]: [DVec2; 2]) -> Option<Area> {
        grid.around(from.min(to) - self.reach(grid), from.max(to) + self.reach(grid))
    }

    /// One dab on the heights.
    pub fn sculpt(self, heights: &mut Draft<'_>, grid: Grid, centre: DVec2, how: Sculpt) {
        let (strength, reach, line) = (self.strength as f32, self.reach(grid), [centre; 2]);
        // In proportion to the brush, so that a stroke has the same slopes at any size.
        let rise = strength * reach as f32 * 0.1;
        match how {
            Sculpt::Raise => self.touch(heights, grid, line, |_, old: f32, weight, _| old + rise * weight),
            Sculpt::Lower => self.touch(heights, grid, line, |_, old: f32, weight, _| old - rise * weight),
            Sculpt::Flatten(level) => {
                self.touch(heights, grid, line, |_, old: f32, weight, _| old.mix(level as f32, strength * weight));
            }
            Sculpt::Noise(seed) => self.touch(heights, grid, line, |place, old: f32, weight, _| {
                let bump = Noise::new(seed).fractal((grid.place(place) / reach * 2.5).as_vec2(), 3, 0.45);
                old + bump * rise * weight * 0.6
            }),
            Sculpt::Smooth => {
                let span = (reach / grid.spacing() / 6.0).clamp(1.0, 64.0) as i32;
                let area = self.area(grid, line).and_then(|area| area.grown(span).within(grid.all()));
                let Some(area) = area else { return };
                let level = blurred(&blurred(&heights.read(area), IVec2::X, span), IVec2::Y, span);
                self.touch(heights, grid, line, |place, old: f32, weight, _| {
                    old.mix(level.at(place), strength * weight)
                });
            }
        }
    }

    /// Lays an even slope between two points. A strength of a half or more lays it fully.
    pub fn ramp(self, heights: &mut Draft<'_>, grid: Grid, from: DVec3, to: DVec3) {
        let strength = (self.strength as f32 * 2.0).min(1.0);
        self.touch(heights, grid, [from.xz(), to.xz()], |_, old: f32, weight, along| {
            old.mix((from.y + (to.y - from.y) * along) as f32, strength * weight)
        });
    }

    /// One dab of a layer, or of an eraser for `None`, on the ground that `only` allows.
    pub fn paint(self, paint: &mut Draft<'_>, ground: Ground<'_>, centre: DVec2, layer: Option<usize>, only: Rule) {
        let grid = ground.grid;
        let Some(area) = self.area(grid, [centre; 2]).and_then(|area| area.grown(1).within(grid.all())) else { return };
        let heights = Patch::<f32>::read(ground.heights, area);
        self.touch(paint, grid, [centre; 2], |place, old: [u8; 4], weight, _| {
            let rise = |step: IVec2| f64::from(heights.at(place + step) - heights.at(place - step));
            let slope = (rise(IVec2::X).hypot(rise(IVec2::Y)) / (2.0 * grid.spacing())).atan().to_degrees();
            let share = weight * self.strength as f32 * only.admits(slope as f32, heights.at(place));
            // Rounded towards the goal, so that going over a place again does reach it.
            std::array::from_fn(|at| match f32::from(old[at]) {
                old if layer == Some(at) => old.mix(255.0, share).ceil() as u8,
                old => old.mix(0.0, share) as u8,
            })
        });
    }
}

fn blurred(patch: &Patch<f32>, along: IVec2, span: i32) -> Patch<f32> {
    Patch::make(patch.area, |place| {
        let sum: f64 = (-span..=span).map(|step| f64::from(patch.at(place + along * step))).sum();
        (sum / f64::from(2 * span + 1)) as f32
    })
}
