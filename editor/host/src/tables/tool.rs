//! `mq.tool/1`.

use std::cell::RefCell;

use maquette_abi::*;
use maquette_marshal::{Arena, Lend, Misuse, slice, text};
use maquette_model::Colour;
use maquette_model::glam::{DVec2, DVec3};
use maquette_stage::Ray;

use super::array;
use crate::call::{Call, put_out};
use crate::{Overlay, Result, table};

table! {
    pub(super) static TABLE: MqToolTable {
        fn triangles(call, vertices: *const MqOverlayVertex, vertex_count: usize, indices: *const u32, index_count: usize) {
            let (vertices, indices) = (slice(vertices, vertex_count)?, slice(indices, index_count)?);
            if !index_count.is_multiple_of(3) || indices.iter().any(|&index| index as usize >= vertex_count) {
                return Err(Misuse("an overlay's indices are not triangles of its vertices").into());
            }
            add(call, Overlay::Triangles(vertices.to_vec(), indices.to_vec()))
        }
        fn line(call, from: *const f64, to: *const f64, colour: *const f64, width: f64) {
            add(call, Overlay::Line([array(from)?, array(to)?].map(DVec3::from_array), Colour(array(colour)?), width))
        }
        fn label(call, x: f64, y: f64, words: MqText) {
            add(call, Overlay::Label(DVec2::new(x, y), text(words)?.into()))
        }
        fn pick(call, origin: *const f64, direction: *const f64, out: *mut MqHit) {
            let [origin, direction] = [array(origin)?, array(direction)?].map(DVec3::from_array);
            let Some(direction) = direction.try_normalize() else { return Ok(false) };
            let Some(hit) = call.host()?.stage().pick_solid(Ray { origin, direction }, &|_| true) else { return Ok(false) };
            let object = Some(hit.id).lend(&mut Arena::default());
            put_out(out, MqHit { object, point: hit.point.into(), normal: hit.normal.into() });
            Ok(true)
        }
    }
}

fn add(call: &Call<'_>, overlay: Overlay) -> Result<bool> {
    call.scope::<RefCell<Vec<Overlay>>>()?.borrow_mut().push(overlay);
    Ok(true)
}
