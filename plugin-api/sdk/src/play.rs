//! Play mode. While a scene plays, the [`Editor`] sees a fork of it, which is dropped at the end.

mod screen;

use std::ffi::c_void;

use maquette_abi::*;
use maquette_marshal::{Arena, FromAbi, Lend};
use maquette_model::glam::{DQuat, DVec2};
pub use maquette_model::hud::{DebugShape, HudItem};
use maquette_model::{Id, Pose, Space, Value};
pub use screen::{Controls, PlayPointer};

use crate::call::lend;
pub use crate::system::System;
use crate::{Editor, Result};

/// How play stands.
#[derive(Clone, Copy, PartialEq, Debug)]
#[non_exhaustive]
pub struct Status {
    /// Whether the designer has paused, or logic has stopped at a breakpoint.
    pub paused: bool,
    /// Whether someone is watching in a window, at the speed of the clock.
    pub watched: bool,
    /// Whether the player should start at `eye`, even if the scene has a player start.
    pub from_eye: bool,
    /// Seconds played.
    pub time: f64,
    /// The object that logic means by the player.
    pub player: Option<Id>,
    /// The node that logic has stopped at.
    pub stopped_at: Option<Id>,
    /// Where the designer's camera was when play began.
    pub eye: Pose,
    /// The game's picture, in pixels. Recordings do not hold it, so only what is drawn should depend on it.
    pub view_size: DVec2,
    /// The run's seed, or 0 if it was given none. A system that leaves anything to chance starts from this.
    pub seed: u64,
}

/// The last use of a wire.
#[derive(Clone, PartialEq, Debug)]
#[non_exhaustive]
pub struct Activity {
    /// The wire.
    pub wire: Id,
    /// How many seconds of play ago.
    pub age: f64,
    /// What it carried, unless that was flow.
    pub value: Option<Value>,
}

fn id(id: Id) -> MqId {
    Some(id).lend(&mut Arena::default())
}

impl Editor<'_> {
    /// How play stands, or `None` outside it.
    pub fn play_status(self) -> Option<Status> {
        // SAFETY: it is all numbers.
        let mut abi = MqPlayStatus { size: size_of::<MqPlayStatus>() as u32, ..unsafe { std::mem::zeroed() } };
        // SAFETY: the context is valid, and `abi` outlasts the call.
        self.ask_play(|play, ctx| unsafe { (play.status)(ctx, &mut abi) }).then(|| Status {
            paused: abi.flags & MQ_PLAY_PAUSED != 0,
            watched: abi.flags & MQ_PLAY_WATCHED != 0,
            from_eye: abi.flags & MQ_PLAY_FROM_EYE != 0,
            time: abi.time,
            player: Id::new(abi.player.run, abi.player.serial),
            stopped_at: Id::new(abi.stopped_at.run, abi.stopped_at.serial),
            eye: Pose { position: abi.eye.into(), rotation: DQuat::from_array(abi.eye_rotation), ..Pose::IDENTITY },
            view_size: abi.view_size.into(),
            seed: abi.seed,
        })
    }

    /// Whether a key such as `W` or `Space` is held, by the player, a level test or a recording.
    pub fn is_key_down(self, key: &str) -> bool {
        // SAFETY: the context is valid.
        self.ask_play(|play, ctx| unsafe { (play.is_down)(ctx, lend(key)) })
    }

    /// `look_x` and `look_y` are how far the mouse has turned the view in this tick, in radians to the right and down.
    pub fn control_axis(self, name: &str) -> f64 {
        let mut value = 0.0;
        // SAFETY: the context is valid, and `value` outlasts the call.
        self.ask_play(|play, ctx| unsafe { (play.axis)(ctx, lend(name), &mut value) });
        value
    }

    /// Says which object logic means by the player. Only in [`System::start`].
    pub fn set_player(self, player: Id) -> Result {
        // SAFETY: the context is valid.
        self.tell_play(|play, ctx| unsafe { (play.set_player)(ctx, id(player)) })
    }

    /// Sets a property as the next tick of logic begins.
    pub fn write_in_play(self, object: Id, name: &str, value: impl Into<Value>, space: Space) -> Result {
        let (value, arena) = (value.into(), &mut Arena::default());
        // SAFETY: the context is valid, and the value and the arena outlast the call.
        self.tell_play(|play, ctx| unsafe { (play.write)(ctx, id(object), lend(name), &value.lend(arena), space as _) })
    }

    /// Tells logic that `other` has entered or left a trigger.
    pub fn report_contact(self, trigger: Id, other: Id, inside: bool) -> Result {
        // SAFETY: the context is valid.
        self.tell_play(|play, ctx| unsafe { (play.contact)(ctx, id(trigger), id(other), inside.into()) })
    }

    /// Tells logic that `user` has used an object.
    pub fn report_use(self, object: Id, user: Id) -> Result {
        // SAFETY: the context is valid.
        self.tell_play(|play, ctx| unsafe { (play.use_object)(ctx, id(object), id(user)) })
    }

    /// Sends logic a message as its next tick begins: to an object, or to everyone.
    pub fn send_in_play(self, name: &str, value: impl Into<Value>, to: Option<Id>) -> Result {
        let (value, arena) = (value.into(), &mut Arena::default());
        // SAFETY: the context is valid, and the value and the arena outlast the call.
        self.tell_play(|play, ctx| unsafe { (play.send)(ctx, lend(name), &value.lend(arena), to.lend(arena)) })
    }

    /// The wires of a graph or subgraph that have been used in this play.
    pub fn wire_activity(self, graph: Id) -> Vec<Activity> {
        unsafe extern "C" fn put(user: *mut c_void, wire: MqId, age: f64, value: *const MqValue) {
            // SAFETY: `user` is the list below, and the editor promises the value.
            unsafe {
                let value = Option::<Value>::from_abi(&value).ok().flatten();
                let activity = Id::new(wire.run, wire.serial).map(|wire| Activity { wire, age, value });
                (*user.cast::<Vec<Activity>>()).extend(activity);
            }
        }
        let mut used: Vec<Activity> = Vec::new();
        let sink = MqActivitySink { user: (&raw mut used).cast(), put: Some(put) };
        // SAFETY: the context is valid, and the sink outlasts the call.
        self.ask_play(|play, ctx| unsafe { (play.activity)(ctx, id(graph), sink) });
        used
    }

    fn ask_play(self, call: impl FnOnce(&MqPlayTable, *mut MqContext) -> MqStatus) -> bool {
        self.0.table().is_ok_and(|play| self.0.or_log(call(play, self.0.raw)))
    }

    fn tell_play(self, call: impl FnOnce(&MqPlayTable, *mut MqContext) -> MqStatus) -> Result {
        self.0.done(call(self.0.table()?, self.0.raw))
    }
}
