//! The open scene's file: which it is, and whether the scene differs from it.

pub(crate) mod batches;
pub(crate) mod changes;
mod commands;
mod disk;
mod format;
mod memory;
mod merging;
mod open;
mod recover;
mod rewrite;
mod save;
pub(crate) mod tabs;

use std::path::PathBuf;

use maquette_document::State;
use maquette_model::{Key, Record, Repair, Snapshot, Value, conflict};
use maquette_storage::{Journal, Origin};

pub use disk::Intake;
pub use format::Format;
pub(crate) use open::read_bytes;
pub use open::{Reader, SceneFile};
pub(crate) use rewrite::Rewrite;
pub use save::Overwrite;

use crate::Host;

#[derive(Default)]
pub(crate) struct Files {
    pub origin: Origin,
    /// What the file holds, as the base for merging someone else's changes to it.
    saved: Snapshot,
    /// The document's state when it was the same as the file. `None` if it never has been.
    saved_state: Option<State>,
    /// What had to be mended when the file was read, until it is saved.
    pub repairs: Vec<Repair>,
    /// Tells it from every other scene that has been open.
    pub serial: u64,
    /// The scene has been replaced or merged into since conflicts were last looked for.
    may_have_new_conflicts: bool,
    /// The defaults of properties that reloads have removed, by type, version and name.
    pub lost_defaults: foldhash::HashMap<(Key, u32, Key), Value>,
    /// The file has been deleted, so the open scene is the only copy.
    deleted: bool,
    /// An edit in another tab has written the file while this one waited.
    pub rewritten: bool,
    journal: Option<Journal>,
    saving: Option<save::Saving>,
    watch: Option<disk::Watch>,
    /// The scene around it, if it is a prefab that is being edited in place.
    pub context: Option<crate::PrefabContext>,
}

impl Files {
    /// For a scene in another tab.
    pub(crate) fn beside(&self) -> Self {
        Self { watch: self.watch.as_ref().map(|_| disk::Watch::default()), ..Self::default() }
    }

    pub(crate) fn differ_from(&self, document: &maquette_document::Document) -> bool {
        self.deleted || self.saved_state != Some(document.state())
    }

    pub(crate) fn discard_journal(&mut self) -> crate::Result {
        Ok(self.journal.take().map_or(Ok(()), Journal::discard)?)
    }
}

impl Host {
    /// Until it is saved, a new scene's asset paths are relative to the working folder, or to the project's if the
    /// working folder is outside it.
    fn untitled(&self) -> Origin {
        let working = dunce::canonicalize(".").unwrap_or_else(|_| std::env::temp_dir());
        let folder = self.project_folder().filter(|root| !working.starts_with(root)).unwrap_or(working);
        Origin { path: None, title: "Untitled".into(), folder, fingerprint: None }
    }

    /// The scene's file, unless it is untitled.
    pub fn path(&self) -> Option<PathBuf> {
        self.files.borrow().origin.path.clone()
    }

    /// The scene's name for people.
    pub fn title(&self) -> String {
        self.files.borrow().origin.title.clone()
    }

    /// The folder that the scene's asset paths are relative to.
    pub fn folder(&self) -> PathBuf {
        self.files.borrow().origin.folder.clone()
    }

    /// A number that changes whenever another scene takes this one's place.
    pub fn scene_serial(&self) -> u64 {
        self.files.borrow().serial
    }

    /// Whether a scene with merge conflicts has been opened, or a merge has made some, since the last call.
    pub fn take_news_of_conflicts(&self) -> bool {
        let is_conflicted = |record: &Record| record.properties.get(conflict::PROPERTY).is_some();
        std::mem::take(&mut self.files.borrow_mut().may_have_new_conflicts)
            && self.document().world().records().any(is_conflicted)
    }

    /// Whether there are edits that have not been saved.
    pub fn is_modified(&self) -> bool {
        self.files.borrow().differ_from(&self.edited())
    }
}
