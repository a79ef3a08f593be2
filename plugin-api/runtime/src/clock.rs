//! Turns the time that has passed into fixed ticks.

/// Ticks in a second of play.
pub const TICK_RATE: u32 = 60;

/// The most seconds that are caught up on at once.
const CATCH_UP: f64 = 0.25;

/// Says how many ticks are due. When it falls behind it catches up for a quarter of a second, and drops the rest.
///
/// ```
/// use maquette_runtime::{Clock, TICK_RATE};
///
/// let mut clock = Clock::new(TICK_RATE);
/// assert_eq!(clock.advance(0.025), 1);
/// assert_eq!(clock.advance(0.025), 2);
/// assert_eq!(clock.advance(10.0), 15);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    rate: f64,
    owed: f64,
}

impl Clock {
    /// A clock for so many ticks a second. At [`TICK_RATE`] a scene plays in real time.
    pub fn new(rate: u32) -> Self {
        Self { rate: rate.into(), owed: 0.0 }
    }

    /// The ticks to run now that `seconds` more have passed.
    pub fn advance(&mut self, seconds: f64) -> u32 {
        self.owed += if seconds > 0.0 { seconds.min(CATCH_UP) * self.rate } else { 0.0 };
        // Without the margin, frames of exactly one tick would now and then give none, and then two.
        let due = (self.owed + 1e-9).floor();
        self.owed -= due;
        due as u32
    }

    /// How far the next tick is on its way, from 0 to 1, for drawing between ticks.
    pub fn fraction(&self) -> f64 {
        self.owed.max(0.0)
    }
}
