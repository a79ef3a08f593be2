//! How a plugin describes a type of object.

use std::ffi::c_void;

use crate::{MqContext, MqHit, MqId, MqProperty, MqSight, MqStatus, MqText, MqTexts, MqValue, MqValueSink};

/// An object, as its own type sees it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqObject {
    pub id: MqId,
    /// What the type's `open` made for this object, or null.
    pub cache: *mut c_void,
}

/// It is left out of the Create menu.
pub const MQ_TYPE_HIDDEN: u32 = 1 << 0;

/// A type of object. Every function is optional.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqType {
    pub size: u32,
    /// `MQ_TYPE_` bits.
    pub flags: u32,
    /// Such as `dungeon.door`.
    pub id: MqText,
    /// From 1. Raise it when stored values need `migrate`.
    pub version: u32,
    /// Ids that this type had before. Objects saved with one become this type.
    pub former_ids: MqTexts,
    /// Its name for people. If it is empty, `dungeon.trap_door` is `Trap door`.
    pub label: MqText,
    /// One sentence on what it is for.
    pub help: MqText,
    /// The name of a Phosphor icon.
    pub icon: MqText,
    /// sRGB and alpha, for the icon. All zero for the theme's colour.
    pub colour: [f64; 4],
    /// In the order to show them. Every type also has `name`.
    pub properties: *const MqProperty,
    pub property_count: usize,
    /// What tools may do with its objects, such as `move`, `rotate` and `scale`. `docs/abi.md` lists those that the
    /// stock tools ask for. Start one of your own with your plugin's id.
    pub abilities: MqTexts,
    /// The first argument of each function below.
    pub user: *mut c_void,
    /// Makes a cache of the type's own for an object, on first need. It is closed when the record changes, or at any
    /// other time. Closing and reopening it must be unobservable. May not edit.
    pub open: Option<
        unsafe extern "C" fn(user: *mut c_void, ctx: *mut MqContext, id: MqId, cache: *mut *mut c_void) -> MqStatus,
    >,
    /// Frees what `open` made.
    pub close: Option<unsafe extern "C" fn(user: *mut c_void, cache: *mut c_void) -> MqStatus>,
    /// Gives a computed property. May not edit.
    pub get: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            ctx: *mut MqContext,
            object: MqObject,
            name: MqText,
            sink: MqValueSink,
        ) -> MqStatus,
    >,
    /// Sees each `set`, with the value in local space and of the declared kind. `MQ_NOTHING` lets the editor store it,
    /// a failure vetoes it, and `MQ_OK` says that the type has done the storing. Undo and loading never call it.
    pub set: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            ctx: *mut MqContext,
            object: MqObject,
            name: MqText,
            value: *const MqValue,
        ) -> MqStatus,
    >,
    /// Describes the object through `mq.draw/1`, and may not edit. It is called again when one of its
    /// properties changes, other than position, rotation and scale. If it reads another object, a list of children or
    /// anything in world space, it is also called again when that changes or moves.
    pub visuals: Option<unsafe extern "C" fn(user: *mut c_void, ctx: *mut MqContext, object: MqObject) -> MqStatus>,
    /// Asked about each of `abilities`: `MQ_NOTHING` withholds it from this object. May not edit.
    pub supports: Option<
        unsafe extern "C" fn(user: *mut c_void, ctx: *mut MqContext, object: MqObject, ability: MqText) -> MqStatus,
    >,
    /// Brings an object saved at `from_version` up to date with `store`. Defaults that have changed since are already
    /// stored on it. If this fails the object stays as it was saved, as a placeholder.
    pub migrate:
        Option<unsafe extern "C" fn(user: *mut c_void, ctx: *mut MqContext, id: MqId, from_version: u32) -> MqStatus>,
    /// Takes an asset, such as a material, that was dropped on the object at `hit`. With `MQ_NOTHING`, or without this
    /// function, the asset goes to the object's first property of that kind of asset.
    pub dropped: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            ctx: *mut MqContext,
            object: MqObject,
            asset: MqText,
            hit: *const MqHit,
        ) -> MqStatus,
    >,
    /// Describes what depends on the view, through `mq.draw/1` and mostly as pieces. A null `sight` asks for everything,
    /// at full detail. It is called again as `visuals` is, and when the object or the view moves.
    /// `MQ_NOTHING` says that what it has described is the same for every view. May not edit.
    pub scenery: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            ctx: *mut MqContext,
            object: MqObject,
            sight: *const MqSight,
        ) -> MqStatus,
    >,
    /// Writes the least and then the greatest corner of its scenery, in its own space. It is called with `visuals`.
    /// Without it, all the scenery is built to be measured.
    pub bounds: Option<
        unsafe extern "C" fn(user: *mut c_void, ctx: *mut MqContext, object: MqObject, out: *mut f64) -> MqStatus,
    >,
    /// Writes the first point of its scenery along a ray, and then the normal there, or gives `MQ_NOTHING`. `ray` is
    /// an origin and then a direction. All are in its own space. Without it, all the scenery is built to be searched.
    pub cast: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            ctx: *mut MqContext,
            object: MqObject,
            ray: *const f64,
            out: *mut f64,
        ) -> MqStatus,
    >,
}
