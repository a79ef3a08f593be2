//! From the pointer to a place in the world.

use maquette_sdk::prelude::*;
use maquette_sdk::{Hit, Pointer};

use crate::{Snap, tidy};

/// Metres beyond which the pointer is taken to be on the horizon.
const HORIZON: f64 = 5_000.0;
/// A surface whose normal rises by less than this is a wall.
const WALL_RISE: f64 = 0.2;

/// A level or upright plane to draw on. Its own space has Y up, and its grid is the world's where it can be.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct WorkPlane {
    /// Where its own space starts, which is on the plane.
    pub origin: DVec3,
    /// A turn about Y, from its own space to the world.
    pub rotation: DQuat,
    /// In its own space: up or down, or Z for a wall.
    pub normal: DVec3,
    /// The object whose surface it is.
    pub surface: Option<Id>,
}

impl WorkPlane {
    /// The level plane at a height.
    pub fn level(height: f64) -> Self {
        Self { origin: DVec3::Y * height, rotation: DQuat::IDENTITY, normal: DVec3::Y, surface: None }
    }

    /// The plane of the surface under the pointer, or else the ground. In a view along an axis it faces the viewer.
    pub fn under(viewport: Viewport<'_>, pointer: Pointer) -> Self {
        match (viewport.pick(pointer.ray_origin, pointer.ray_direction), facing_axis(viewport)) {
            (Some(mut hit), facing) => {
                hit.normal = facing.unwrap_or(hit.normal);
                Self::of(viewport.editor(), hit)
            }
            (None, facing) => Self::through(DVec3::ZERO, facing.unwrap_or(DVec3::Y), DVec3::ZERO),
        }
    }

    fn of(editor: Editor<'_>, hit: Hit) -> Self {
        let anchor = editor.object(hit.object).pose(Space::World).position;
        Self { surface: Some(hit.object), ..Self::through(hit.point, hit.normal, anchor) }
    }

    /// Triangles are single precision, so the plane is rounded: to a hundredth of a degree, and to a tenth of a
    /// millimetre from `anchor`. A wall at an angle has its grid there.
    fn through(point: DVec3, normal: DVec3, anchor: DVec3) -> Self {
        let degrees = (normal.x.atan2(normal.z).to_degrees() * 100.0).round() / 100.0;
        let (rotation, normal) = match normal.y.abs() < WALL_RISE {
            true => (DQuat::from_rotation_y(degrees.to_radians()), DVec3::Z),
            false => (DQuat::IDENTITY, DVec3::Y * normal.y.signum()),
        };
        let outward = rotation * normal;
        let on_plane = anchor + outward * ((point - anchor).dot(outward) * 1e4).round() / 1e4;
        let is_square = outward.abs().max_element() > 1.0 - 1e-12;
        let origin = if is_square { outward * on_plane.dot(outward) } else { on_plane };
        Self { origin: origin.map(tidy), rotation, normal, surface: None }
    }

    /// Whether it is upright.
    pub fn is_wall(self) -> bool {
        self.normal.y == 0.0
    }

    /// Its normal in the world.
    pub fn outward(self) -> DVec3 {
        self.rotation * self.normal
    }

    /// Where a point of its own space is in the world.
    pub fn world(self, local: DVec3) -> DVec3 {
        (self.origin + self.rotation * local).map(tidy)
    }

    /// The point of its grid that the pointer is nearest to, in its own space.
    pub fn point(self, pointer: Pointer, snap: Snap) -> Option<DVec3> {
        let local = self.rotation.inverse() * (meet_plane(pointer, self.origin, self.outward())? - self.origin);
        Some(snap.point(local * (DVec3::ONE - self.normal.abs())))
    }

    /// Two of its own axes that lie in it.
    pub fn axes(self) -> [DVec3; 2] {
        [DVec3::X, if self.is_wall() { DVec3::Y } else { DVec3::Z }]
    }

    /// The corners, in the world and in order, of the rectangle between two of its own points.
    pub fn rectangle(self, from: DVec3, to: DVec3) -> [DVec3; 4] {
        [from, from.with_x(to.x), to, to.with_x(from.x)].map(|corner| self.world(corner))
    }
}

/// The axis that points at the viewer, if the view is orthographic and looks along one.
pub fn facing_axis(viewport: Viewport<'_>) -> Option<DVec3> {
    let back = viewport.view_from_world().row(2).truncate();
    (viewport.clip_from_view().z_axis.w == 0.0 && back.abs().max_element() > 0.9999).then(|| back.round())
}

/// Where the pointer is on a plane, unless it is at or beyond the horizon.
pub fn meet_plane(pointer: Pointer, point: DVec3, normal: DVec3) -> Option<DVec3> {
    let slant = pointer.ray_direction.dot(normal);
    let distance = (point - pointer.ray_origin).dot(normal) / slant;
    let is_head_on = slant.abs() > 0.9999;
    (is_head_on || (slant.abs() > 1e-3 && distance >= 0.0 && distance * (1.0 - slant.abs()) < HORIZON))
        .then(|| pointer.ray_origin + pointer.ray_direction * distance)
}

/// How far the pointer is along the line from `point` in a unit `direction`, unless that is seen end on.
pub fn along_line(pointer: Pointer, point: DVec3, direction: DVec3) -> Option<f64> {
    let (slant, offset) = (pointer.ray_direction.dot(direction), pointer.ray_origin - point);
    let spread = 1.0 - slant * slant;
    let along = (offset.dot(direction) - slant * offset.dot(pointer.ray_direction)) / spread;
    (spread > 1e-4 && along.abs() < HORIZON).then_some(along)
}
