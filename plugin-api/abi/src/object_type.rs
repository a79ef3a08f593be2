//! How a plugin describes a type of object.

use std::ffi::c_void;

use crate::{MqContext, MqHit, MqId, MqSight, MqStatus, MqText, MqTexts, MqValue, MqValueSink};

/// The type's `get` supplies it, and it is never stored.
pub const MQ_PROPERTY_COMPUTED: u32 = 1 << 0;
/// It is left out of the properties panel.
pub const MQ_PROPERTY_HIDDEN: u32 = 1 << 1;
/// Dropping an asset of `asset_kind` into a viewport creates an object of this type with the asset here.
pub const MQ_PROPERTY_TAKES_DROPS: u32 = 1 << 2;
/// `min` and `max` bound a number, or each number of a vector. Either may be infinite.
pub const MQ_PROPERTY_RANGED: u32 = 1 << 3;
/// Set by the editor when it lists an object's properties: the object has a value of its own. On a part of a prefab,
/// that is an override.
pub const MQ_PROPERTY_STORED: u32 = 1 << 4;
/// Set by the editor when it lists an object's properties: the type does not declare this one.
pub const MQ_PROPERTY_CUSTOM: u32 = 1 << 5;
/// Set by the editor when it lists an object's properties: this one marks a component, whose label is its `help` and
/// whose members follow it.
pub const MQ_PROPERTY_COMPONENT: u32 = 1 << 6;
/// Its text divides the type into classes, such as a volume's `trigger` and `water`, which are shown, hidden and
/// grouped apart.
pub const MQ_PROPERTY_CLASSIFIES: u32 = 1 << 7;
/// The objects that it refers to may be deleted, and the editor does not report that as a problem.
pub const MQ_PROPERTY_WEAK: u32 = 1 << 8;
/// It refers to a sibling, and deleting that in the editor deletes this object too, as a node takes its wires.
pub const MQ_PROPERTY_TIED: u32 = 1 << 9;
/// Other values are measured by it, as heights are by a resolution, and the type's `set` restates them. If one side of
/// a merge changes it, the editor sets it on the other side too.
pub const MQ_PROPERTY_MEASURES: u32 = 1 << 10;
/// It tells the object from its siblings of the same type. If both sides of a merge add one with the same values in all
/// such properties, they have added the same object.
pub const MQ_PROPERTY_IDENTIFIES: u32 = 1 << 11;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqProperty {
    pub size: u32,
    /// `MQ_PROPERTY_` bits.
    pub flags: u32,
    pub name: MqText,
    /// Its kind is the property's kind.
    pub default_value: MqValue,
    pub help: MqText,
    pub unit: MqText,
    pub min: f64,
    pub max: f64,
    /// If not empty, the only texts allowed.
    pub choices: MqTexts,
    /// For an asset, what it must be, such as `model`.
    pub asset_kind: MqText,
    /// The id of an `MqPropertyEditor` to use instead of the usual editor for its kind.
    pub editor: MqText,
    /// If not empty, the name of a text property of the same type. This one is hidden unless that is one of `shown_for`.
    pub shown_when: MqText,
    pub shown_for: MqTexts,
}

/// An EditorObject as its own type sees it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqObject {
    pub id: MqId,
    /// What the type's `open` made for this object, or null.
    pub view: *mut c_void,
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
    pub label: MqText,
    /// The name of a Phosphor icon.
    pub icon: MqText,
    /// sRGB and alpha, for the icon. All zero for the theme's colour.
    pub colour: [f64; 4],
    /// In the order to show them. Every type also has `name`.
    pub properties: *const MqProperty,
    pub property_count: usize,
    /// What its objects support, such as `move`, `rotate` and `scale`.
    pub commands: MqTexts,
    /// The first argument of each function below.
    pub user: *mut c_void,
    /// Makes the object's view: a cache of the type's own, made on first need and closed when the record changes or
    /// at any other time. Closing and reopening it must be unobservable. May not edit.
    pub open: Option<
        unsafe extern "C" fn(user: *mut c_void, ctx: *mut MqContext, id: MqId, view: *mut *mut c_void) -> MqStatus,
    >,
    /// Frees what `open` made.
    pub close: Option<unsafe extern "C" fn(user: *mut c_void, view: *mut c_void) -> MqStatus>,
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
    /// Asked about each of `commands`: `MQ_NOTHING` withholds it from this object. May not edit.
    pub supports: Option<
        unsafe extern "C" fn(user: *mut c_void, ctx: *mut MqContext, object: MqObject, command: MqText) -> MqStatus,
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
    /// A sentence on what it is for.
    pub help: MqText,
}
