//! A piece of surface, treated as flat, that converts between the world and texture coordinates.

use maquette_sdk::prelude::*;
use maquette_sdk::{Hit, Pointer};

/// The plane of the triangle that a ray hit.
#[derive(Clone, Copy)]
pub struct Patch(pub Hit);

impl Patch {
    /// `None` if the triangle has no texture coordinates.
    pub fn new(hit: Hit) -> Option<Self> {
        hit.along_u.cross(hit.along_v).length_squared().is_normal().then_some(Self(hit))
    }

    /// The step in the world for a step in texture coordinates.
    pub fn world_step(self, uv: DVec2) -> DVec3 {
        self.0.along_u * uv.x + self.0.along_v * uv.y
    }

    /// The texture coordinates under the pointer, or `None` if it is above the plane's horizon.
    pub fn uv_under(self, pointer: Pointer) -> Option<DVec2> {
        let Hit { point, uv, along_u, along_v, .. } = self.0;
        let normal = along_u.cross(along_v);
        let distance = (point - pointer.ray_origin).dot(normal) / pointer.ray_direction.dot(normal);
        let step = pointer.ray_origin + pointer.ray_direction * distance - point;
        let shares = DVec2::new(step.cross(along_v).dot(normal), along_u.cross(step).dot(normal));
        Some(uv + shares / normal.length_squared()).filter(|uv| distance > 0.0 && uv.is_finite())
    }
}
