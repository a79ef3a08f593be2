//! The room that an object takes in the world, with everything inside it, and moving it there.

use maquette_sdk::Bounds;
use maquette_sdk::prelude::*;

/// The outermost selected objects that have a place in the world, locked or not.
pub fn placed(editor: Editor<'_>) -> Vec<Object<'_>> {
    let roots = editor.selection_roots().into_iter().map(|id| editor.object(id));
    roots.filter(|object| object.get::<DVec3>(names::POSITION).is_some()).collect()
}

/// False for one that is locked.
pub fn can_move(object: &Object<'_>) -> bool {
    object.supports(abilities::MOVE)
}

pub fn origin(object: Object<'_>) -> DVec3 {
    object.pose(Space::World).position
}

pub fn triangles(object: Object<'_>) -> Vec<[DVec3; 3]> {
    let editor = object.editor();
    let ids = std::iter::once(object.id()).chain(editor.descendants(Some(object.id())));
    ids.flat_map(|id| editor.triangles(id)).collect()
}

pub fn around(points: impl IntoIterator<Item = DVec3>) -> Option<Bounds> {
    let boxes = points.into_iter().map(|point| Bounds { min: point, max: point });
    boxes.reduce(|a, b| Bounds { min: a.min.min(b.min), max: a.max.max(b.max) })
}

/// Tight around its triangles. With none, around whatever else it shows, or its origin.
pub fn bounds(object: Object<'_>) -> Bounds {
    let shown = around(triangles(object).into_iter().flatten()).or_else(|| object.editor().bounds(&[object.id()]));
    shown.unwrap_or_else(|| Bounds { min: origin(object), max: origin(object) })
}

/// To the micrometre, which drops the noise of a mesh's single precision.
pub fn fine(number: f64) -> f64 {
    // Adding zero turns -0.0 into 0.0.
    (number * 1e6).round() / 1e6 + 0.0
}

/// Moves an object along one of the world's axes.
pub fn shift(object: Object<'_>, axis: usize, metres: f64) -> Result {
    if metres.abs() < 1e-6 {
        return Ok(());
    }
    let mut position = origin(object);
    position[axis] = fine(position[axis] + metres);
    object.editor().set(&[object.id()], names::POSITION, position, Space::World)
}
