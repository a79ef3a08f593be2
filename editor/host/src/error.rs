//! What can go wrong in the host.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use maquette_marshal::Misuse;
use maquette_model::{ArgumentError, EditError};
use maquette_storage::{JournalError, SaveError};

/// A failure. Its text is for the designer.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The scene cannot be changed in that way.
    #[error(transparent)]
    Edit(#[from] EditError),
    /// A command was given the wrong arguments.
    #[error(transparent)]
    Argument(#[from] ArgumentError),
    /// A plugin broke a rule of the ABI.
    #[error(transparent)]
    Misuse(#[from] Misuse),
    /// A file could not be put in place.
    #[error(transparent)]
    Save(#[from] SaveError),
    /// The crash journal could not be written or read.
    #[error(transparent)]
    Journal(#[from] JournalError),
    /// A file could not be read or made.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// Where in it, and why.
        cause: String,
    },
    /// A plugin panicked, now or earlier.
    #[error("the plugin {plugin} has been stopped: {cause}")]
    Quarantined {
        /// Its id.
        plugin: String,
        /// What it did.
        cause: String,
    },
    /// The host or a plugin would not do what was asked.
    #[error("{0}")]
    Refused(String),
}

/// The result of anything in the host.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

impl Error {
    /// A refusal with this message.
    pub fn refused(message: impl Display) -> Self {
        Self::Refused(message.to_string())
    }

    /// A failure that is about a file.
    pub fn file(path: &Path, cause: impl Display) -> Self {
        Self::File { path: path.into(), cause: cause.to_string() }
    }

    /// Whether a save was held back because someone else has changed the file.
    pub fn is_changed_on_disk(&self) -> bool {
        matches!(self, Self::Save(SaveError::ChangedOnDisk { .. }))
    }
}
