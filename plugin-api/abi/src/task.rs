//! Long work in the background.

use std::ffi::c_void;

use crate::{MqContext, MqStatus, MqText};

/// Work that the status bar shows, and that the designer can cancel there.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqTask {
    pub size: u32,
    /// What it is doing, such as `Baking light`. It also names the undo step that `finish` makes.
    pub label: MqText,
    pub user: *mut c_void,
    /// Runs on a thread of its own, and cannot reach the open scene. It should call `progress` often.
    pub work: Option<unsafe extern "C" fn(user: *mut c_void, ctx: *mut MqContext) -> MqStatus>,
    /// Optional. Runs as one transaction, if `work` succeeded and was not cancelled. It waits until the scene that the
    /// task was started in is in front and no drag is in progress, and never runs if that scene is closed.
    pub finish: Option<unsafe extern "C" fn(user: *mut c_void, ctx: *mut MqContext) -> MqStatus>,
    /// Optional. The task's last call, however it ended: the time to free `user`.
    pub release: Option<unsafe extern "C" fn(user: *mut c_void)>,
}

/// `mq.task/1`.
#[repr(C)]
pub struct MqTaskTable {
    pub size: u32,
    /// Starts a task. Needs a context that may edit. With no window it runs to its end at once, and gives its failure.
    /// A plugin's tasks are cancelled, and waited for, before it stops.
    pub start: unsafe extern "C" fn(ctx: *mut MqContext, task: *const MqTask) -> MqStatus,
    /// Says how far the work is, from 0 to 1 or negative if that is unknown, and what it is at. Gives `MQ_NOTHING` once
    /// it has been cancelled, and then the work should return. Only in a task's `work`.
    pub progress: unsafe extern "C" fn(ctx: *mut MqContext, fraction: f64, note: MqText) -> MqStatus,
}
