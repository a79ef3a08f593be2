//! How a host is set up.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::PathBuf;

use maquette_abi::{MqGraphTable, MqUiTable};

use crate::{Folders, Linked, Sample};

/// How to set a host up.
#[derive(Clone)]
pub struct Options {
    /// The folder whose `maquette_plugin` libraries, and whose `plugins` folder, are trusted.
    pub program_folder: Option<PathBuf>,
    /// More folders, all of whose libraries are trusted.
    pub plugin_folders: Vec<PathBuf>,
    /// Single libraries, which are trusted.
    pub libraries: Vec<PathBuf>,
    /// Plugins inside the program, which are trusted. See [`Self::falling_back_on`].
    pub linked: &'static [Linked],
    /// The sample projects inside the program.
    pub samples: &'static [Sample],
    /// Whether any project's own libraries may run.
    pub trust: bool,
    /// Whether plugins run from copies and reload when rebuilt, assets reload when changed, and a plugin that crashes
    /// is left out of the next start.
    pub live: bool,
    /// The `maquette` program, to try a rebuilt library in before it is loaded here, and to export with.
    pub prober: Option<PathBuf>,
    /// The ids of plugins to leave out.
    pub without: Vec<String>,
    /// Where the user's own files are.
    pub folders: Folders,
    /// Whether someone is editing: edits go to a crash journal, saves keep backups, what is hidden is left off the
    /// stage, and a new object is stood on the ground.
    pub safeguards: bool,
    /// The widgets that a window lends to plugins.
    pub ui_table: Option<&'static MqUiTable>,
    /// The node-graph widget that it lends them.
    pub graph_table: Option<&'static MqGraphTable>,
}

impl Options {
    /// The plugins beside the running program and the user's usual folders, with no safeguards and no window.
    pub fn usual() -> Self {
        let program = std::env::current_exe().ok().map(|program| dunce::canonicalize(&program).unwrap_or(program));
        Self {
            program_folder: program.and_then(|program| Some(program.parent()?.into())),
            libraries: Vec::new(),
            linked: &[],
            samples: &[],
            trust: false,
            live: false,
            prober: None,
            plugin_folders: Vec::new(),
            without: Vec::new(),
            folders: Folders::usual(),
            safeguards: false,
            ui_table: None,
            graph_table: None,
        }
    }

    /// Uses these plugins if the program has none of their libraries beside it. With even one there, the libraries
    /// alone count, so that deleting one takes its feature away.
    #[must_use]
    pub fn falling_back_on(self, linked: &'static [Linked]) -> Self {
        let has_libraries = linked.iter().any(|one| one.loads_unasked() && self.beside_program(one.name).is_some());
        if has_libraries { self } else { Self { linked, ..self } }
    }

    /// The library of this name in the program's folder, if it is there.
    pub(crate) fn beside_program(&self, name: &str) -> Option<PathBuf> {
        Some(self.program_folder.as_ref()?.join(format!("{DLL_PREFIX}{name}{DLL_SUFFIX}")))
            .filter(|path| path.is_file())
    }
}
