//! The editor's camera, which turns about a point.

use std::f64::consts::FRAC_PI_2;

use maquette_model::glam::{DQuat, DVec2, DVec3, EulerRot};
use maquette_model::visual::Projection;
use maquette_stage::{Bounds, View};

const RADIANS_PER_POINT: f64 = 0.006;
const FIELD_OF_VIEW: f64 = 0.85;
const DISTANCES: (f64, f64) = (1e-3, 1e7);

#[derive(Clone, Copy, PartialEq)]
pub struct Camera {
    pub target: DVec3,
    pub distance: f64,
    yaw: f64,
    pitch: f64,
}

impl Default for Camera {
    fn default() -> Self {
        Self { target: DVec3::ZERO, distance: 16.0, yaw: 0.6, pitch: -0.55 }
    }
}

impl Camera {
    /// Stands where `view` does, and turns about the point `distance` ahead.
    pub fn like(view: &View, distance: f64) -> Self {
        let (yaw, pitch, _) = view.rotation.to_euler(EulerRot::YXZ);
        let distance = distance.clamp(DISTANCES.0, DISTANCES.1);
        Self { target: view.position + view.forward() * distance, distance, yaw, pitch }
    }

    pub fn rotation(&self) -> DQuat {
        DQuat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, 0.0)
    }

    pub fn position(&self) -> DVec3 {
        self.target + self.rotation() * DVec3::Z * self.distance
    }

    /// The view, reaching far enough to take in `bounds`.
    pub fn view(&self, bounds: Option<Bounds>) -> View {
        let position = self.position();
        let farthest = bounds.map_or(0.0, |bounds| position.distance(bounds.centre()) + bounds.radius());
        // In steps, so that moving one object does not change the view of all the others.
        let far = farthest.max(self.distance * 40.0).max(100.0).log2().ceil().exp2();
        let near = (self.distance * 0.01).max(far * 1e-6);
        View { position, rotation: self.rotation(), projection: Projection::Perspective(FIELD_OF_VIEW), near, far }
    }

    /// Turns about the target, by a drag in points.
    pub fn orbit(&mut self, drag: DVec2) {
        self.yaw -= drag.x * RADIANS_PER_POINT;
        self.pitch = (self.pitch - drag.y * RADIANS_PER_POINT).clamp(-FRAC_PI_2, FRAC_PI_2);
    }

    /// Turns on the spot.
    pub fn look(&mut self, drag: DVec2) {
        let position = self.position();
        self.orbit(drag * 0.6);
        self.target += position - self.position();
    }

    /// Slides so that the target follows a drag, in a viewport `height` points high.
    pub fn pan(&mut self, drag: DVec2, height: f64) {
        let metres_per_point = 2.0 * self.distance * (FIELD_OF_VIEW / 2.0).tan() / height;
        self.target += self.rotation() * DVec3::new(-drag.x, drag.y, 0.0) * metres_per_point;
    }

    /// Multiplies the distance, keeping what lies along `direction` at the same place on screen.
    pub fn zoom(&mut self, factor: f64, direction: DVec3) {
        let distance = (self.distance * factor).clamp(DISTANCES.0, DISTANCES.1);
        let anchor = self.position() + direction * self.distance / direction.dot(self.rotation() * DVec3::NEG_Z);
        self.target = anchor + (self.target - anchor) * (distance / self.distance);
        self.distance = distance;
    }

    /// Looks at the target from along an axis.
    pub fn look_from(&mut self, axis: DVec3) {
        (self.yaw, self.pitch) = (axis.x.atan2(axis.z + 0.0), -axis.y.asin());
    }

    /// Moves until `bounds` fills the view, without turning.
    pub fn frame(&mut self, bounds: Bounds, aspect: f64) {
        if !bounds.is_finite() {
            return;
        }
        let radius = if bounds.radius() > 1e-9 { bounds.radius() } else { 2.0 };
        let half_angle = ((FIELD_OF_VIEW / 2.0).tan() * aspect.min(1.0)).atan();
        (self.target, self.distance) =
            (bounds.centre(), (1.1 * radius / half_angle.sin()).clamp(DISTANCES.0, DISTANCES.1));
    }
}
