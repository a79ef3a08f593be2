//! Where a plugin's code is: in a library, or linked into the program.

use std::fmt;
use std::path::{Path, PathBuf};

use maquette_abi::MqPlugin;
use maquette_library::ENTRY;

use crate::paths;
use crate::watch::Stamp;

/// A plugin inside the program. It stands in for a library beside the program, and is entered in the same way.
#[derive(Clone, Copy, Debug)]
pub struct Linked {
    /// That library's name, without the platform's prefix and ending.
    pub name: &'static str,
    /// The entry point that the library would export.
    pub entry: extern "C" fn() -> *const MqPlugin,
}

impl Linked {
    /// Whether it loads with the editor, and not only for a project that names it.
    pub(crate) fn loads_unasked(&self) -> bool {
        self.name.starts_with(ENTRY)
    }
}

impl PartialEq for Linked {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// Where a plugin's code is. A reload does not change it.
#[derive(Clone, PartialEq, Debug)]
pub enum Source {
    /// In this library.
    File(PathBuf),
    /// In the program.
    Linked(Linked),
}

impl Source {
    /// The library, if there is one.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Linked(_) => None,
        }
    }

    /// Whether it is one of these libraries.
    pub(crate) fn is_among(&self, libraries: &[PathBuf]) -> bool {
        self.path().is_some_and(|path| libraries.iter().any(|one| one == path))
    }

    /// The same for every way of reaching the same code.
    pub(crate) fn real(&self) -> Self {
        self.path().and_then(|path| dunce::canonicalize(path).ok()).map_or_else(|| self.clone(), Self::File)
    }

    /// What to call a plugin that has not said who it is.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::File(path) => paths::file_name(path),
            Self::Linked(linked) => linked.name.into(),
        }
    }

    /// Of the file that holds the code.
    pub(crate) fn stamp(&self) -> Stamp {
        match self {
            Self::File(path) => Stamp::of(path),
            Self::Linked(_) => std::env::current_exe().map(|program| Stamp::of(&program)).unwrap_or_default(),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::Linked(linked) => write!(f, "{} (linked in)", linked.name),
        }
    }
}
