//! What a game tells its level.

use std::ffi::c_char;

use maquette_game::Input;
use maquette_game::pack::{Address, Message};
use maquette_marshal::sized;

use crate::call::{out, string, with};
use crate::status::{Failure, Outcome};
use crate::{MQG_KIND_NONE, MQG_OK, MqgGame, MqgId, MqgStatus, MqgValue};

/// What the game has to tell.
pub type MqgInputKind = u32;
/// The key `name` went down. Keys are named as `W`, `1`, `Space`, `Enter` and `ArrowUp` are, in any case.
pub const MQG_INPUT_PRESS: MqgInputKind = 1;
/// The key `name` came up.
pub const MQG_INPUT_RELEASE: MqgInputKind = 2;
/// The control `name`, such as a stick, is at `value.numbers[0]` until the next.
pub const MQG_INPUT_AXIS: MqgInputKind = 3;
/// `other` entered the trigger `object`.
pub const MQG_INPUT_ENTER: MqgInputKind = 4;
/// `other` left the trigger `object`.
pub const MQG_INPUT_LEAVE: MqgInputKind = 5;
/// `object` was used by `other`, which may be none.
pub const MQG_INPUT_USE: MqgInputKind = 6;
/// The HUD button `object` was clicked.
pub const MQG_INPUT_CLICK: MqgInputKind = 7;
/// The game has removed `object`.
pub const MQG_INPUT_REMOVE: MqgInputKind = 8;
/// The message `name`, for `object` or else for everyone, from `other` or nobody. With no `value` it carries true.
pub const MQG_INPUT_MESSAGE: MqgInputKind = 9;
/// Time and timers are to stop.
pub const MQG_INPUT_PAUSE: MqgInputKind = 10;
/// They are to go on.
pub const MQG_INPUT_RESUME: MqgInputKind = 11;

/// Something for logic to hear. Its kind says which fields count.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqgInput {
    pub size: u32,
    pub kind: MqgInputKind,
    pub object: MqgId,
    pub other: MqgId,
    pub name: *const c_char,
    pub value: MqgValue,
}

/// Queues an input for the next tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqg_input(game: *mut MqgGame, input: *const MqgInput) -> MqgStatus {
    // SAFETY: the game promises its pointers.
    unsafe {
        with(game, |running| {
            running.game.input(sized(input)?.copy()?);
            Ok(MQG_OK)
        })
    }
}

/// Gives 1 for a key that is down, or else the value of the axis of that name, or 0. Drive the character from these,
/// and a recording of the controls drives it too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqg_control(game: *mut MqgGame, name: *const c_char, value: *mut f64) -> MqgStatus {
    // SAFETY: the game promises its pointers.
    unsafe {
        with(game, |running| {
            let (value, name, scene) = (out(value, "value", 0.0)?, string(name, "name")?, running.game.scene());
            *value = if scene.is_down(name) { 1.0 } else { scene.axis(name) };
            Ok(MQG_OK)
        })
    }
}

impl MqgInput {
    unsafe fn copy(&self) -> Outcome<Input> {
        let (object, other) = (|| self.object.require("object"), || self.other.require("other"));
        // SAFETY: promised by the caller.
        let name = || unsafe { string(self.name, "name") };
        Ok(match self.kind {
            MQG_INPUT_PRESS | MQG_INPUT_RELEASE => {
                Input::Key { name: name()?.into(), down: self.kind == MQG_INPUT_PRESS }
            }
            MQG_INPUT_AXIS => Input::Axis { name: name()?.into(), value: self.value.numbers[0] },
            MQG_INPUT_ENTER => Input::Enter { trigger: object()?, other: other()? },
            MQG_INPUT_LEAVE => Input::Leave { trigger: object()?, other: other()? },
            MQG_INPUT_USE => Input::Use { object: object()?, user: self.other.get() },
            MQG_INPUT_CLICK => Input::Click(object()?),
            MQG_INPUT_REMOVE => Input::Remove(object()?),
            MQG_INPUT_MESSAGE => {
                // SAFETY: promised by the caller.
                let value = if self.value.kind == MQG_KIND_NONE { true.into() } else { unsafe { self.value.copy() }? };
                let to = self.object.get().map_or(Address::Everyone, Address::Object);
                Input::Message(Message { sender: self.other.get(), ..Message::new(name()?, value, to) })
            }
            MQG_INPUT_PAUSE | MQG_INPUT_RESUME => Input::Pause(self.kind == MQG_INPUT_PAUSE),
            kind => return Err(Failure::misuse(format!("there is no input of the kind {kind}"))),
        })
    }
}
