//! Where the user's settings, journals and backups live.

use std::path::{Path, PathBuf};

/// The editor's own folders. They are made when first written to.
#[derive(Clone, Debug)]
pub struct Folders {
    /// Settings and the window's layout.
    pub config: PathBuf,
    /// Crash journals.
    pub journals: PathBuf,
    /// Earlier versions of saved scenes.
    pub backups: PathBuf,
    /// The log files of plugins whose channel is set to one.
    pub logs: PathBuf,
    /// Which plugins have crashed the editor.
    pub crashes: PathBuf,
    /// The copies that plugins run from, so that their libraries can be rebuilt.
    pub libraries: PathBuf,
    /// Pictures of assets, which can all be made again.
    pub thumbnails: PathBuf,
}

impl Folders {
    /// Everything under one folder.
    pub fn under(home: &Path) -> Self {
        Self::split(home, home, home)
    }

    /// Under `$MAQUETTE_HOME` if that is set, and else in the platform's usual places.
    pub fn usual() -> Self {
        if let Some(home) = std::env::var_os("MAQUETTE_HOME").filter(|home| !home.is_empty()) {
            return Self::under(&std::path::absolute(&home).unwrap_or_else(|_| home.into()));
        }
        match directories::ProjectDirs::from("", "", "Maquette") {
            Some(folders) => Self::split(folders.config_dir(), folders.data_local_dir(), folders.cache_dir()),
            None => Self::under(&std::env::temp_dir().join("maquette")),
        }
    }

    /// The one folder that everything is under, if there is one.
    pub(crate) fn home(&self) -> Option<&Path> {
        Some(self.config.as_path())
            .filter(|home| [&self.journals, &self.thumbnails].map(|one| one.parent()) == [Some(*home); 2])
    }

    fn split(config: &Path, data: &Path, cache: &Path) -> Self {
        let [journals, backups, logs, crashes, libraries] =
            ["journals", "backups", "logs", "crashes", "libraries"].map(|name| data.join(name));
        Self {
            config: config.into(),
            journals,
            backups,
            logs,
            crashes,
            libraries,
            thumbnails: cache.join("thumbnails"),
        }
    }
}
