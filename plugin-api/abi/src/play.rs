//! Play mode, and the systems that plugins add to it.
//!
//! While a scene plays, every other table sees a fork of it, which logic and systems change and which is dropped at the
//! end. Objects have the same ids in it, and the parts of prefabs are ordinary objects.

use std::ffi::c_void;

use crate::{MqCallback, MqChanges, MqContext, MqId, MqSpace, MqStatus, MqText, MqValue};

/// Something that lasts for a run, such as physics. Every function is optional. One that fails ends play.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqSystem {
    pub size: u32,
    pub id: MqText,
    pub user: *mut c_void,
    /// Before logic starts. May edit the fork, and call `set_player`. Models may still be loading.
    pub start: MqCallback,
    /// Before each tick of logic. `changes` is what logic and the designer have done since the last call, and has
    /// `MQ_CHANGES_RESET` on the first. May not edit, but may call `write`, `contact` and `use_object`.
    pub tick: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            ctx: *mut MqContext,
            seconds: f64,
            changes: *const MqChanges,
        ) -> MqStatus,
    >,
    /// Hears each effect that a node asks for. `details` is a map. May not edit.
    pub effect: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            ctx: *mut MqContext,
            name: MqText,
            details: *const MqValue,
            node: MqId,
        ) -> MqStatus,
    >,
    /// On each frame of a window, and may call `show`. It is called outside play too, for a preview. May not edit.
    pub draw: MqCallback,
    /// When play ends or goes on to another scene. May not edit.
    pub stop: MqCallback,
    /// After a play-through has been saved as the asset `recording`. May edit the designer's scene.
    pub recorded: Option<unsafe extern "C" fn(user: *mut c_void, ctx: *mut MqContext, recording: MqText) -> MqStatus>,
}

/// The designer has paused, or logic has stopped at a breakpoint.
pub const MQ_PLAY_PAUSED: u32 = 1 << 0;
/// Someone is watching in a window, at the speed of the clock.
pub const MQ_PLAY_WATCHED: u32 = 1 << 1;
/// The player should start at `eye`, even if the scene has a player start.
pub const MQ_PLAY_FROM_EYE: u32 = 1 << 2;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqPlayStatus {
    pub size: u32,
    /// `MQ_PLAY_` bits.
    pub flags: u32,
    /// Seconds played.
    pub time: f64,
    pub player: MqId,
    /// The node that logic has stopped at.
    pub stopped_at: MqId,
    /// Where the designer's camera was when play began.
    pub eye: [f64; 3],
    pub eye_rotation: [f64; 4],
}

/// A rectangle over the game. Lengths are in points of a screen that is 720 high, and scale with the view.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqHudItem {
    pub size: u32,
    /// The point that it shares with the screen, from (0, 0) at the top left of each to (1, 1) at the bottom right.
    pub anchor: [f64; 2],
    pub offset: [f64; 2],
    pub extent: [f64; 2],
    /// Fills it, or tints its image.
    pub fill: [f64; 4],
    pub image: MqText,
    pub text: MqText,
    pub text_colour: [f64; 4],
    pub text_height: f64,
    /// As `anchor`, for the text in the rectangle.
    pub text_anchor: [f64; 2],
    /// The object that logic hears was clicked, if this is a button.
    pub button: MqId,
}

/// Receives the wires that have been used: how many seconds of play ago, and the value, which is null for flow.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqActivitySink {
    pub user: *mut c_void,
    pub put: Option<unsafe extern "C" fn(user: *mut c_void, wire: MqId, age: f64, value: *const MqValue)>,
}

/// `mq.play/1`. Main thread. Outside play, each function but `show` gives `MQ_NOTHING`.
#[repr(C)]
pub struct MqPlayTable {
    pub size: u32,
    /// Fills `status`, whose `size` the caller sets.
    pub status: unsafe extern "C" fn(ctx: *mut MqContext, status: *mut MqPlayStatus) -> MqStatus,
    /// `MQ_OK` if a key such as `W` or `Space` is held, by the player, a level test or a recording.
    pub is_down: unsafe extern "C" fn(ctx: *mut MqContext, key: MqText) -> MqStatus,
    /// `look_x` and `look_y` are how far the mouse has turned the view in this tick, in radians to the right and down.
    pub axis: unsafe extern "C" fn(ctx: *mut MqContext, name: MqText, value: *mut f64) -> MqStatus,
    /// Says which object logic means by the player. Only in a system's `start`.
    pub set_player: unsafe extern "C" fn(ctx: *mut MqContext, player: MqId) -> MqStatus,
    /// Sets a property as the next tick of logic begins. Recordings hold it.
    pub write: unsafe extern "C" fn(
        ctx: *mut MqContext,
        object: MqId,
        name: MqText,
        value: *const MqValue,
        space: MqSpace,
    ) -> MqStatus,
    /// Tells logic that `other` has entered a trigger if `inside` is 1, or has left it.
    pub contact: unsafe extern "C" fn(ctx: *mut MqContext, trigger: MqId, other: MqId, inside: u32) -> MqStatus,
    /// Tells logic that `user` has used an object.
    pub use_object: unsafe extern "C" fn(ctx: *mut MqContext, object: MqId, user: MqId) -> MqStatus,
    /// Sets the player's view: three numbers, four, and the radians that it sees from top to bottom.
    pub set_view:
        unsafe extern "C" fn(ctx: *mut MqContext, position: *const f64, rotation: *const f64, field: f64) -> MqStatus,
    /// Draws over the game, in front of what was drawn before. Only in a system's `draw`.
    pub show: unsafe extern "C" fn(ctx: *mut MqContext, item: *const MqHudItem) -> MqStatus,
    /// Gives the wires of a graph or subgraph that have been used.
    pub activity: unsafe extern "C" fn(ctx: *mut MqContext, graph: MqId, sink: MqActivitySink) -> MqStatus,
}
