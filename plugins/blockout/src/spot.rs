//! The face that a ray has hit.

use maquette_sdk::prelude::*;
use maquette_sdk::{Hit, Pointer};

use crate::face::Face;
use crate::solid::Polygon;
use crate::{cutting, shape};

#[derive(Clone)]
pub struct Spot {
    /// The shape that was hit, or the cutter that left the face.
    pub owner: Id,
    pub face: Face,
    /// In the world.
    pub point: DVec3,
    /// Which way the owner's box faces there, in the world.
    pub outward: DVec3,
    /// All of the face that is turned the same way, in the world.
    pub polygons: Vec<Vec<DVec3>>,
}

impl Spot {
    pub fn of(editor: Editor<'_>, hit: Hit) -> Option<Self> {
        let object = Some(editor.object(hit.object)).filter(|&object| shape::is_editable(object))?;
        let (solid, world_from_shape) = (cutting::result(object), shape::world_from(object));
        let found = solid.polygon_at(world_from_shape.inverse().transform_point3(hit.point))?;
        let alike = solid.surface.iter().filter(|one| {
            (one.cutter, one.face) == (found.cutter, found.face) && one.plane.normal.dot(found.plane.normal) > 0.1
        });
        let in_world = |one: &Polygon| one.corners.iter().map(|&at| world_from_shape.transform_point3(at)).collect();
        let outward = if found.sunken { -hit.normal } else { hit.normal };
        let owner = found.cutter.unwrap_or(hit.object);
        Some(Self { owner, face: found.face, point: hit.point, outward, polygons: alike.map(in_world).collect() })
    }

    pub fn under(viewport: Viewport<'_>, pointer: Pointer) -> Option<Self> {
        Self::of(viewport.editor(), viewport.pick(pointer.ray_origin, pointer.ray_direction)?)
    }
}
