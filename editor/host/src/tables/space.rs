//! `mq.space/1`.

use foldhash::HashSet;
use maquette_abi::*;
use maquette_marshal::{Arena, FromAbi, Lend, Misuse, put_sized, text};
use maquette_model::Id;
use maquette_stage::{Bounds, Hit, Ray};

use super::array;
use crate::call::{Call, put_out};
use crate::{Host, Result, table};

table! {
    pub(super) static TABLE: MqSpaceTable {
        fn bounds(call, ids: MqIds, out: *mut f64) {
            Ok(put_bounds(out, host(call)?.bounds_of(&Vec::from_abi(&ids)?)))
        }

        fn asset_bounds(call, asset: MqText, out: *mut f64) {
            Ok(put_bounds(out, host(call)?.asset_bounds(text(asset)?)))
        }

        fn cast(call, origin: *const f64, direction: *const f64, ignored: MqIds, out: *mut MqHit) {
            let (host, ray) = (host(call)?, Ray { origin: array(origin)?.into(), direction: array(direction)?.into() });
            let ignored: HashSet<Id> = Vec::from_abi(&ignored)?.into_iter().collect();
            let hit = host.cast(ray, &|id| !host.document().world().lineage(Some(id)).any(|one| ignored.contains(&one.id)));
            Ok(hit.map(|hit| put_sized(out, lend_hit(&hit))).transpose()?.is_some())
        }

        fn triangles(call, id: MqId, sink: MqTriangleSink) {
            let triangles = host(call)?.triangles_of(Id::from_abi(&id)?);
            sink.put.inspect(|put| put(sink.user, triangles.as_ptr().cast(), triangles.len()));
            Ok(!triangles.is_empty())
        }

        fn sprites(call, sink: MqIdSink) {
            let host = host(call)?;
            let mut ids: Vec<Id> = host.stage().sprites().map(|(id, ..)| id).collect();
            ids.retain(|&id| host.is_pickable(id));
            maquette_marshal::put_ids(sink, &ids);
            Ok(true)
        }

        fn touch(call, origin: *const f64, direction: *const f64, out: *mut MqHit) {
            let (host, ray) = (host(call)?, Ray { origin: array(origin)?.into(), direction: array(direction)?.into() });
            let hit = host.pick(ray, &|id| host.is_pickable(id));
            Ok(hit.map(|hit| put_sized(out, lend_hit(&hit))).transpose()?.is_some())
        }

        fn focus(call, out: *mut f64) {
            put_out(out.cast(), call.host()?.focus.get().to_array());
            Ok(true)
        }
    }
}

/// A type's functions run while the stage is being built, or on a scene that has none.
fn host<'a>(call: &Call<'a>) -> Result<&'a Host> {
    let host = call.host()?;
    match host.elsewhere.get() || host.watchers.describing().is_some() || host.stage.try_borrow().is_err() {
        true => Err(Misuse("mq.space is not for a type's functions").into()),
        false => Ok(host),
    }
}

unsafe fn put_bounds(out: *mut f64, bounds: Option<Bounds>) -> bool {
    // SAFETY: the ABI promises room for six numbers.
    bounds.map(|bounds| unsafe { put_out(out.cast(), [bounds.min.to_array(), bounds.max.to_array()]) }).is_some()
}

pub(crate) fn lend_hit(hit: &Hit) -> MqHit {
    MqHit {
        size: size_of::<MqHit>() as u32,
        object: Some(hit.id).lend(&mut Arena::default()),
        point: hit.point.into(),
        normal: hit.normal.into(),
        uv: hit.uv.into(),
        along_u: hit.along_u.into(),
        along_v: hit.along_v.into(),
    }
}
