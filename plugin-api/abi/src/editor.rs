//! Running commands, settings, the paths of assets, and checks for problems.

use std::ffi::c_void;

use crate::{MqCallback, MqContext, MqId, MqLevel, MqStatus, MqText, MqValue, MqValueSink};

/// Something wrong with the scene.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqProblem {
    pub size: u32,
    pub level: MqLevel,
    /// The object that it is about, if any.
    pub object: MqId,
    /// The id of the check that found it.
    pub check: MqText,
    pub message: MqText,
    /// What would mend it, as a list of maps with `label`, `command` and `arguments`. Null or empty for nothing.
    pub fixes: *const MqValue,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqProblemSink {
    pub user: *mut c_void,
    pub put: Option<unsafe extern "C" fn(user: *mut c_void, problem: *const MqProblem)>,
}

/// Looks for problems, for the Problems panel and `maquette check`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqCheck {
    pub size: u32,
    pub id: MqText,
    /// Looks at the scene and calls `report`. May not edit.
    pub run: MqCallback,
}

/// `mq.editor/1`. Main thread.
#[repr(C)]
pub struct MqEditorTable {
    pub size: u32,
    /// Runs a command, such as `edit.delete` or `view.frame`. `arguments` is a map, or null. Needs a context that may
    /// edit.
    pub run_command: unsafe extern "C" fn(ctx: *mut MqContext, id: MqText, arguments: *const MqValue) -> MqStatus,
    /// `MQ_OK` if there is a command with this id, and else `MQ_NOTHING`.
    pub has_command: unsafe extern "C" fn(ctx: *mut MqContext, id: MqText) -> MqStatus,
    /// Gives one of the user's settings, which last between runs, or `MQ_NOTHING` if it is not set.
    pub setting: unsafe extern "C" fn(ctx: *mut MqContext, name: MqText, sink: MqValueSink) -> MqStatus,
    /// Stores a bool, a number, a text, or a list or map of those. Null removes the setting. One whose name starts
    /// with `~` lasts only for this run, and may hold any value. Start your own names with your plugin's id.
    /// `docs/abi.md` lists those that are shared, such as `~assets.chosen`.
    pub set_setting: unsafe extern "C" fn(ctx: *mut MqContext, name: MqText, value: *const MqValue) -> MqStatus,
    /// Gives the absolute path of the scene's file as text, or `MQ_NOTHING` while it is untitled.
    pub scene_path: unsafe extern "C" fn(ctx: *mut MqContext, sink: MqValueSink) -> MqStatus,
    /// Gives the absolute path of the file that an asset reference names, or `MQ_NOTHING` if it names no file.
    pub asset_path: unsafe extern "C" fn(ctx: *mut MqContext, asset: MqText, sink: MqValueSink) -> MqStatus,
    /// Gives the kind of asset, such as `model`, that a file of this name is, or `MQ_NOTHING` if no plugin loads it.
    pub asset_kind: unsafe extern "C" fn(ctx: *mut MqContext, name: MqText, sink: MqValueSink) -> MqStatus,
    /// Gives each asset that needs no file, such as `builtin:cube`.
    pub builtin_assets: unsafe extern "C" fn(ctx: *mut MqContext, sink: MqValueSink) -> MqStatus,
    /// Runs every check on the scene.
    pub problems: unsafe extern "C" fn(ctx: *mut MqContext, sink: MqProblemSink) -> MqStatus,
    /// Reports a problem. Only in a check.
    pub report: unsafe extern "C" fn(ctx: *mut MqContext, level: MqLevel, object: MqId, message: MqText) -> MqStatus,
    /// Offers a quick fix for the problem that was last reported: a command, and a map of arguments or null.
    pub offer_fix: unsafe extern "C" fn(
        ctx: *mut MqContext,
        label: MqText,
        command: MqText,
        arguments: *const MqValue,
    ) -> MqStatus,
    /// Gives the id of the modal tool that is in hand as text, or `MQ_NOTHING`.
    pub active_tool: unsafe extern "C" fn(ctx: *mut MqContext, sink: MqValueSink) -> MqStatus,
}
