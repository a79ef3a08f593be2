//! `mq.tool/1`.

use std::cell::RefCell;

use maquette_abi::*;
use maquette_marshal::{FromAbi, Misuse, put_sized, slice, text};
use maquette_model::glam::{DAffine3, DVec2, DVec3};
use maquette_model::{Colour, Id};
use maquette_stage::Ray;

use super::array;
use crate::call::Call;
use crate::{Overlay, Result, table};

table! {
    pub(super) static TABLE: MqToolTable {
        fn triangles(call, vertices: *const MqScreenVertex, vertex_count: usize, indices: *const u32, index_count: usize) {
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
            let hit = first_hit(call, array(origin)?, array(direction)?, None)?;
            Ok(hit.map(|hit| put_sized(out, hit)).transpose()?.is_some())
        }
        fn pick_object(call, object: MqId, origin: *const f64, direction: *const f64, out: *mut MqHit) {
            let hit = first_hit(call, array(origin)?, array(direction)?, Some(Id::from_abi(&object)?))?;
            Ok(hit.map(|hit| put_sized(out, hit)).transpose()?.is_some())
        }

        fn ghost(call, asset: MqText, world_from_asset: *const f64, tint: *const f64) {
            call.scope::<RefCell<Vec<Overlay>>>()?;
            let pose = DAffine3::from_cols_array(&array(world_from_asset)?);
            call.host()?.add_ghost(text(asset)?, pose, Colour(array(tint)?));
            Ok(true)
        }
    }
}

fn first_hit(call: &Call<'_>, origin: [f64; 3], direction: [f64; 3], only: Option<Id>) -> Result<Option<MqHit>> {
    let ray = Ray { origin: origin.into(), direction: direction.into() };
    Ok(call.host()?.cast(ray, &|id| only.is_none_or(|only| only == id)).as_ref().map(super::lend_hit))
}

fn add(call: &Call<'_>, overlay: Overlay) -> Result<bool> {
    call.scope::<RefCell<Vec<Overlay>>>()?.borrow_mut().push(overlay);
    Ok(true)
}
