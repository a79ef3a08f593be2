//! A camera that follows the character, shows whole pixels, and stays inside the map.

use maquette_sdk::model::visual::{Camera, Projection};
use maquette_sdk::prelude::*;

use crate::surroundings::Extent;

/// How far in front of the map it hangs, in metres.
const DISTANCE: f64 = 100.0;
/// Outside any map, sprites have this many pixels to a metre.
const USUAL_DENSITY: f64 = 16.0;

pub struct Follower {
    pub aim: DVec2,
}

impl Follower {
    pub fn follow(&mut self, target: DVec2, lag: f64, seconds: f64) {
        self.aim = self.aim.lerp(target, seconds / (seconds + lag.max(0.0)));
    }

    pub fn show(&self, character: Object<'_>, map: Option<Extent>) -> Result {
        let editor = character.editor();
        let Some(status) = editor.play_status() else { return Ok(()) };
        let (pixels, density) =
            (status.view_size.max(DVec2::ONE), map.map_or(USUAL_DENSITY, |map| map.pixels_per_metre));
        let limits = map.filter(|map| !map.is_infinite).map(|map| map.area);

        let wanted = pixels.y / (character.get("view_height").unwrap_or(13.0_f64).max(1.0) * density);
        // Art that is finer than the screen cannot be crisp, and is shown at the size that was asked for.
        let zoom = if wanted < 0.75 { wanted } else { wanted.round() };
        let filling = limits.map_or(0.0, |area| (pixels / ((area.most - area.least) * density)).max_element());
        // It comes closer to fill the view with the map, unless the map is much too small for that.
        let zoom = if filling > zoom && filling <= zoom * 2.0 {
            if zoom < 1.0 { filling } else { (filling - 1e-9).ceil() }
        } else {
            zoom
        };

        let pixel = (zoom * density).recip();
        let half = pixels * pixel / 2.0;
        let centre = limits.map_or(self.aim, |area| {
            let (least, most) = ((area.least + half).min(area.centre()), (area.most - half).max(area.centre()));
            self.aim.max(least).min(most)
        });
        let origin = map.map_or(DVec2::ZERO, |map| map.area.least) + half;
        let centre = origin + ((centre - origin) / pixel).round() * pixel;
        let lens = Camera { projection: Projection::Orthographic(half.y * 2.0), near: 0.1, far: DISTANCE * 2.0 };
        editor.set_player_camera(
            centre.extend(character.pose(Space::World).position.z + DISTANCE),
            DQuat::IDENTITY,
            lens,
        )
    }
}
