//! The C library that games link, to load a level and run its logic. `include/maquette_game.h` is generated from it.
//!
//! The rules, which hold for everything here:
//!
//! - A function that fails returns a negative status or null, and `mqg_error` says why. A null pointer is such a
//!   failure, unless the function allows it. Nothing unwinds into the game.
//! - Text is UTF-8 and ends with a zero byte. What the game passes in is copied before the call returns.
//! - What a game's functions give out stays valid until its next `mqg_due`, `mqg_tick` or `mqg_close`.
//! - A struct that starts with `size` may grow at its end. Zero it and set `size`, even if the library is to fill it.
//! - Later versions may add kinds of event, statuses and flags. Pass over those that you do not know.
//! - Space is right-handed with Y up, in metres.
//! - A game may be used by any thread, but by one at a time.

#![allow(unsafe_code)]
#![expect(missing_docs, reason = "the header documents structs and functions; most fields need only their names")]
#![expect(clippy::missing_safety_doc, reason = "the rules above are every function's contract")]

mod call;
mod events;
mod inputs;
mod objects;
mod opening;
mod running;
mod status;
mod value;

pub use call::MqgGame;
pub use events::*;
pub use inputs::*;
pub use objects::*;
pub use opening::*;
pub use running::*;
pub use status::*;
pub use value::*;
