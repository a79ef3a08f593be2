//! Loads a Maquette level into a game, and runs its logic. It needs no editor, plugin, window or GL.
//!
//! ```no_run
//! use maquette_game::{Event, Game, Input};
//!
//! let mut game = Game::open("levels/cellar.mqb")?;
//! game.input(Input::Key { name: "E".into(), down: true });
//! for _ in 0..game.due(1.0 / 30.0) {
//!     game.tick();
//! }
//! for event in game.take_events() {
//!     match event {
//!         Event::Created(id) => println!("{} is at {:?}", game.name(id), game.pose(id)),
//!         Event::Problem(problem) => eprintln!("{problem}"),
//!         _ => {}
//!     }
//! }
//! # Ok::<(), maquette_game::Error>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | run a level | [`Game`]: [`Input`]s go in, and [`Event`]s come out |
//! | read from an archive, add nodes, set the seed, record, or take live edits | [`Setup`] |
//! | read a level without running it | [`Level`] |
//! | tell one failure from another | [`Error`] and [`Fault`] |
//!
//! The manual's page `docs/engines/rust.md` has a whole game loop, and the limits.

mod error;
mod event;
mod files;
mod game;
mod level;
mod link;
mod objects;
mod packs;
mod paths;
mod setup;

pub use error::{Error, Fault, Result};
pub use event::Event;
pub use files::{Disk, Files};
pub use game::Game;
pub use level::Level;
pub use maquette_link::Invitation;
pub use maquette_model::{self as model, Id, Pose, Value, glam};
pub use maquette_runtime::{self as runtime, Effect, Input, Problem, Recording, TICK_RATE, pack};
pub use setup::{FLAT_PLAYERS, PLAYER, Setup};
