//! Ticks, actors, messages and the logic interpreter, for the editor and for games alike.
//!
//! A [`Scene`] runs on a fork of a world. The game gives it [`Input`]s, ticks it as a [`Clock`] says, and takes its
//! [`Change`]s, [`Effect`]s and [`Problem`]s.
//!
//! Here a key opens a door. The graph is made by hand, where a game would read it from a level's file:
//!
//! ```
//! use std::sync::Arc;
//!
//! use maquette_model::glam::DVec3;
//! use maquette_model::{IdSource, Op, Record, World};
//! use maquette_runtime::pack::{Catalogue, names};
//! use maquette_runtime::{Input, Options, Scene, TICK_RATE};
//!
//! let mut ids = IdSource::seeded(1);
//! let [door, graph, key, block, wire] = [(); 5].map(|()| ids.fresh());
//! let in_graph = |id, type_id: &str| Record { parent: Some(graph), ..Record::new(id, type_id) };
//! let mut world = World::default();
//! for record in [
//!     Record::new(door, "core.mesh").with("position", DVec3::ZERO),
//!     Record::new(graph, names::GRAPH),
//!     in_graph(key, "logic.on_key").with("key", "E"),
//!     in_graph(block, "logic.door").with("object", door),
//!     in_graph(wire, names::WIRE).with("from", key).with("from_pin", "then").with("to", block).with("to_pin", "open"),
//! ] {
//!     world.apply(Op::Create(Box::new(record)))?;
//! }
//!
//! let catalogue = Arc::new(Catalogue::new(maquette_nodes::stock())?);
//! let mut scene = Scene::new(&world, catalogue, Options::default());
//! scene.input(Input::Key { name: "E".into(), down: true });
//! for _ in 0..2 * TICK_RATE {
//!     scene.tick();
//! }
//! assert_eq!(scene.get(door, "position"), Some(&DVec3::new(0.0, 3.0, 0.0).into()));
//! assert!(scene.take_problems().is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Most games want the crate `maquette-game`, which adds files, prefabs and every stock pack to this one.
//! [`pack`] declares nodes of your own, a [`Recording`] replays a run, and [`level_tests`] lists a scene's tests.
//! The manual's page `docs/logic-runtime.md` gives the order of a tick, the effects and the limits.

mod clock;
mod compile;
mod context;
mod editing;
mod exchange;
mod flow;
mod footing;
mod instance;
mod level_test;
mod lifetime;
mod listeners;
mod live;
mod recording;
mod scene;
mod scenes;
mod schedule;
#[doc(hidden)]
pub mod spelling;
mod store;
mod tick;

pub use clock::{Clock, TICK_RATE};
pub use exchange::{Activity, Change, Effect, Input, Options, Problem};
pub use level_test::{Failure, level_tests};
pub use maquette_pack as pack;
pub use recording::{Recording, RecordingError};
pub use scene::Scene;
pub use scenes::Scenes;
