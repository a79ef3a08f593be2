//! What a plugin adds to the editor when it starts.

use crate::{
    MqCallback, MqCheck, MqCommand, MqContext, MqFormat, MqListener, MqLoader, MqPack, MqProperty, MqPropertyEditor,
    MqStatus, MqSystem, MqText, MqTool, MqType, MqValueSink, MqWindow,
};

/// `mq.registry/1`. Only in a plugin's `start`. The editor copies each struct and its texts, and keeps `user`.
#[repr(C)]
pub struct MqRegistryTable {
    pub size: u32,
    pub add_type: unsafe extern "C" fn(ctx: *mut MqContext, object_type: *const MqType) -> MqStatus,
    pub add_command: unsafe extern "C" fn(ctx: *mut MqContext, command: *const MqCommand) -> MqStatus,
    pub add_window: unsafe extern "C" fn(ctx: *mut MqContext, window: *const MqWindow) -> MqStatus,
    pub add_tool: unsafe extern "C" fn(ctx: *mut MqContext, tool: *const MqTool) -> MqStatus,
    pub add_format: unsafe extern "C" fn(ctx: *mut MqContext, format: *const MqFormat) -> MqStatus,
    pub add_loader: unsafe extern "C" fn(ctx: *mut MqContext, loader: *const MqLoader) -> MqStatus,
    pub add_listener: unsafe extern "C" fn(ctx: *mut MqContext, listener: *const MqListener) -> MqStatus,
    pub add_check: unsafe extern "C" fn(ctx: *mut MqContext, check: *const MqCheck) -> MqStatus,
    /// Adds a group of properties that a designer can add to any object. It is described as a type is, and its
    /// functions are called for each object that has it. On an object, and in those functions, its property `max` is
    /// called `ID/max`. Setting the property `+ID` adds it to an object, and resetting that removes it.
    pub add_component: unsafe extern "C" fn(ctx: *mut MqContext, component: *const MqType) -> MqStatus,
    pub add_property_editor: unsafe extern "C" fn(ctx: *mut MqContext, editor: *const MqPropertyEditor) -> MqStatus,
    /// Puts a setting, such as `dungeon.show_hints`, on the options page, and gives it a kind and a default.
    pub add_setting: unsafe extern "C" fn(ctx: *mut MqContext, setting: *const MqProperty) -> MqStatus,
    /// Gives the absolute path of the project's folder as text, or `MQ_NOTHING` outside a project. A plugin that asks
    /// is started again for each project.
    pub project_folder: unsafe extern "C" fn(ctx: *mut MqContext, sink: MqValueSink) -> MqStatus,
    /// Has the plugin started again when a file changes, appears or goes. If that fails, what it added before stays.
    pub restart_on_change: unsafe extern "C" fn(ctx: *mut MqContext, path: MqText) -> MqStatus,
    /// Calls `stop` when what this `start` added is unloaded or replaced, which is the time to end any thread. When
    /// it is replaced, its successor has already started. May not edit.
    pub on_stop: unsafe extern "C" fn(ctx: *mut MqContext, stop: MqCallback) -> MqStatus,
    /// Gives the absolute path of the folder of the user's settings as text. The folder may not exist yet.
    pub settings_folder: unsafe extern "C" fn(ctx: *mut MqContext, sink: MqValueSink) -> MqStatus,
    /// Adds a system to play mode.
    pub add_system: unsafe extern "C" fn(ctx: *mut MqContext, system: *const MqSystem) -> MqStatus,
    /// Adds nodes and actors to logic. Each node is also a type of object, whose properties are its inputs.
    pub add_pack: unsafe extern "C" fn(ctx: *mut MqContext, pack: *const MqPack) -> MqStatus,
}
