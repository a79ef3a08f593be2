//! One plugin, and whether it is running.

use std::path::PathBuf;
use std::sync::OnceLock;

use crate::{Console, Error, Result};

/// A plugin that was found, whether or not it runs.
pub struct Plugin {
    /// Such as `core.objects`. For a library that could not be opened, its file name.
    pub id: String,
    /// As the plugin gives it.
    pub version: String,
    /// Its library.
    pub path: Option<PathBuf>,
    pub(crate) console: Console,
    stopped: OnceLock<String>,
}

impl Plugin {
    pub(crate) fn new(id: String, version: String, path: Option<PathBuf>, console: Console) -> Self {
        Self { id, version, path, console, stopped: OnceLock::new() }
    }

    /// Why it is not running, if it is not.
    pub fn stopped(&self) -> Option<&str> {
        self.stopped.get().map(String::as_str)
    }

    /// Whether it may be called.
    pub fn is_running(&self) -> bool {
        self.stopped.get().is_none()
    }

    /// From now on it is never called. The first cause is the one kept.
    pub(crate) fn stop(&self, cause: String) {
        self.stopped.get_or_init(|| cause);
    }

    pub(crate) fn require_running(&self) -> Result {
        self.stopped().map_or(Ok(()), |cause| Err(Error::Quarantined { plugin: self.id.clone(), cause: cause.into() }))
    }
}
