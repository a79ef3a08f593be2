//! The editor's camera, which turns about a point.

use std::f64::consts::{FRAC_PI_2, PI};

use maquette_model::glam::{DAffine3, DQuat, DVec2, DVec3, EulerRot};
use maquette_model::visual::Projection;
use maquette_stage::{Bounds, Ray, View};
use serde::{Deserialize, Serialize};

const RADIANS_PER_POINT: f64 = 0.006;
const FIELD_OF_VIEW: f64 = 0.85;
const DISTANCES: (f64, f64) = (1e-3, 1e7);
/// Each side that a camera can face the scene from.
pub const SIDES: [(&str, DVec3); 6] = [
    ("Top", DVec3::Y),
    ("Bottom", DVec3::NEG_Y),
    ("Front", DVec3::Z),
    ("Back", DVec3::NEG_Z),
    ("Right", DVec3::X),
    ("Left", DVec3::NEG_X),
];

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Lens {
    Perspective,
    Orthographic,
    /// Orthographic until it is turned.
    Facing,
    /// The 2D view, along -Z, in a picture of this many pixels. It stays so until a command turns it.
    Flat([u32; 2]),
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Camera {
    #[serde(with = "triple")]
    pub target: DVec3,
    pub distance: f64,
    yaw: f64,
    pitch: f64,
    lens: Lens,
}

impl Default for Camera {
    fn default() -> Self {
        Self { target: DVec3::ZERO, distance: 16.0, yaw: 0.6, pitch: -0.55, lens: Lens::Perspective }
    }
}

impl Camera {
    /// Stands where `view` does, and turns about the point `distance` ahead.
    pub fn like(view: &View, distance: f64) -> Self {
        let (yaw, pitch, _) = view.rotation.to_euler(EulerRot::YXZ);
        let target = view.position + view.forward() * distance.clamp(DISTANCES.0, DISTANCES.1);
        let (lens, distance) = match view.projection {
            Projection::Perspective(_) => (Lens::Perspective, distance),
            Projection::Orthographic(height) => (Lens::Orthographic, height / height_at(1.0)),
        };
        Self { target, distance: distance.clamp(DISTANCES.0, DISTANCES.1), yaw, pitch, lens }
    }

    /// Whether it can be used, which one from an edited settings file may not be.
    pub fn is_sound(&self) -> bool {
        (DISTANCES.0..=DISTANCES.1).contains(&self.distance) && self.position().length().is_finite()
    }

    pub fn rotation(&self) -> DQuat {
        DQuat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, 0.0)
    }

    pub fn position(&self) -> DVec3 {
        self.target + self.rotation() * DVec3::Z * self.distance
    }

    pub fn is_orthographic(&self) -> bool {
        self.lens != Lens::Perspective
    }

    pub fn is_flat(&self) -> bool {
        matches!(self.lens, Lens::Flat(_))
    }

    /// Enters the 2D view, or leaves it for the usual one.
    pub fn set_flat(&mut self, on: bool) {
        match (on, self.is_flat()) {
            (true, false) => (self.yaw, self.pitch, self.target.z, self.lens) = (0.0, 0.0, 0.0, Lens::Flat([0; 2])),
            (false, true) => *self = Self { target: self.target, distance: self.distance, ..Self::default() },
            _ => {}
        }
    }

    /// Tells the 2D view the size of its picture. Its zoom stays, so a larger one shows more.
    pub fn resize(&mut self, pixels: [u32; 2]) {
        if let Lens::Flat([_, rows]) = self.lens {
            let factor = if rows == 0 { 1.0 } else { f64::from(pixels[1]) / f64::from(rows) };
            (self.distance, self.lens) = ((self.distance * factor).clamp(DISTANCES.0, DISTANCES.1), Lens::Flat(pixels));
        }
    }

    /// Screen pixels to a metre in the 2D view.
    pub fn pixels_per_metre(&self) -> f64 {
        let rows = if let Lens::Flat([_, rows]) = self.lens { rows } else { 0 };
        f64::from(rows.max(1)) / height_at(self.distance)
    }

    /// The target, moved by less than a pixel so that in the 2D view the origin is at a pixel's corner.
    fn steady_target(&self) -> DVec3 {
        let Lens::Flat(pixels) = self.lens else { return self.target };
        let (half, scale) = (DVec2::from(pixels.map(f64::from)) / 2.0, self.pixels_per_metre());
        // The nudge keeps the edges of art off the very middles of pixels at 150%.
        (((self.target.truncate() * scale - half).round() + half + 1.0 / 32.0) / scale).extend(self.target.z)
    }

    pub fn set_orthographic(&mut self, on: bool) {
        self.lens = if on { Lens::Orthographic } else { Lens::Perspective };
    }

    /// The one of [`SIDES`] that it looks from, if it is orthographic.
    pub fn side(&self) -> Option<&'static str> {
        let back = self.rotation() * DVec3::Z;
        SIDES.iter().find(|(_, axis)| self.is_orthographic() && axis.abs_diff_eq(back, 1e-6)).map(|(name, _)| *name)
    }

    /// The view, reaching far enough to take in `bounds`.
    pub fn view(&self, bounds: Option<Bounds>) -> View {
        let (position, rotation) = (self.position(), self.rotation());
        // In steps, so that moving one object does not change the view of all the others.
        let reach = |from: DVec3, least: f64| {
            let farthest = bounds.map_or(0.0, |bounds| from.distance(bounds.centre()) + bounds.radius());
            farthest.max(least).max(100.0).log2().ceil().exp2()
        };
        if self.is_orthographic() {
            // The eye stands outside the scene, so that zooming in cuts nothing away.
            let depth = reach(self.target, self.distance * 8.0);
            let (position, projection) = (
                self.steady_target() + rotation * DVec3::Z * depth,
                Projection::Orthographic(height_at(self.distance)),
            );
            return View { position, rotation, projection, near: 0.0, far: depth * 2.0 };
        }
        let far = reach(position, self.distance * 40.0);
        let near = (self.distance * 0.01).max(far * 1e-6);
        View { position, rotation, projection: Projection::Perspective(FIELD_OF_VIEW), near, far }
    }

    /// Turns about the target, by radians to the right and upwards.
    pub fn turn(&mut self, yaw: f64, pitch: f64) {
        if matches!(self.lens, Lens::Facing | Lens::Flat(_)) && (yaw, pitch) != (0.0, 0.0) {
            self.lens = Lens::Perspective;
        }
        (self.yaw, self.pitch) = (self.yaw + yaw, (self.pitch - pitch).clamp(-FRAC_PI_2, FRAC_PI_2));
    }

    /// Turns about the target, by a drag in points.
    pub fn orbit(&mut self, drag: DVec2) {
        self.turn(-drag.x * RADIANS_PER_POINT, drag.y * RADIANS_PER_POINT);
    }

    /// Turns on the spot.
    pub fn look(&mut self, drag: DVec2) {
        let position = self.position();
        self.orbit(drag * 0.6);
        self.target += position - self.position();
    }

    /// Slides so that the target follows a drag, in a viewport `height` points high.
    pub fn pan(&mut self, drag: DVec2, height: f64) {
        self.target += self.rotation() * DVec3::new(-drag.x, drag.y, 0.0) * height_at(self.distance) / height;
    }

    /// Multiplies the distance, keeping what lies along `ray` at the same place on screen.
    pub fn zoom(&mut self, factor: f64, ray: Ray) {
        let distance = (self.distance * factor).clamp(DISTANCES.0, DISTANCES.1);
        let anchor = self.level_with_target(ray);
        self.target = anchor + (self.target - anchor) * (distance / self.distance);
        self.distance = distance;
    }

    /// The point of one of its own rays that is as far ahead as the target.
    pub fn level_with_target(&self, ray: Ray) -> DVec3 {
        let forward = self.rotation() * DVec3::NEG_Z;
        ray.at((self.target - ray.origin).dot(forward) / ray.direction.dot(forward))
    }

    /// Looks at the target from along an axis, with no perspective.
    pub fn look_from(&mut self, axis: DVec3) {
        (self.yaw, self.pitch) = (axis.x.atan2(axis.z + 0.0), -axis.y.asin());
        if self.lens == Lens::Perspective || (self.is_flat() && axis != DVec3::Z) {
            self.lens = Lens::Facing;
        }
    }

    /// Goes round to the other side of the target, or under it if it looks straight down.
    pub fn flip(&mut self) {
        if self.is_flat() {
            self.lens = Lens::Facing;
        }
        if self.pitch.abs() > FRAC_PI_2 - 1e-6 { self.pitch = -self.pitch } else { self.yaw += PI }
    }

    /// The same camera in another space, as nearly as one that stays upright can be.
    pub fn transformed(&self, new_from_old: &DAffine3) -> Self {
        let target = new_from_old.transform_point3(self.target);
        let back = new_from_old.transform_point3(self.position()) - target;
        let across = new_from_old.transform_vector3(self.rotation() * DVec3::X);
        let (yaw, pitch) = ((-across.z).atan2(across.x), -back.y.atan2(back.x.hypot(back.z)));
        let yaw = if back.x.hypot(back.z) > back.length() * 1e-6 { back.x.atan2(back.z) } else { yaw };
        Some(Self { target, distance: back.length(), yaw, pitch, ..*self }).filter(Self::is_sound).unwrap_or(*self)
    }

    /// Moves until `bounds` fills the view, without turning.
    pub fn frame(&mut self, bounds: Bounds, aspect: f64) {
        if !bounds.is_finite() {
            return;
        }
        let radius = if bounds.radius() > 1e-9 { bounds.radius() } else { 2.0 };
        let distance = if self.is_orthographic() {
            let seen = bounds.transformed(&DAffine3::from_quat(self.rotation().inverse()));
            let size = seen.max - seen.min;
            1.3 * size.y.max(size.x / aspect).max(radius * 0.5) / height_at(1.0)
        } else {
            1.1 * radius / ((FIELD_OF_VIEW / 2.0).tan() * aspect.min(1.0)).atan().sin()
        };
        (self.target, self.distance) = (bounds.centre(), distance.clamp(DISTANCES.0, DISTANCES.1));
    }
}

/// How many metres show from top to bottom at a distance.
fn height_at(distance: f64) -> f64 {
    2.0 * distance * (FIELD_OF_VIEW / 2.0).tan()
}

mod triple {
    use serde::{Deserializer, Serializer};

    use super::*;

    pub fn serialize<S: Serializer>(vector: &DVec3, serializer: S) -> Result<S::Ok, S::Error> {
        vector.to_array().serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<DVec3, D::Error> {
        Deserialize::deserialize(deserializer).map(DVec3::from_array)
    }
}
