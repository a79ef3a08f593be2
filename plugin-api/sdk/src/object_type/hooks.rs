//! The functions that the editor calls on a type, each of which passes the call to a closure.

use std::any::Any;
use std::cell::Cell;
use std::ffi::c_void;

use maquette_abi::*;
use maquette_marshal::{FromAbi, catch, put_value, sized, text};
use maquette_model::visual::Sight;
use maquette_model::{Id, Value};

use super::{Hooks, OnSet};
use crate::call::{answer, keep, kept};
use crate::draw::Scenery;
use crate::{Draw, Editor, Hit, Object, Result};

/// Answers a call to one of a type's functions.
unsafe fn hook(
    user: *mut c_void,
    ctx: *mut MqContext,
    abi: MqObject,
    body: impl FnOnce(&Hooks, Object<'_>) -> Result<bool>,
) -> MqStatus {
    // SAFETY: `user` is from `submit`, and `cache` is null or from `open`.
    unsafe {
        answer(ctx, |ctx| {
            let mut object = Editor(ctx).object(Id::from_abi(&abi.id)?);
            object.cache = abi.cache.cast::<Box<dyn Any>>().as_ref().map(Box::as_ref);
            body(kept(user), object)
        })
    }
}

fn unopened(id: MqId) -> MqObject {
    MqObject { id, cache: std::ptr::null_mut() }
}

pub(super) unsafe extern "C" fn open(
    user: *mut c_void,
    ctx: *mut MqContext,
    id: MqId,
    cache: *mut *mut c_void,
) -> MqStatus {
    // SAFETY: the editor promises its arguments.
    unsafe {
        hook(user, ctx, unopened(id), |hooks, object| {
            Ok(hooks.open.as_ref().map(|open| *cache = keep(open(object))).is_some())
        })
    }
}

pub(super) unsafe extern "C" fn close(_: *mut c_void, cache: *mut c_void) -> MqStatus {
    // SAFETY: `cache` is from `open`, and is closed once.
    catch(|| drop(unsafe { Box::from_raw(cache.cast::<Box<dyn Any>>()) })).map_or(MQ_PANICKED, |()| MQ_OK)
}

pub(super) unsafe extern "C" fn get(
    user: *mut c_void,
    ctx: *mut MqContext,
    object: MqObject,
    name: MqText,
    sink: MqValueSink,
) -> MqStatus {
    // SAFETY: the editor promises its arguments.
    unsafe {
        hook(user, ctx, object, |hooks, object| {
            let name = text(name)?;
            let value = hooks.get.as_ref().and_then(|get| get(object, name));
            Ok(value.map(|value| put_value(sink, &value)).is_some())
        })
    }
}

pub(super) unsafe extern "C" fn set(
    user: *mut c_void,
    ctx: *mut MqContext,
    object: MqObject,
    name: MqText,
    value: *const MqValue,
) -> MqStatus {
    // SAFETY: the editor promises its arguments.
    unsafe {
        hook(user, ctx, object, |hooks, object| match (&hooks.set, Option::<Value>::from_abi(&value)?) {
            (Some(set), Some(value)) => Ok(set(object, text(name)?, &value)? == OnSet::Handled),
            _ => Ok(false),
        })
    }
}

pub(super) unsafe extern "C" fn visuals(user: *mut c_void, ctx: *mut MqContext, object: MqObject) -> MqStatus {
    // SAFETY: the editor promises its arguments.
    unsafe {
        hook(user, ctx, object, |hooks, object| {
            Ok(hooks.visuals.as_ref().map(|visuals| visuals(object, Draw(object.editor().0))).is_some())
        })
    }
}

pub(super) unsafe extern "C" fn supports(
    user: *mut c_void,
    ctx: *mut MqContext,
    object: MqObject,
    ability: MqText,
) -> MqStatus {
    // SAFETY: the editor promises its arguments.
    unsafe {
        hook(user, ctx, object, |hooks, object| {
            let ability = text(ability)?;
            Ok(hooks.supports.as_ref().is_none_or(|supports| supports(object, ability)))
        })
    }
}

pub(super) unsafe extern "C" fn migrate(
    user: *mut c_void,
    ctx: *mut MqContext,
    id: MqId,
    from_version: u32,
) -> MqStatus {
    // SAFETY: the editor promises its arguments.
    unsafe {
        hook(user, ctx, unopened(id), |hooks, object| {
            Ok(hooks.migrate.as_ref().map(|migrate| migrate(object, from_version)).transpose()?.is_some())
        })
    }
}

pub(super) unsafe extern "C" fn dropped(
    user: *mut c_void,
    ctx: *mut MqContext,
    object: MqObject,
    asset: MqText,
    hit: *const MqHit,
) -> MqStatus {
    // SAFETY: the editor promises its arguments.
    unsafe {
        hook(user, ctx, object, |hooks, object| match (&hooks.dropped, Hit::read(&sized(hit)?)) {
            (Some(dropped), Some(hit)) => dropped(object, text(asset)?, hit),
            _ => Ok(false),
        })
    }
}

pub(super) unsafe extern "C" fn scenery(
    user: *mut c_void,
    ctx: *mut MqContext,
    object: MqObject,
    sight: *const MqSight,
) -> MqStatus {
    // SAFETY: the editor promises its arguments.
    unsafe {
        hook(user, ctx, object, |hooks, object| {
            let sight = if sight.is_null() { None } else { Some(Sight::from_abi(&sized(sight)?)?) };
            let has_looked = &Cell::new(false);
            let scenery = Scenery { draw: Draw(object.editor().0), sight: sight.as_ref(), has_looked };
            hooks.scenery.as_ref().inspect(|list| list(object, scenery));
            Ok(has_looked.get())
        })
    }
}

pub(super) unsafe extern "C" fn bounds(
    user: *mut c_void,
    ctx: *mut MqContext,
    object: MqObject,
    out: *mut f64,
) -> MqStatus {
    // SAFETY: the editor promises its arguments, and room for six numbers.
    unsafe {
        hook(user, ctx, object, |hooks, object| {
            let bounds = hooks.bounds.as_ref().and_then(|bounds| bounds(object));
            Ok(bounds.map(|bounds| out.cast::<[[f64; 3]; 2]>().write([bounds.min.into(), bounds.max.into()])).is_some())
        })
    }
}

pub(super) unsafe extern "C" fn cast(
    user: *mut c_void,
    ctx: *mut MqContext,
    object: MqObject,
    ray: *const f64,
    out: *mut f64,
) -> MqStatus {
    // SAFETY: the editor promises its arguments, with six numbers at each pointer.
    unsafe {
        hook(user, ctx, object, |hooks, object| {
            let [origin, direction] = ray.cast::<[[f64; 3]; 2]>().read();
            let touch = hooks.cast.as_ref().and_then(|cast| cast(object, origin.into(), direction.into()));
            Ok(touch
                .map(|touch| out.cast::<[[f64; 3]; 2]>().write([touch.point.into(), touch.normal.into()]))
                .is_some())
        })
    }
}
