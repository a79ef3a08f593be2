//! The camera, which looks down on a point of the map from the south.

use maquette_sdk::model::visual::Camera as Lens;
use maquette_sdk::prelude::*;
use skirmish_rules::Grid;

use crate::look::{flat, raised};

const PITCH: f64 = 0.92;
const FIELD: f64 = 0.62;
const NEAREST: f64 = 14.0;
const FARTHEST: f64 = 70.0;

pub struct Camera {
    pub focus: DVec2,
    distance: f64,
    /// The distance that the wheel has asked for.
    wanted: f64,
    /// The height of the ground, which it follows gently.
    height: Option<f64>,
}

impl Camera {
    pub fn new(focus: DVec2) -> Self {
        Self { focus, distance: 42.0, wanted: 42.0, height: None }
    }

    /// `pan` is up to 1 each way.
    pub fn steer(&mut self, grid: &Grid, pan: DVec2, wheel: f64, seconds: f64) {
        let ease = |from: f64, to: f64, rate: f64| from + (to - from) * (seconds * rate).min(1.0);
        self.wanted = (self.wanted * 0.88_f64.powf(wheel)).clamp(NEAREST, FARTHEST);
        self.distance = ease(self.distance, self.wanted, 12.0);
        self.focus = grid.clamp(self.focus + pan * self.distance * seconds);
        self.height = Some(ease(self.ground(grid), grid.height(self.focus), 3.0));
    }

    pub fn look(&self, editor: Editor<'_>, grid: &Grid) -> Result {
        let rotation = DQuat::from_rotation_x(-PITCH);
        editor.set_player_camera(
            raised(self.focus, self.ground(grid)) + rotation * DVec3::Z * self.distance,
            rotation,
            Lens::perspective(FIELD),
        )
    }

    /// Where a point of the screen meets the level of the ground at the focus.
    pub fn on_level(&self, editor: Editor<'_>, grid: &Grid, point: DVec2) -> Option<DVec2> {
        let (origin, direction) = editor.ray_through(point).filter(|(_, direction)| direction.y < -0.01)?;
        Some(flat(origin + direction * (self.ground(grid) - origin.y) / direction.y))
    }

    fn ground(&self, grid: &Grid) -> f64 {
        self.height.unwrap_or_else(|| grid.height(self.focus))
    }
}

/// Where a point of the screen meets the ground itself.
pub fn on_ground(editor: Editor<'_>, grid: &Grid, point: DVec2) -> Option<DVec2> {
    let (origin, direction) = editor.ray_through(point)?;
    let at = |distance: f64| origin + direction * distance;
    let is_under = |distance: &f64| at(*distance).y <= grid.height(flat(at(*distance)));
    let under = (0..400).map(f64::from).find(is_under)?;
    (0..=20).rev().map(|back| under - f64::from(back) / 20.0).find(is_under).map(|distance| flat(at(distance)))
}
