//! Finding the vertex that the pointer means.

use std::collections::HashMap;
use std::f64::consts::TAU;

use maquette_sdk::prelude::*;

use crate::lens::Lens;
use crate::snapping::fine;

/// Points within which the pointer counts as on a vertex.
pub const REACH: f64 = 12.0;
/// Rays around the pointer, since a corner is as often approached from outside its object as from within.
const FEELERS: u32 = 8;
/// How many objects' triangles are kept.
const MOST_KEPT: usize = 32;

#[derive(Clone, Copy)]
pub struct Vertex {
    pub point: DVec3,
    /// Points from the pointer.
    pub distance: f64,
}

/// Holds the triangles of the objects that the pointer has met, so it must go when they change.
#[derive(Default)]
pub struct Vertices(HashMap<Id, Vec<[DVec3; 3]>>);

impl Vertices {
    /// The nearest on screen among the `wanted` objects at the pointer, looking through those that are `ignored`.
    pub fn nearest(
        &mut self,
        viewport: Viewport<'_>,
        pointer: DVec2,
        ignored: &[Id],
        wanted: impl Fn(Id) -> bool,
    ) -> Option<Vertex> {
        let (editor, lens) = (viewport.editor(), Lens::of(viewport));
        let around = (0..FEELERS).map(|step| DVec2::from_angle(TAU * f64::from(step) / f64::from(FEELERS)) * REACH);
        let rays = around.chain([DVec2::ZERO]).map(|offset| lens.ray(pointer + offset));
        let mut ids: Vec<Id> =
            rays.filter_map(|(origin, way)| Some(editor.cast(origin, way, ignored)?.object)).collect();
        ids.sort_unstable();
        ids.dedup();
        ids.retain(|&id| wanted(id));
        if self.0.len() > MOST_KEPT {
            self.0.retain(|id, _| ids.contains(id));
        }
        ids.iter().for_each(|&id| _ = self.0.entry(id).or_insert_with(|| editor.triangles(id)));

        let (clip_from_world, (eye, ahead)) = (lens.clip_from_view * lens.view_from_world, lens.ray(pointer));
        let on_screen = |point: DVec3| {
            let clip = clip_from_world * point.extend(1.0);
            let at = (DVec2::new(clip.x, -clip.y) / clip.w + 1.0) / 2.0 * lens.size;
            (clip.w > 0.0).then(|| Vertex { point, distance: at.distance(pointer) })
        };
        let faces_eye = |&[a, b, c]: &[DVec3; 3]| {
            (b - a).cross(c - a).dot(if lens.is_orthographic() { ahead } else { a - eye }) < 0.0
        };
        // Of two that lie one behind the other, the nearer is meant.
        let rank = |vertex: &Vertex| ((vertex.distance * 8.0).round(), vertex.point.dot(ahead));
        let best = |facing: bool| {
            let triangles = ids.iter().flat_map(|id| &self.0[id]).filter(|corners| faces_eye(corners) == facing);
            triangles.flatten().filter_map(|&corner| on_screen(corner)).min_by(|a, b| {
                let (a, b) = (rank(a), rank(b));
                a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1))
            })
        };
        // A sheet that is drawn on both sides may show only its back.
        best(true).or_else(|| best(false)).map(|vertex| Vertex { point: fine(vertex.point), ..vertex })
    }
}
