//! The crash journal: writing each step to it, and getting the work back.

use std::path::Path;

use maquette_document::Document;
use maquette_merge::ops_between;
use maquette_storage::{Fingerprint, Journal, Origin, Orphan};

use super::Files;
use super::disk::thaw;
use crate::{Host, Level, Result, paths};

impl Files {
    /// Starts a journal from what is saved, with the unsaved edits as one step. The old one goes once that is safe.
    pub(super) fn restart_journal(&mut self, document: &Document, journals: &Path) -> Result {
        let Some(old) = self.journal.take() else { return Ok(()) };
        let modified = self.differ_from(document);
        let new = self.journal.insert(Journal::start(journals, self.origin.clone(), self.saved.clone()));
        if modified {
            new.append(&ops_between(&thaw(&self.saved)?, &document.world().stored()), document.world())?;
        }
        Ok(old.discard()?)
    }
}

impl Host {
    /// Writes the steps that have been committed since the last call.
    pub(crate) fn write_journal(&self) -> Result {
        if self.is_playing() {
            self.gather_tweaks();
            self.send_tweaks();
            return Ok(());
        }
        let steps = self.edit(Document::take_committed);
        let (document, files) = (self.document(), &mut *self.files.borrow_mut());
        let is_as_saved = files.origin.path.is_some() && files.saving.is_none() && !files.differ_from(&document);
        let Some(journal) = &mut files.journal else { return Ok(()) };
        // The journal keeps a step that it cannot write, so each must reach it even after one has failed.
        let mut result = Ok(());
        for ops in steps {
            result = journal.append(&ops, document.world());
        }
        result?;
        // Edits that have all been undone are no work to offer back.
        if is_as_saved && journal.has_unsaved_steps() {
            journal.saved(journal.mark(), files.origin.clone())?;
        }
        Ok(())
    }

    /// Replaces the journal with one whose base is the file as it now is.
    pub(crate) fn restart_journal(&self) -> Result {
        self.edit(|document| document.finish_gesture(true));
        self.edit(Document::take_committed);
        self.files.borrow_mut().restart_journal(&self.document(), &self.options.folders.journals)
    }

    /// Runs `replace`, which opens another scene. If that works, this scene's journal is deleted: the designer has
    /// chosen to drop any unsaved edits.
    pub fn abandoning_edits(&self, replace: impl FnOnce() -> Result) -> Result {
        self.settle()?;
        let serial = self.scene_serial();
        let journal = self.files.borrow_mut().journal.take();
        let result = replace();
        if self.scene_serial() == serial {
            self.files.borrow_mut().journal = journal;
        } else {
            self.console.report(journal.map_or(Ok(()), Journal::discard));
        }
        result
    }

    /// The unsaved work that editors which are no longer running left behind, newest first.
    pub fn recoverable(&self) -> Result<Vec<Orphan>> {
        Ok(maquette_storage::orphans(&self.options.folders.journals)?)
    }

    /// The newest unsaved work on a file, or on an untitled scene for `None`.
    pub fn recoverable_for(&self, path: Option<&Path>) -> Result<Option<Orphan>> {
        let given = path.map(paths::locate).transpose()?;
        let path = given.as_deref().map(paths::real);
        let is_import = |Origin { path, title, folder, .. }: &Origin| {
            path.is_none()
                && given
                    .as_ref()
                    .is_some_and(|given| given.parent() == Some(folder) && *title == super::open::import_title(given))
        };
        // A journal that does not even say which scene it is about must not pass for an untitled scene's.
        let (nameless, named): (Vec<_>, Vec<_>) =
            self.recoverable()?.into_iter().partition(|orphan| orphan.origin.folder.as_os_str().is_empty());
        for error in nameless.iter().filter_map(|orphan| orphan.recover().err()) {
            self.console.write(Level::Warning, error);
        }
        Ok(named
            .into_iter()
            .find(|orphan| orphan.origin.path.as_deref().map(paths::real) == path || is_import(&orphan.origin)))
    }

    /// Opens the scene that a journal is about, with its unsaved edits as one undo step. If the file has changed since,
    /// the edits are merged into it. The console explains anything unusual.
    pub fn recover(&self, orphan: &Orphan) -> Result {
        self.settle()?;
        let recovered = orphan.recover()?;
        self.enter_project(&orphan.origin.folder);
        let (mut origin, mut notes) = (orphan.origin.clone(), recovered.notes);
        let mut saved = self.adopt(recovered.saved, &mut Vec::new());
        let mut edited = self.adopt(recovered.edited, &mut notes);
        let (mut conflicts, mut on_disk) = (0, true);
        if let Some(path) = changed_file(&origin) {
            match self.read_world(&path) {
                Ok((theirs, fingerprint)) => {
                    let merged = self.merge_worlds([&saved, &edited, &theirs], &origin.folder)?;
                    (conflicts, saved, edited) = (merged.conflicts.len(), theirs, merged.world);
                    origin.fingerprint = Some(fingerprint);
                    notes.push("the file has changed on disk since these edits, so they were merged into it".into());
                }
                Err(error) => {
                    on_disk = false;
                    notes.push(format!("the whole scene was recovered from the journal alone ({error})"));
                }
            }
        }
        notes.extend(self.unknown_types(&edited).into_iter().map(|problem| problem.message));
        notes.iter().for_each(|note| self.console.write(Level::Warning, format!("{}: {note}", origin.title)));
        self.install(saved, origin);
        self.become_world("Recover", &edited)?;
        self.report_conflicts(conflicts);
        if !on_disk {
            self.files.borrow_mut().saved_state = None;
        }
        self.write_journal()?;
        self.console.write(Level::Info, format!("Recovered the unsaved edits to {}", self.title()));
        Ok(orphan.clone().discard()?)
    }
}

/// The scene's file, if it is missing, unreadable, or not what the journal last saw.
fn changed_file(origin: &Origin) -> Option<std::path::PathBuf> {
    origin.path.clone().filter(|path| !Fingerprint::of_file(path).is_ok_and(|now| now == origin.fingerprint))
}
