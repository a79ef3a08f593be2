//! Update handlers and timers.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use maquette_pack::Update;

use crate::TICK_RATE;
use crate::instance::{Instances, Place, Ticket};

struct Handler {
    place: Place,
    serial: u64,
    update: Update,
    /// Thousandths of a tick towards its period. What is left over is kept, so periods do not drift.
    credit: u64,
    /// Ticks since it last ran.
    waited: u32,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Timer {
    due: u64,
    serial: u64,
    ticket: Ticket,
    tag: u32,
}

#[derive(Default)]
pub(crate) struct Schedule {
    /// In the order to run them. One whose serial is no longer its instance's has ended.
    handlers: Vec<Handler>,
    added: Vec<Handler>,
    is_untidy: bool,
    next_handler: usize,
    timers: BinaryHeap<Reverse<Timer>>,
    serial: u64,
    /// Timers set after this wait for the next tick, so that a loop through a wait of zero is not endless.
    last_timer: u64,
}

impl Schedule {
    pub(crate) fn set_update(&mut self, instances: &mut Instances, place: Place, update: Option<Update>) {
        let instance = &mut instances[place];
        if instance.update == update {
            return;
        }
        self.serial += 1;
        self.is_untidy = true;
        (instance.update, instance.handler) = (update, update.map_or(0, |_| self.serial));
        self.added.extend(update.map(|update| Handler { place, serial: self.serial, update, credit: 0, waited: 0 }));
    }

    pub(crate) fn begin_updates(&mut self, instances: &Instances) {
        self.next_handler = 0;
        if std::mem::take(&mut self.is_untidy) {
            self.handlers.append(&mut self.added);
            self.handlers.retain(|handler| instances[handler.place].handler == handler.serial);
            self.handlers.sort_by_key(|handler| handler.update.priority);
        }
    }

    /// The next handler that is due in this tick, and the seconds since it last ran.
    #[inline]
    pub(crate) fn next_update(&mut self, instances: &Instances, paused: bool) -> Option<(Place, f64)> {
        loop {
            let handler = self.handlers.get_mut(self.next_handler)?;
            self.next_handler += 1;
            if (paused && !handler.update.while_paused) || instances[handler.place].handler != handler.serial {
                continue;
            }
            let period = (u64::from(handler.update.period_ms) * u64::from(TICK_RATE)).max(1000);
            handler.credit += 1000;
            handler.waited += 1;
            if handler.credit >= period {
                handler.credit -= period;
                return Some((handler.place, f64::from(std::mem::take(&mut handler.waited)) / f64::from(TICK_RATE)));
            }
        }
    }

    pub(crate) fn timer_count(&self) -> usize {
        self.timers.len()
    }

    pub(crate) fn set_timer(&mut self, played: u64, seconds: f64, ticket: Ticket, tag: u32) {
        self.serial += 1;
        let due = played.saturating_add((seconds * f64::from(TICK_RATE) - 1e-6).ceil() as u64);
        self.timers.push(Reverse(Timer { due, serial: self.serial, ticket, tag }));
    }

    pub(crate) fn begin_timers(&mut self) {
        self.last_timer = self.serial;
    }

    pub(crate) fn next_timer(&mut self, played: u64) -> Option<(Ticket, u32)> {
        self.timers.peek().filter(|Reverse(timer)| timer.due <= played && timer.serial <= self.last_timer)?;
        self.timers.pop().map(|Reverse(timer)| (timer.ticket, timer.tag))
    }
}
