//! Noticing that someone else has changed the scene's file, and taking their changes in.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use maquette_merge::ops_between;
use maquette_model::{Snapshot, World, WorldBuilder};
use maquette_storage::{Backup, Fingerprint};
use notify::Watcher;

use super::Files;
use crate::{Error, Host, Level, Result, SceneFile};

/// What to do with another version of the open scene's file.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Intake {
    /// It is what is on disk, and the scene becomes the same.
    Reload,
    /// It is what is on disk, and its changes join the unsaved ones.
    Merge,
    /// It is a backup, and the scene becomes the same. The file itself is not touched.
    Restore,
}

#[derive(Default)]
pub(super) struct Watch {
    watched: Option<(PathBuf, notify::RecommendedWatcher)>,
    /// Something has happened to the file since it was last compared.
    touched: Arc<AtomicBool>,
}

impl Files {
    /// See [`Host::unwatch_folder`]. The file is watched again by [`Host::watch_file`].
    pub(crate) fn unwatch_inside(&mut self, folder: &Path) {
        let Some(Watch { watched, touched }) = &mut self.watch else { return };
        if let Some((path, mut watcher)) = watched.take_if(|(path, _)| path.starts_with(folder)) {
            // Dropping it would not wait until the folder is free. If it stays watched, the move says so.
            path.parent().map(|parent| watcher.unwatch(parent));
            touched.store(true, Ordering::Relaxed);
        }
    }
}

impl Host {
    pub(crate) fn start_watching(&self) {
        self.files.borrow_mut().watch = Some(Watch::default());
        self.watch_file();
    }

    /// Watches the file's folder, since git and other editors replace a file rather than write to it.
    pub(crate) fn watch_file(&self) {
        let path = self.path().map(|path| dunce::canonicalize(&path).unwrap_or(path));
        let mut files = self.files.borrow_mut();
        let Some(watch) = files.watch.as_mut() else { return };
        if watch.watched.as_ref().map(|(watched, _)| watched) == path.as_ref() {
            return;
        }
        watch.watched = path.and_then(|path| {
            let (touched, console, name) = (watch.touched.clone(), self.console.clone(), path.file_name()?.to_owned());
            let hear = move |event: notify::Result<notify::Event>| {
                let is_ours = |path: &PathBuf| path.file_name() == Some(&name);
                if event.map_or(true, |event| !event.kind.is_access() && event.paths.iter().any(is_ours)) {
                    touched.store(true, Ordering::Relaxed);
                    console.wake();
                }
            };
            let folder = path.parent()?;
            let watcher = notify::recommended_watcher(hear)
                .and_then(|mut watcher| watcher.watch(folder, notify::RecursiveMode::NonRecursive).map(|()| watcher));
            let unwatched = |error: &notify::Error| {
                format!("{}: changes on disk will be noticed only on saving: {error}", path.display())
            };
            let watcher = watcher.inspect_err(|error| self.console.write(Level::Warning, unwatched(error))).ok()?;
            Some((path, watcher))
        });
    }

    /// Whether the scene's file has been written to since the last call, and is no longer what was read or saved.
    pub fn notice_change_on_disk(&self) -> Result<bool> {
        let files = &mut *self.files.borrow_mut();
        let touched = files.saving.is_none()
            && files.watch.as_ref().is_some_and(|one| one.touched.swap(false, Ordering::Relaxed));
        let Some(path) = files.origin.path.as_ref().filter(|_| touched) else { return Ok(false) };
        let now = Fingerprint::of_file(path).map_err(|error| Error::file(path, error))?;
        if !std::mem::replace(&mut files.deleted, now.is_none()) && now.is_none() {
            self.console
                .write(Level::Warning, format!("{} has been deleted or moved. Save to write it again", path.display()));
        }
        Ok(now.is_some() && now != files.origin.fingerprint)
    }

    /// Makes the scene what its file now holds. Undo brings back what was there before.
    pub fn reload(&self) -> Result {
        self.take_in(self.read_own_file()?, Intake::Reload)
    }

    /// Merges the changes in the scene's file with the unsaved ones, as one undo step.
    pub fn merge_from_disk(&self) -> Result {
        self.take_in(self.read_own_file()?, Intake::Merge)
    }

    /// Edits the scene by a version of its file that has been read, as one undo step.
    pub fn take_in(&self, file: SceneFile, intake: Intake) -> Result {
        self.settle()?;
        let (fingerprint, theirs) = (file.fingerprint, self.understand(file));
        match intake {
            Intake::Restore => self.become_world("Restore backup", &theirs),
            Intake::Reload => {
                self.become_world("Reload", &theirs)?;
                let state = self.document().state();
                self.rebase_on(&theirs, fingerprint, Some(state))
            }
            Intake::Merge => {
                let modified = self.is_modified();
                let (base, ours) = (thaw(&self.files.borrow().saved)?, self.document().world().stored().into_owned());
                let merged = self.merge_worlds([&base, &ours, &theirs], &self.folder())?;
                self.become_world("Merge", &merged.world)?;
                let state = (!modified).then(|| self.document().state());
                self.rebase_on(&theirs, fingerprint, state)?;
                self.report_conflicts(merged.conflicts.len());
                Ok(())
            }
        }
    }

    /// The earlier versions of the scene's file, newest first.
    pub fn list_backups(&self) -> Result<Vec<Backup>> {
        let Some(path) = self.path() else { return Ok(Vec::new()) };
        self.backups().list(&path).map_err(|error| Error::file(&self.backups().folder_of(&path), error))
    }

    pub(super) fn report_conflicts(&self, count: usize) {
        if count > 0 {
            let conflicts = if count == 1 { "1 conflict".into() } else { format!("{count} conflicts") };
            self.console.write(Level::Warning, format!("The merge left {conflicts}, with both sides' values kept"));
        }
    }

    /// Edits the scene, as one undo step, until it is the same as `world`.
    pub(super) fn become_world(&self, label: &str, world: &World) -> Result {
        let ops = ops_between(&self.document().world().stored(), world);
        self.edit(|document| {
            document.apply(label, ops)?;
            world.declarations().for_each(|declaration| document.declare(declaration.clone()));
            Ok::<_, Error>(())
        })?;
        self.files.borrow_mut().may_have_new_conflicts = true;
        self.refresh_everything();
        Ok(())
    }

    pub(super) fn read_world(&self, path: &Path) -> Result<(World, Fingerprint)> {
        let file = self.reader(path)?.read()?;
        let fingerprint = file.fingerprint;
        Ok((self.understand(file), fingerprint))
    }

    fn read_own_file(&self) -> Result<SceneFile> {
        self.settle()?;
        let path = self.path().ok_or_else(|| Error::refused("the scene is untitled, so it has no file to read"))?;
        self.reader(&path)?.read()
    }

    fn rebase_on(&self, on_disk: &World, fingerprint: Fingerprint, state: Option<maquette_document::State>) -> Result {
        {
            let files = &mut *self.files.borrow_mut();
            (files.saved, files.saved_state, files.origin.fingerprint) = (on_disk.snapshot(), state, Some(fingerprint));
            files.repairs.clear();
        }
        self.restart_journal()
    }
}

pub(super) fn thaw(snapshot: &Snapshot) -> Result<World> {
    let mut builder = WorldBuilder::default();
    snapshot.declarations().into_iter().try_for_each(|declaration| builder.declare(declaration.clone()))?;
    snapshot.records().into_iter().try_for_each(|record| builder.add(record.clone()))?;
    Ok(builder.finish()?.0)
}
