//! The live link between the editor and a game that it has started: its messages, and the connection for them.
//!
//! The editor holds a [`Door`], and passes its [`Invitation`] to the game in the environment. Neither side ever waits
//! for the other. A game need not use this crate itself, since `maquette-game` does. `docs/live-link.md` has the rest.

mod connection;
mod door;
mod invitation;
mod message;

pub use connection::{Closed, Connection, LINE_BYTES};
pub use door::Door;
pub use invitation::{Invitation, PORT_VARIABLE, TOKEN_VARIABLE, VERSION};
pub use message::{ToEditor, ToGame};

/// Is called, from another thread, when there is something new to take or room to send.
pub type Waker = std::sync::Arc<dyn Fn() + Send + Sync>;
