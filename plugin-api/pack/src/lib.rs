//! Types of node, actor and query, and what they see of a running scene. The editor, plugins and games all share these.
//!
//! ```
//! use maquette_model::Property;
//! use maquette_pack::{NodeType, Pin};
//!
//! let dice = NodeType::new("dungeon.dice", "Roll dice")
//!     .input(Pin::flow("roll"))
//!     .input(Property::int("sides", 6).at_least(2.0))
//!     .output(Pin::flow("then"))
//!     .output(Property::int("result", 1))
//!     .run(|run, _wake| {
//!         let result = 1 + (run.random() * run.number("sides")) as i64;
//!         run.output("result", result);
//!         run.fire("then");
//!         Ok(())
//!     });
//! assert!(!dice.is_computed());
//! ```

#[doc(hidden)]
pub mod abi;
mod asking;
mod assets;
mod bulk;
mod catalogue;
pub mod names;
mod node_type;
mod pin;
mod run;
mod wake;

#[doc(hidden)]
pub use asking::Asker;
pub use assets::Assets;
#[doc(hidden)]
pub use bulk::with_chunks;
pub use catalogue::{Catalogue, Objects, Pins};
pub use node_type::{Behaviour, NodeType, Outcome, Role};
pub use pin::{Carries, Pin, convert, fits, in_words};
#[doc(hidden)]
pub use run::Runtime;
pub use run::{About, Run};
pub use wake::{Address, Message, Topic, Update, Wake};
