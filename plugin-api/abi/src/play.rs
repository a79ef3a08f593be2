//! Play mode, and the systems that plugins add to it.
//!
//! While a scene plays, every other table sees a fork of it, which logic and systems change and which is dropped at the
//! end. Objects have the same ids in it, and the parts of prefabs are ordinary objects.

use std::ffi::c_void;

use crate::{MqCallback, MqCamera, MqChanges, MqContext, MqId, MqSpace, MqStatus, MqText, MqValue};

/// It starts after the systems that lack this, so that it can stand aside if one of them has named the player.
pub const MQ_SYSTEM_FALLBACK: u32 = 1 << 0;

/// Something that lasts for a run, such as physics. Every function is optional. One that fails ends play.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqSystem {
    pub size: u32,
    /// `MQ_SYSTEM_` bits.
    pub flags: u32,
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
    /// The width and height of the game's picture, in pixels. With no window it is 1280 by 720. Recordings do not
    /// hold it, so only what is drawn should depend on it.
    pub view_size: [f64; 2],
    /// The run's seed: a level test's, a recording's or the one that was asked for, and otherwise 0. A system that
    /// leaves anything to chance starts from this.
    pub seed: u64,
}

/// Its corners are sharp.
pub const MQ_HUD_SQUARE: u32 = 1 << 0;
/// Its `anchor` keeps to `place`, in the screen's stead.
pub const MQ_HUD_PLACED: u32 = 1 << 1;

/// The game is played with a visible pointer: a click does not capture the mouse, and a drag does not look around.
pub const MQ_CONTROLS_FREE_POINTER: u32 = 1 << 0;

/// A rectangle over the game. Lengths are in points of a screen that is 720 high, and scale with the view.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqHudItem {
    pub size: u32,
    /// `MQ_HUD_` bits.
    pub flags: u32,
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
    /// A point in the world.
    pub place: [f64; 3],
    /// The colour of its lines, or of its edge if it has none.
    pub ink: [f64; 4],
    pub ink_width: f64,
    /// Six numbers for each line: x, y and z of each end. With `MQ_HUD_PLACED` they are metres from `place`. Otherwise
    /// they are points from the rectangle's top left, with z unused, and are cut off at its edge.
    pub ends: *const f64,
    pub line_count: usize,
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
    /// With a free pointer, `pointer_x` and `pointer_y` are where it is in points from the top left, `screen_width` is
    /// the screen's width in points (0 means 1280), `pointer_over` is 1 while it is over the game, and `wheel` is the
    /// notches turned away in this tick. Its buttons are the keys `MouseLeft`, `MouseRight` and `MouseMiddle`.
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
    /// Draws over the game, in front of what was drawn before. Only in a system's `draw`.
    pub show: unsafe extern "C" fn(ctx: *mut MqContext, item: *const MqHudItem) -> MqStatus,
    /// Gives the wires of a graph or subgraph that have been used.
    pub activity: unsafe extern "C" fn(ctx: *mut MqContext, graph: MqId, sink: MqActivitySink) -> MqStatus,
    /// Sets the player's view. `position` is three numbers, and `rotation` four.
    pub set_camera: unsafe extern "C" fn(
        ctx: *mut MqContext,
        position: *const f64,
        rotation: *const f64,
        camera: *const MqCamera,
    ) -> MqStatus,
    /// Says how the game is played, with `MQ_CONTROLS_` bits and a line of help that is shown above it.
    pub set_controls: unsafe extern "C" fn(ctx: *mut MqContext, flags: u32, hint: MqText) -> MqStatus,
    /// Fills six numbers, an origin and a unit direction, with the ray through a point of the screen.
    pub ray: unsafe extern "C" fn(ctx: *mut MqContext, x: f64, y: f64, ray: *mut f64) -> MqStatus,
    /// Fills two numbers with where three in the world are on the screen. `MQ_NOTHING` if that is behind the eye.
    pub project: unsafe extern "C" fn(ctx: *mut MqContext, world: *const f64, point: *mut f64) -> MqStatus,
    /// Sends logic a message as its next tick begins: to an object, or to everyone if `to` is zero.
    pub send: unsafe extern "C" fn(ctx: *mut MqContext, name: MqText, value: *const MqValue, to: MqId) -> MqStatus,
}
