//! What a plugin adds to the editor when it starts.

use std::ffi::c_void;

use crate::{
    MqCallback, MqContext, MqFormat, MqId, MqIds, MqLoader, MqProperty, MqResponse, MqStatus, MqText, MqTool, MqType,
    MqValue, MqValueSink,
};

/// It also has a button above the viewport.
pub const MQ_COMMAND_TOOLBAR: u32 = 1 << 0;
/// Run from the window with no arguments, it first asks for a folder, and gets it as the argument `path`.
pub const MQ_COMMAND_ASKS_FOLDER: u32 = 1 << 1;
/// The same, for a file to read.
pub const MQ_COMMAND_ASKS_FILE: u32 = 1 << 2;
/// It builds the scene that the window starts with when it is given no file.
pub const MQ_COMMAND_STARTUP: u32 = 1 << 3;
/// It does nothing without arguments, so it is left out of the palette and can have no shortcut.
pub const MQ_COMMAND_NEEDS_ARGUMENTS: u32 = 1 << 4;
/// While it is enabled its shortcut comes before any other's, but for those of the tool in hand.
pub const MQ_COMMAND_BORROWS_SHORTCUT: u32 = 1 << 5;
/// As `MQ_COMMAND_ASKS_FILE`, for a file to write. The designer has agreed to replace one that exists.
pub const MQ_COMMAND_ASKS_NEW_FILE: u32 = 1 << 7;
/// The editor opens an untitled scene, and runs it in that.
pub const MQ_COMMAND_STARTS_SCENE: u32 = 1 << 6;
/// It is a template for new projects. The editor makes the folder in the argument `path` a project, runs it in the
/// first scene, and saves that. The window asks for the folder, and offers the command on its welcome screen.
pub const MQ_COMMAND_STARTS_PROJECT: u32 = 1 << 8;

pub const MQ_STATE_DISABLED: u32 = 1 << 0;
pub const MQ_STATE_CHECKED: u32 = 1 << 1;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqCommand {
    pub size: u32,
    /// `MQ_COMMAND_` bits.
    pub flags: u32,
    /// Such as `dungeon.add_torches`.
    pub id: MqText,
    pub label: MqText,
    /// Where it is listed, such as `Edit` or `Create/Lights`. Empty for nowhere.
    pub menu: MqText,
    /// The name of a Phosphor icon.
    pub icon: MqText,
    /// Such as `W` or `Ctrl+Shift+D`. Ctrl is Cmd on a Mac.
    pub shortcut: MqText,
    pub help: MqText,
    pub user: *mut c_void,
    /// Runs as one transaction. `arguments` is a map, which may be empty.
    pub run:
        Option<unsafe extern "C" fn(user: *mut c_void, ctx: *mut MqContext, arguments: *const MqValue) -> MqStatus>,
    /// Optional. Sets `MQ_STATE_` bits, whenever the command is shown. May not edit.
    pub state: Option<unsafe extern "C" fn(user: *mut c_void, ctx: *mut MqContext, state: *mut u32) -> MqStatus>,
    /// If not empty, the id of a modal tool. The command is enabled only while that is in hand, and then its shortcut
    /// comes before any other's.
    pub tool: MqText,
    /// Its group in the menu, such as `selection`, which other plugins may share. Empty for the plugin's own.
    pub section: MqText,
    /// What it takes to enable it, such as `two selected objects`. It is shown after `Needs` while it is disabled.
    pub needs: MqText,
}

/// Where a window goes in the default layout.
pub type MqPlace = u32;
pub const MQ_PLACE_RIGHT: MqPlace = 0;
pub const MQ_PLACE_LEFT: MqPlace = 1;
pub const MQ_PLACE_BOTTOM: MqPlace = 2;
/// Behind the viewport.
pub const MQ_PLACE_CENTRE: MqPlace = 3;

/// It is not in the default layout.
pub const MQ_WINDOW_CLOSED: u32 = 1 << 0;
/// It comes to the front when a scene with merge conflicts is opened, or a merge makes some.
pub const MQ_WINDOW_SHOWS_CONFLICTS: u32 = 1 << 1;
/// It is the front tab of its place in the default layout.
pub const MQ_WINDOW_IN_FRONT: u32 = 1 << 2;
/// It comes to the front when play stops at a breakpoint.
pub const MQ_WINDOW_SHOWS_BREAKPOINTS: u32 = 1 << 3;

/// A tool window. The command `window.` followed by its id opens it and brings it to the front.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqWindow {
    pub size: u32,
    /// `MQ_WINDOW_` bits.
    pub flags: u32,
    pub id: MqText,
    pub title: MqText,
    pub icon: MqText,
    pub place: MqPlace,
    /// Draws it through `mq.ui/1`, on each frame that it is visible. May edit.
    pub draw: MqCallback,
}

/// Another scene is open, or types have come or gone: read everything again. The lists are empty.
pub const MQ_CHANGES_RESET: u32 = 1 << 0;
pub const MQ_CHANGES_SELECTION: u32 = 1 << 1;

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

#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqListener {
    pub size: u32,
    pub user: *mut c_void,
    /// Called after edits, never during one. May not edit.
    pub changed:
        Option<unsafe extern "C" fn(user: *mut c_void, ctx: *mut MqContext, changes: *const MqChanges) -> MqStatus>,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqCheck {
    pub size: u32,
    pub id: MqText,
    /// Looks at the scene and calls `report`. May not edit.
    pub run: MqCallback,
}

/// An editor for the properties that name it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqPropertyEditor {
    pub size: u32,
    pub id: MqText,
    pub user: *mut c_void,
    /// Draws it through `mq.ui/1`. To change the value, give the new one to `sink`. Set `MQ_RESPONSE_HELD` in
    /// `response` while more changes may follow as part of the same edit.
    pub edit: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            ctx: *mut MqContext,
            property: *const MqProperty,
            value: *const MqValue,
            sink: MqValueSink,
            response: *mut MqResponse,
        ) -> MqStatus,
    >,
}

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
    pub add_system: unsafe extern "C" fn(ctx: *mut MqContext, system: *const crate::MqSystem) -> MqStatus,
    /// Adds nodes and actors to logic. Each node is also a type of object, whose properties are its inputs.
    pub add_pack: unsafe extern "C" fn(ctx: *mut MqContext, pack: *const crate::MqPack) -> MqStatus,
}
