//! Commands.

use std::ffi::c_void;

use crate::{MqContext, MqStatus, MqText, MqValue};

/// It also has a button above the viewport.
pub const MQ_COMMAND_TOOLBAR: u32 = 1 << 0;
/// Run from the window with no arguments, it first asks for a folder, and gets it as the argument `path`.
pub const MQ_COMMAND_ASKS_FOLDER: u32 = 1 << 1;
/// The same, for a file to read.
pub const MQ_COMMAND_ASKS_FILE: u32 = 1 << 2;
/// As `MQ_COMMAND_ASKS_FILE`, for a file to write. The designer has agreed to replace one that exists.
pub const MQ_COMMAND_ASKS_NEW_FILE: u32 = 1 << 3;
/// It builds the scene that the window starts with when it is given no file.
pub const MQ_COMMAND_STARTUP: u32 = 1 << 4;
/// It does nothing without arguments, so it is left out of the palette and can have no shortcut.
pub const MQ_COMMAND_NEEDS_ARGUMENTS: u32 = 1 << 5;
/// While it is enabled its shortcut comes before any other's, but for those of the tool in hand.
pub const MQ_COMMAND_BORROWS_SHORTCUT: u32 = 1 << 6;
/// The editor opens an untitled scene, and runs it in that.
pub const MQ_COMMAND_STARTS_SCENE: u32 = 1 << 7;
/// It is a template for new projects. The editor makes the folder in the argument `path` a project, runs it in the
/// first scene, and saves that. The window asks for the folder, and offers the command on its welcome screen.
pub const MQ_COMMAND_STARTS_PROJECT: u32 = 1 << 8;

pub const MQ_COMMAND_STATE_DISABLED: u32 = 1 << 0;
pub const MQ_COMMAND_STATE_CHECKED: u32 = 1 << 1;

/// Something that the designer, a script or another plugin can run, by its id.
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
    /// Optional. Sets `MQ_COMMAND_STATE_` bits, whenever the command is shown. May not edit.
    pub state: Option<unsafe extern "C" fn(user: *mut c_void, ctx: *mut MqContext, state: *mut u32) -> MqStatus>,
    /// If not empty, the id of a modal tool. The command is enabled only while that is in hand, and then its shortcut
    /// comes before any other's.
    pub tool: MqText,
    /// Its group in the menu, such as `selection`, which other plugins may share. Empty for the plugin's own.
    pub section: MqText,
    /// What it takes to enable it, such as `two selected objects`. It is shown after `Needs` while it is disabled.
    pub needs: MqText,
}
