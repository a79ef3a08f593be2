//! What a game hears from its level.

use maquette_model::{Id, Key};
use maquette_runtime::{Change, Effect, Problem};

/// Something for the game to act on. An object that it names may have been removed since.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Event {
    /// A level has begun, so forget every object. Each of the new level's follows as [`Self::Created`].
    Started,
    /// An object has appeared. A parent comes before its children.
    Created(Id),
    /// An object has gone. Children come before their parent.
    Removed(Id),
    /// A property has a new value.
    Changed {
        /// Whose it is.
        object: Id,
        /// Its name.
        property: Key,
        /// Whether logic or the live link wrote it, rather than the game or a recording.
        by_logic: bool,
    },
    /// Logic asks for something, such as a sound. `docs/logic-runtime.md` lists the stock effects.
    Effect(Effect),
    /// Something is wrong with the level, and the game goes on.
    Problem(Problem),
}

impl From<Change> for Event {
    fn from(change: Change) -> Self {
        match change {
            Change::Created(id) => Self::Created(id),
            Change::Removed(id) => Self::Removed(id),
            Change::Set { object, property, by_logic } => Self::Changed { object, property, by_logic },
        }
    }
}
