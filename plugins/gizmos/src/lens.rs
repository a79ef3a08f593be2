//! Between points on screen and the world.

use maquette_sdk::model::glam::DMat4;
use maquette_sdk::prelude::*;

/// Metres. Ground that is further off than this is as good as the horizon.
const HORIZON: f64 = 1e4;

/// The camera of a viewport.
#[derive(Clone, Copy)]
pub struct Lens {
    pub view_from_world: DMat4,
    pub clip_from_view: DMat4,
    pub size: DVec2,
    pub pixels_per_point: f64,
}

impl Lens {
    pub fn of(viewport: Viewport<'_>) -> Self {
        Self {
            view_from_world: viewport.view_from_world(),
            clip_from_view: viewport.clip_from_view(),
            size: viewport.size(),
            pixels_per_point: viewport.pixels_per_point(),
        }
    }

    /// How much of the world one point on screen spans at `position`. Not positive behind the eye.
    pub fn metres_per_point(self, position: DVec3) -> f64 {
        let depth = (self.clip_from_view * self.view_from_world * position.extend(1.0)).w;
        2.0 * depth / (self.clip_from_view.y_axis.y * self.size.y)
    }

    pub fn is_orthographic(self) -> bool {
        self.clip_from_view.z_axis.w == 0.0
    }

    /// The origin and direction of the ray through a point on screen.
    pub fn ray(self, at: DVec2) -> (DVec3, DVec3) {
        let (world_from_view, view_from_clip) = (self.view_from_world.inverse(), self.clip_from_view.inverse());
        let clip = (at / self.size * 2.0 - 1.0) * DVec2::new(1.0, -1.0);
        let [near, further] = [-1.0, 0.0].map(|depth| view_from_clip.project_point3(clip.extend(depth)));
        (world_from_view.transform_point3(near), world_from_view.transform_vector3(further - near).normalize())
    }

    /// The axis that the working plane lies across: Y, unless an orthographic view looks along another.
    pub fn plane_axis(self) -> usize {
        if self.is_orthographic() { self.view_from_world.row(2).truncate().abs().max_position() } else { 1 }
    }

    /// Where a point on screen lies on the working plane through `point`.
    pub fn on_plane(self, at: DVec2, point: DVec3) -> Option<DVec3> {
        let ((origin, direction), axis) = (self.ray(at), self.plane_axis());
        let distance = (point[axis] - origin[axis]) / direction[axis];
        let mut met = origin + direction * distance;
        met[axis] = point[axis];
        (self.is_orthographic() || (0.0..HORIZON).contains(&distance)).then_some(met)
    }
}
