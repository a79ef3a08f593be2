//! The rules of Skirmish. A [`Battle`] follows from its [`Map`], its [`Rules`] and the orders that it is given.
//!
//! It reads no clock and no file, and uses no trigonometry, so it repeats exactly. A point's `y` is the world's Z.

mod actor;
mod battle;
mod brain;
mod combat;
mod computer;
mod crowd;
pub mod data;
mod economy;
mod fog;
pub mod formation;
mod grid;
pub mod map;
mod orders;
mod path;
mod walking;

pub use actor::{Actor, Handle, Motion, Order};
pub use battle::{Battle, Event, Team};
pub use combat::Missile;
pub use data::Rules;
pub use economy::{LONGEST_QUEUE, Refusal};
pub use fog::{Fog, Sighting};
pub use grid::{Footprint, Grid};
pub use map::Map;
pub use path::{Path, Pathfinder};

/// Ticks in a second.
pub const RATE: u32 = 30;
/// Seconds in a tick.
pub const TICK: f64 = 1.0 / RATE as f64;
/// Teams count from 1 up to this. What belongs to nobody is of team 0.
pub const TEAMS: usize = 4;

/// The whole ticks that cover some seconds.
pub fn ticks(seconds: f64) -> u32 {
    (seconds * f64::from(RATE) - 1e-6).ceil() as u32
}
