//! Why a level, a recording or a pack could not be loaded, or a write could not be made.

use std::fmt::Display;

/// What this crate's functions return.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// A failure, with a sentence that names the file, the place and the cause.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Error {
    /// What sort of failure it is.
    pub fault: Fault,
    /// For people.
    pub message: String,
}

/// The sorts of failure that a game may want to tell apart.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Fault {
    /// A file is missing, or could not be read.
    Unreadable,
    /// A file is damaged, past a limit, or not what it should be.
    BadFile,
    /// A file is in a newer version of its format.
    NewerFile,
    /// A pack of nodes could not be added.
    BadPack,
    /// The object has gone, its property cannot hold the value, or a query failed.
    Refused,
}

impl Fault {
    pub(crate) fn of(self, what: impl Display, cause: impl Display) -> Error {
        Error { fault: self, message: format!("{what}: {cause}") }
    }
}
