//! Deciding when to check again.

use std::time::{Duration, Instant};

/// Changes that are closer together than this are taken to be one drag or stretch of typing.
pub const PAUSE: Duration = Duration::from_millis(400);
/// Checks that take longer than this would be felt at the start of a drag.
const QUICK: Duration = Duration::from_millis(10);

/// Quick checks follow a lone edit at once. Otherwise they wait for the next pause.
#[derive(Default)]
pub struct Pace {
    last_change: Option<Instant>,
    in_a_burst: bool,
    slow: bool,
    pub up_to_date: bool,
}

impl Pace {
    pub fn note_change(&mut self, now: Instant) {
        self.in_a_burst = !self.paused(now);
        (self.last_change, self.up_to_date) = (Some(now), false);
    }

    pub fn note_check(&mut self, took: Duration) {
        (self.slow, self.up_to_date) = (took > QUICK, true);
    }

    pub fn is_due(&self, now: Instant) -> bool {
        !self.up_to_date && (!(self.in_a_burst || self.slow) || self.paused(now))
    }

    fn paused(&self, now: Instant) -> bool {
        self.last_change.is_none_or(|then| now - then >= PAUSE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lone_edit_is_checked_at_once_and_a_drag_when_it_pauses() {
        let start = Instant::now();
        let frame = |number: u32| start + PAUSE / 10 * number;
        let mut pace = Pace::default();
        pace.note_change(frame(0));
        assert!(pace.is_due(frame(0)));
        for number in 1..50 {
            pace.note_change(frame(number));
            assert!(!pace.is_due(frame(number + 1)));
        }
        assert!(pace.is_due(frame(60)));
        pace.up_to_date = true;
        assert!(!pace.is_due(frame(90)));
    }

    #[test]
    fn slow_checks_wait_for_a_pause_even_after_a_lone_edit() {
        let (start, mut pace) = (Instant::now(), Pace::default());
        pace.note_check(QUICK * 2);
        pace.note_change(start);
        assert_eq!([start, start + PAUSE].map(|now| pace.is_due(now)), [false, true]);
    }
}
