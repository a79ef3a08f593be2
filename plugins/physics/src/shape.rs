//! What an object is to physics, and its shape.

use maquette_sdk::prelude::*;
use rapier3d::geometry::{SharedShape, TriMeshFlags};
use rapier3d::math::Vector;

use crate::parts::{BODY, COLLIDER, PLAYER};
use crate::space::{narrow, placement};

/// A flat thing still needs some depth to be stood on or entered.
const THINNEST: f32 = 0.01;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Solid where it is drawn, unless something that it is inside decides otherwise.
    Scenery,
    /// Solid, in one shape for all that is drawn inside it.
    Solid,
    /// The same, and it falls and is pushed.
    Body,
    Trigger,
    /// Neither it nor the scenery inside it stops anything.
    Ghost,
}

/// In the object's place and rotation, with its scale applied.
pub struct Form {
    pub shape: SharedShape,
    pub offset: Vector,
    pub is_trigger: bool,
}

pub fn role(object: Object<'_>) -> Role {
    match object.text("physics.collider/shape").as_str() {
        "trigger" => Role::Trigger,
        "none" => Role::Ghost,
        _ if object.has_component(BODY) => Role::Body,
        _ if object.has_component(COLLIDER) => Role::Solid,
        _ if is_player(object) => Role::Ghost,
        _ => Role::Scenery,
    }
}

pub fn is_player(object: Object<'_>) -> bool {
    object.info().is_some_and(|info| info.type_id == PLAYER)
}

/// `None` if it takes no room.
pub fn form(object: Object<'_>, role: Role) -> Option<Form> {
    let corners = match role {
        Role::Ghost => return None,
        Role::Scenery => corners(object, [object.id()]),
        _ => corners(object, members(object)),
    };
    let scale = object.pose(Space::World).scale;
    let scaled = |name: &str| object.get::<DVec3>(name).map(|vector| narrow(vector * scale));
    let (size, offset) = (scaled("physics.collider/size"), scaled("physics.collider/offset").unwrap_or_default());
    let volume = || Some((object.get::<Text>("shape")?, scaled("size")?.abs() / 2.0)).filter(|_| corners.is_empty());
    let is_trigger = role == Role::Trigger || (role == Role::Scenery && corners.is_empty());
    let chosen = object.text("physics.collider/shape");
    let (kind, centre, half) = match (size.filter(|size| *size != Vector::ZERO), volume()) {
        (Some(size), _) if !["convex", "mesh"].contains(&chosen.as_str()) => (chosen, Vector::ZERO, size.abs() / 2.0),
        (_, Some((kind, half))) => (kind, Vector::ZERO, half),
        _ => {
            let (min, max) =
                (corners.iter().copied().reduce(Vector::min)?, corners.iter().copied().reduce(Vector::max)?);
            let whole = match (chosen.as_str(), role) {
                // Triangles have no inside, so what is pushed about needs a hull.
                ("convex", _) | ("" | "mesh", Role::Body) => SharedShape::convex_hull(&corners),
                ("" | "mesh", _) => mesh(corners),
                _ => None,
            };
            if let Some(shape) = whole {
                return Some(Form { shape, offset, is_trigger });
            }
            (chosen, min.midpoint(max), (max - min) / 2.0)
        }
    };
    let half = Some(half.max(Vector::splat(THINNEST))).filter(|half| half.is_finite())?;
    let shape = match kind.as_str() {
        "sphere" => SharedShape::ball(half.max_element()),
        "cylinder" => SharedShape::cylinder(half.y, half.x.max(half.z)),
        _ => SharedShape::cuboid(half.x, half.y, half.z),
    };
    Some(Form { shape, offset: offset + centre, is_trigger })
}

/// The object, and the scenery inside it.
fn members(object: Object<'_>) -> Vec<Id> {
    let (editor, mut found, mut next) = (object.editor(), vec![object.id()], 0);
    let takes = |inner| inner == Role::Scenery || (inner == Role::Solid && role(object) == Role::Body);
    while let Some(&id) = found.get(next) {
        found.extend(editor.children(Some(id)).into_iter().filter(|&child| takes(role(editor.object(child)))));
        next += 1;
    }
    found
}

/// Three for each triangle.
fn corners(object: Object<'_>, of: impl IntoIterator<Item = Id>) -> Vec<Vector> {
    let (origin, unturn) = (object.pose(Space::World).position, placement(object).rotation.inverse());
    let triangles = of.into_iter().flat_map(|id| object.editor().triangles(id));
    let local = triangles.map(|triangle| triangle.map(|corner| unturn * narrow(corner - origin)));
    local.filter(|triangle| triangle.iter().all(|corner| corner.is_finite())).flatten().collect()
}

pub fn mesh(corners: Vec<Vector>) -> Option<SharedShape> {
    let indices = (0..corners.len() as u32 / 3).map(|at| [0, 1, 2].map(|corner| at * 3 + corner)).collect();
    let flags = TriMeshFlags::FIX_INTERNAL_EDGES | TriMeshFlags::DELETE_DEGENERATE_TRIANGLES;
    SharedShape::trimesh_with_flags(corners, indices, flags).ok()
}
