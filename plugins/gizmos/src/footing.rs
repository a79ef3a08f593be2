//! Resting the selection on the surface under the pointer.

use maquette_sdk::Pointer;
use maquette_sdk::prelude::*;

use crate::lens::Lens;
use crate::motion::{Motion, Pivot};
use crate::snapping::{Steps, fine};

/// A selection of more objects than this rests on the box around it.
const MOST_OBJECTS: usize = 200;

/// The shape of the selection as a drag begins.
pub struct Footing {
    anchor: Pivot,
    /// What may touch the surface, from the anchor.
    points: Vec<DVec3>,
    aligned: bool,
}

impl Footing {
    pub fn new(editor: Editor<'_>, roots: &[Id], anchor: Pivot, aligned: bool) -> Self {
        let inside = roots.iter().flat_map(|&id| editor.descendants(Some(id)));
        let ids: Vec<Id> = roots.iter().copied().chain(inside).take(MOST_OBJECTS + 1).collect();
        let mut points: Vec<DVec3> = match ids.len() {
            ..=MOST_OBJECTS => ids.into_iter().flat_map(|id| editor.triangles(id)).flatten().collect(),
            _ => Vec::new(),
        };
        if let Some(bounds) = editor.bounds(roots).filter(|_| points.is_empty()) {
            let corner = |bits: u32| DVec3::from([0, 1, 2].map(|axis| f64::from(bits >> axis & 1)));
            points.extend((0..8).map(|bits| bounds.min + bounds.size() * corner(bits)));
        }
        Self { anchor, points: points.into_iter().map(|point| point - anchor.position).collect(), aligned }
    }

    /// What rests it on the first surface other than those of `moving`, or else on the ground.
    pub fn motion(&self, viewport: Viewport<'_>, pointer: Pointer, moving: &[Id]) -> Option<Motion> {
        let lens = Lens::of(viewport);
        let steps = |point| Steps::of(viewport, pointer, point);
        let (point, normal) = match viewport.editor().cast(pointer.ray_origin, pointer.ray_direction, moving) {
            Some(hit) => {
                let hit = steps(hit.point).along_surface(viewport, hit);
                (hit.point, hit.normal)
            }
            None => {
                let point = lens.on_plane(pointer.position, DVec3::ZERO).filter(|_| lens.plane_axis() == 1)?;
                (steps(point).along_plane(point, DVec3::Y), DVec3::Y)
            }
        };
        let up = (self.anchor.rotation * DVec3::Y).normalize();
        let turn = if self.aligned { DQuat::from_rotation_arc(up, normal) } else { DQuat::IDENTITY };
        let own_normal = turn.inverse() * normal;
        let lowest = self.points.iter().map(|point| point.dot(own_normal)).reduce(f64::min).unwrap_or(0.0);
        Some(Motion::Carry { turn, by: fine(point - normal * lowest) - self.anchor.position })
    }
}
