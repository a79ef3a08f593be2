//! Hearing what has changed.

use std::ffi::c_void;

use crate::{MqContext, MqId, MqIds, MqStatus, MqText};

/// Another scene is open, or types have come or gone: read everything again. The lists are empty.
pub const MQ_CHANGES_RESET: u32 = 1 << 0;
pub const MQ_CHANGES_SELECTION: u32 = 1 << 1;

/// A property that has a new value.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqChange {
    pub id: MqId,
    /// The property, or empty if any may have changed.
    pub name: MqText,
}

/// All that has happened since the last call, whatever the cause, with each thing listed once.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqChanges {
    pub size: u32,
    /// `MQ_CHANGES_` bits.
    pub flags: u32,
    pub created: MqIds,
    pub deleted: MqIds,
    /// Objects with a new parent or a new place among their siblings.
    pub moved: MqIds,
    pub changed: *const MqChange,
    pub changed_count: usize,
}

/// Hears of changes to the scene and the selection.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqListener {
    pub size: u32,
    pub user: *mut c_void,
    /// Called after edits, never during one. May not edit.
    pub changed:
        Option<unsafe extern "C" fn(user: *mut c_void, ctx: *mut MqContext, changes: *const MqChanges) -> MqStatus>,
}
