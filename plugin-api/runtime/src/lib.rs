//! Ticks, actors, messages and the logic interpreter, for the editor and for games alike.
//!
//! A [`Scene`] runs on a fork of a world. The game gives it [`Input`]s, ticks it as a [`Clock`] says, and takes its
//! [`Change`]s, [`Effect`]s and [`Problem`]s. `docs/logic-runtime.md` has the rest.

mod clock;
mod compile;
mod context;
mod editing;
mod exchange;
mod flow;
mod footing;
mod game;
mod instance;
mod level_test;
mod lifetime;
mod listeners;
mod live;
mod recording;
mod scene;
mod schedule;
pub mod spelling;
mod store;
mod tick;

pub use clock::{Clock, TICK_RATE};
pub use exchange::{Activity, Change, Effect, Input, Options, Problem};
pub use game::Game;
pub use level_test::{Failure, level_tests};
pub use maquette_pack as pack;
pub use recording::{Recording, RecordingError};
pub use scene::Scene;
