//! The time that visuals are told, and when each object has asked to be described again.

use std::cell::{Cell, RefCell};

use foldhash::HashMap;
use maquette_model::Id;

use crate::Host;

#[derive(Default)]
pub(crate) struct Clock {
    /// Seconds for which the editor has been animating.
    idle: Cell<f64>,
    /// The window's time when it last said, if it was animating then.
    followed: Cell<Option<f64>>,
    now: Cell<f64>,
    /// A time to show instead.
    held: Cell<Option<f64>>,
    /// The time that the stage shows.
    shown: Cell<f64>,
    /// Until when what is being described stays as it is, if it depends on the time.
    until: Cell<Option<f64>>,
    /// The same for each object on the stage.
    timed: RefCell<HashMap<Id, f64>>,
}

impl Clock {
    /// Has what is being described depend on the time, and be described again when that reaches `time`.
    pub(crate) fn again_at(&self, time: f64) {
        self.until.set(Some(self.until.get().unwrap_or(f64::INFINITY).min(time)));
    }

    /// Runs `describe`, and says until when its result holds, if that depends on the time.
    pub(super) fn noting<T>(&self, describe: impl FnOnce() -> T) -> (T, Option<f64>) {
        let outer = self.until.take();
        (describe(), self.until.replace(outer))
    }

    pub(super) fn set_due(&self, id: Id, until: Option<f64>) {
        let mut timed = self.timed.borrow_mut();
        match until {
            Some(until) => drop(timed.insert(id, until)),
            None if timed.is_empty() => {}
            None => drop(timed.remove(&id)),
        }
    }

    /// Moves the stage's time on, or back, and gives the objects that this puts out of date.
    pub(super) fn take_due(&self, now: f64) -> Vec<Id> {
        let then = self.shown.replace(now);
        if then == now {
            return Vec::new();
        }
        self.timed.borrow_mut().extract_if(|_, until| !holds(then, *until, now)).map(|(id, _)| id).collect()
    }

    pub(super) fn forget(&self) {
        self.timed.take();
    }
}

/// Whether what was described at `then`, to last `until`, is right for `now`.
pub(super) fn holds(then: f64, until: f64, now: f64) -> bool {
    now == then || (then..until).contains(&now)
}

impl Host {
    /// Seconds of play, or outside it of the editor's clock, which stays at 0 with no window.
    pub(crate) fn scene_time(&self) -> f64 {
        // In the middle of a tick, it is the time of the last.
        if let Ok(session) = self.play.session.try_borrow() {
            let played = |session: &crate::play::Session| session.scene.as_ref().map_or(0.0, |scene| scene.time());
            self.clock.now.set(session.as_ref().map_or(self.clock.idle.get(), played));
        }
        self.clock.held.get().unwrap_or(self.clock.now.get())
    }

    /// Has visuals shown at this time from now on. Unlike that of play, it may lie between two ticks.
    pub fn hold_scene_time(&self, seconds: f64) {
        self.clock.held.set(Some(seconds));
    }

    /// Keeps the editor's clock in step with a window's, in seconds, or with `None` stops it.
    pub fn follow_clock(&self, seconds: Option<f64>) {
        if let (Some(then), Some(now)) = (self.clock.followed.replace(seconds), seconds) {
            self.clock.idle.set(self.clock.idle.get() + (now - then).max(0.0));
        }
    }

    /// Seconds until anything that was last shown changes by itself. `None` if nothing will, or time stands still.
    pub fn next_change(&self) -> Option<f64> {
        let is_running = self.play_state().map_or(self.clock.followed.get().is_some(), |state| !state.paused);
        let soonest = self.clock.timed.borrow().values().copied().fold(self.listings.until(), f64::min);
        (is_running && soonest < f64::INFINITY).then(|| (soonest - self.scene_time()).max(0.0))
    }
}
