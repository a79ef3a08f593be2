//! Reading the open scene.

use std::ffi::c_void;

use crate::{MqContext, MqId, MqIdSink, MqKind, MqProperty, MqStatus, MqText, MqValueSink};

/// What `position`, `rotation` and `scale` are relative to. Other properties are the same in both.
pub type MqSpace = u32;
pub const MQ_SPACE_LOCAL: MqSpace = 0;
pub const MQ_SPACE_WORLD: MqSpace = 1;

pub const MQ_OBJECT_SELECTED: u32 = 1 << 0;
/// No running plugin understands it. Its values are kept as they are.
pub const MQ_OBJECT_PLACEHOLDER: u32 = 1 << 1;
/// It is not drawn: it, a parent or its layer has `editor_hidden`, or its class is hidden, or others are isolated.
pub const MQ_OBJECT_HIDDEN: u32 = 1 << 2;
/// It cannot be picked or moved: it, a parent or its layer has `editor_locked`.
pub const MQ_OBJECT_LOCKED: u32 = 1 << 3;
/// It shows the prefab that its `instance_of` names.
pub const MQ_OBJECT_INSTANCE: u32 = 1 << 4;
/// It comes from a prefab. Setting a property overrides it, and resetting reverts it. It cannot be moved in the tree,
/// duplicated, retyped or given children.
pub const MQ_OBJECT_PART: u32 = 1 << 5;
/// It is a part with an override, or an instance with such a part.
pub const MQ_OBJECT_OVERRIDDEN: u32 = 1 << 6;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqObjectInfo {
    pub size: u32,
    /// `MQ_OBJECT_` bits.
    pub flags: u32,
    pub type_id: MqText,
    pub type_label: MqText,
    pub icon: MqText,
    /// All zero for the theme's colour.
    pub colour: [f64; 4],
    pub parent: MqId,
    pub child_count: usize,
    /// The value of its property that has `MQ_PROPERTY_CLASSIFIES`, or empty.
    pub class_name: MqText,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqObjectInfoSink {
    pub user: *mut c_void,
    pub put: Option<unsafe extern "C" fn(user: *mut c_void, info: *const MqObjectInfo)>,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqPropertySink {
    pub user: *mut c_void,
    pub put: Option<unsafe extern "C" fn(user: *mut c_void, property: *const MqProperty)>,
}

/// `mq.objects/1`. Main thread. Each function gives `MQ_NOTHING` for an object that does not exist.
#[repr(C)]
pub struct MqObjectsTable {
    pub size: u32,
    /// Gives a property's value, or `MQ_NOTHING` if the object has none of that name and kind.
    pub get: unsafe extern "C" fn(
        ctx: *mut MqContext,
        id: MqId,
        name: MqText,
        kind: MqKind,
        space: MqSpace,
        sink: MqValueSink,
    ) -> MqStatus,
    /// Gives its type, its place in the tree and its state.
    pub info: unsafe extern "C" fn(ctx: *mut MqContext, id: MqId, sink: MqObjectInfoSink) -> MqStatus,
    /// Lists the declared properties in their order, then each component with its members, then the custom ones.
    pub properties: unsafe extern "C" fn(ctx: *mut MqContext, id: MqId, sink: MqPropertySink) -> MqStatus,
    /// `MQ_OK` if the object has an ability, such as `move`.
    pub supports: unsafe extern "C" fn(ctx: *mut MqContext, id: MqId, ability: MqText) -> MqStatus,
    /// The children of an object or of the root, in order.
    pub children: unsafe extern "C" fn(ctx: *mut MqContext, parent: MqId, sink: MqIdSink) -> MqStatus,
    /// Everything inside an object or the root, each before its children.
    pub descendants: unsafe extern "C" fn(ctx: *mut MqContext, parent: MqId, sink: MqIdSink) -> MqStatus,
    /// The selected objects, with the most recently selected last.
    pub selection: unsafe extern "C" fn(ctx: *mut MqContext, sink: MqIdSink) -> MqStatus,
    /// The selected objects that are not inside another selected one: those that a gizmo moves.
    pub selection_roots: unsafe extern "C" fn(ctx: *mut MqContext, sink: MqIdSink) -> MqStatus,
    /// Gives the values that the object has other than its type's defaults, as one map. It asks no plugin.
    pub stored_values: unsafe extern "C" fn(ctx: *mut MqContext, id: MqId, sink: MqValueSink) -> MqStatus,
    /// Describes each type that the Create menu lists, as an object of it would be.
    pub types: unsafe extern "C" fn(ctx: *mut MqContext, sink: MqObjectInfoSink) -> MqStatus,
    /// Fills `revision` with a number that differs whenever the object, anything inside it or an image file does. It
    /// is never used again, so what was read from the object can be kept under it.
    pub revision: unsafe extern "C" fn(ctx: *mut MqContext, id: MqId, revision: *mut u64) -> MqStatus,
}
