//! Time, how a game stands, and what it has kept.

use std::ffi::c_char;

use maquette_marshal::{Arena, put_sized};

use crate::call::{string, text_from, with};
use crate::{MQG_OK, MqgGame, MqgId, MqgStatus};

/// How a game stands.
pub type MqgStateFlags = u32;
/// Logic has ended it, so a tick does nothing.
pub const MQG_STATE_OVER: MqgStateFlags = 1;
/// Time and timers have stopped, and so should the game's physics. Keys, clicks and messages still arrive.
pub const MQG_STATE_PAUSED: MqgStateFlags = 2;
/// A recording is being fed in.
pub const MQG_STATE_REPLAYING: MqgStateFlags = 4;
/// That recording stands in for the player and for physics, so the game's own inputs and writes are dropped.
pub const MQG_STATE_RECORDING_IN_CHARGE: MqgStateFlags = 8;
/// The live link is open.
pub const MQG_STATE_LINKED: MqgStateFlags = 16;

/// What `mqg_state` gives.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqgState {
    pub size: u32,
    pub flags: MqgStateFlags,
    /// Since the level began.
    pub ticks: u64,
    /// The same in seconds, without pauses.
    pub time: f64,
    /// The level's player start. If it has none, one is added at the origin, except for a replay.
    pub player: MqgId,
}

/// How many times to call `mqg_tick`, now that `seconds` more have passed, or a negative status. It catches up on at
/// most a quarter of a second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqg_due(game: *mut MqgGame, seconds: f64) -> i32 {
    // SAFETY: the game promises its pointers.
    unsafe {
        with(game, |running| {
            running.lent = Arena::default();
            Ok(running.game.due(seconds).cast_signed())
        })
    }
}

/// Runs logic for a sixtieth of a second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqg_tick(game: *mut MqgGame) -> MqgStatus {
    // SAFETY: the game promises its pointers.
    unsafe {
        with(game, |running| {
            running.lent = Arena::default();
            running.game.tick();
            Ok(MQG_OK)
        })
    }
}

/// Says how a game stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqg_state(game: *mut MqgGame, state: *mut MqgState) -> MqgStatus {
    // SAFETY: the game promises its pointers.
    unsafe {
        with(game, |running| {
            let (game, scene) = (&running.game, running.game.scene());
            let flags = [
                (MQG_STATE_OVER, game.is_over()),
                (MQG_STATE_PAUSED, scene.is_paused()),
                (MQG_STATE_REPLAYING, game.is_replaying()),
                (MQG_STATE_RECORDING_IN_CHARGE, game.is_recording_in_charge()),
                (MQG_STATE_LINKED, game.is_linked()),
            ];
            let flags = flags.into_iter().filter_map(|(flag, holds)| holds.then_some(flag)).sum();
            let player = MqgId::of(game.player());
            put_sized(state, MqgState { size: 0, flags, ticks: scene.ticks(), time: scene.time(), player })?;
            Ok(MQG_OK)
        })
    }
}

/// The lines of the trace since the last call, with `MQG_OPEN_TRACE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqg_take_trace(game: *mut MqgGame) -> *const c_char {
    // SAFETY: the game promises its pointers.
    unsafe { text_from(game, |game| Ok(game.take_trace())) }
}

/// The text of a recording of the run so far, with `MQG_OPEN_RECORD`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqg_recording(game: *mut MqgGame) -> *const c_char {
    // SAFETY: the game promises its pointers.
    unsafe { text_from(game, |game| Ok(game.recording().to_string())) }
}

/// The file that an asset names, without any fragment. It is empty for no asset, or one such as `builtin:cube`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqg_asset_path(game: *mut MqgGame, asset: *const c_char) -> *const c_char {
    // SAFETY: the game promises its pointers.
    unsafe { text_from(game, |game| Ok(game.level().asset_path(string(asset, "asset")?).unwrap_or_default())) }
}
