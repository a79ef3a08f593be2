//! Saving and exporting. The old file stays whole until the new one is.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::JoinHandle;

use maquette_document::State;
use maquette_model::{Snapshot, World};
use maquette_storage::{Backups, Expect, Fingerprint, Journal, Mark, Origin};

use super::Format;
use crate::asset_files::references_in;
use crate::tasks::Progress;
use crate::{Console, Error, Host, Level, Result, paths};

const BACKUPS_KEPT: usize = 10;
/// Past this size a journal is started afresh at the next save.
const LONG_JOURNAL: u64 = 256 << 20;

/// Whether a save may replace changes that someone else has made to the scene's file.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Overwrite {
    /// No: it fails, and [`Error::is_changed_on_disk`] says so.
    Never,
    /// Yes. Their version goes to the backups.
    Always,
}

/// A save that is running in the background.
pub(super) struct Saving {
    thread: JoinHandle<Result<Fingerprint>>,
    done: Arc<std::sync::atomic::AtomicBool>,
    path: PathBuf,
    scene: Snapshot,
    state: State,
    mark: Option<Mark>,
}

/// A scene to write, on any thread.
pub(crate) struct Job {
    format: Arc<Format>,
    path: PathBuf,
    scene: Snapshot,
    expect: Expect,
    backups: Option<Backups>,
    console: Console,
}

impl Job {
    pub(crate) fn run(self, progress: &Progress) -> Result<Fingerprint> {
        let (file, warnings) = self.format.write(&self.path, self.scene, Some(progress))?;
        let saved = file.commit(self.expect, self.backups.as_ref())?;
        for warning in warnings {
            self.console.write(Level::Warning, format!("{}: {warning}", self.path.display()));
        }
        saved.warnings.iter().for_each(|warning| self.console.write(Level::Warning, warning));
        Ok(saved.fingerprint)
    }
}

impl Host {
    pub(crate) fn backups(&self) -> Backups {
        Backups::new(self.options.folders.backups.clone(), BACKUPS_KEPT)
    }

    /// The backups, if this run keeps any.
    pub(crate) fn wanted_backups(&self) -> Option<Backups> {
        self.options.safeguards.then(|| self.backups())
    }

    /// Saves the scene, to its own file or to `path`, and waits until that is done.
    pub fn save(&self, path: Option<&Path>, overwrite: Overwrite) -> Result {
        self.start_save(path, overwrite)?;
        self.finish_save().map(drop)
    }

    /// Starts to save the scene as it is now. Editing may go on; [`finish_save`](Self::finish_save) gives the result.
    pub fn start_save(&self, path: Option<&Path>, overwrite: Overwrite) -> Result {
        self.settle()?;
        let path = path.map(paths::locate).transpose()?.or_else(|| self.path());
        let path = path.ok_or_else(|| Error::refused("the scene is untitled, so saving it needs a path"))?;
        let format = self.saver_for(&path)?;
        if !self.is_own_file(&path) && self.scene_with(&path).is_some() {
            return Err(Error::file(&path, "it is open in another tab. Close that tab first, or choose another name"));
        }
        let expect = match self.files.borrow().origin.fingerprint {
            Some(fingerprint) if overwrite == Overwrite::Never && self.is_own_file(&path) => {
                Expect::Unchanged(fingerprint)
            }
            _ => Expect::Anything,
        };
        let job = Job { expect, ..self.job(format, &path)? };
        let (scene, state) = (job.scene.clone(), self.document().state());
        let (done, console) = (Arc::<std::sync::atomic::AtomicBool>::default(), self.console.clone());
        let (finished, progress) = (done.clone(), self.saving_errand(&path));
        let thread = std::thread::spawn(move || {
            let result =
                maquette_marshal::catch(|| job.run(&progress)).unwrap_or_else(|panic| Err(Error::refused(panic)));
            drop(progress);
            finished.store(true, std::sync::atomic::Ordering::Release);
            console.wake();
            result
        });
        let files = &mut *self.files.borrow_mut();
        files.saving =
            Some(Saving { thread, done, path, scene, state, mark: files.journal.as_ref().map(Journal::mark) });
        Ok(())
    }

    pub(crate) fn is_own_file(&self, path: &Path) -> bool {
        self.path().is_some_and(|own| paths::real(&own) == paths::real(path))
    }

    /// Whether a save has been started and not finished.
    pub fn is_saving(&self) -> bool {
        self.files.borrow().saving.is_some()
    }

    /// Whether [`finish_save`](Self::finish_save) has a result that it need not wait for.
    pub fn save_has_ended(&self) -> bool {
        self.files.borrow().saving.as_ref().is_some_and(|saving| saving.done.load(std::sync::atomic::Ordering::Acquire))
    }

    /// Waits until the save in progress has ended, and leaves its result for [`finish_save`](Self::finish_save).
    pub(crate) fn wait_for_save(&self) {
        while self.is_saving() && !self.save_has_ended() {
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
    }

    /// Waits for the save in progress, if there is one, and gives the path that it wrote.
    pub fn finish_save(&self) -> Result<Option<PathBuf>> {
        let saving = self.files.borrow_mut().saving.take();
        let Some(Saving { thread, path, scene, state, mark, .. }) = saving else { return Ok(None) };
        let fingerprint = thread.join().map_err(|_| Error::file(&path, "the save stopped unexpectedly"))??;
        let (from, folder) = (self.folder(), paths::scene_folder(&path));
        let origin =
            Origin { title: paths::file_name(&path), path: Some(path.clone()), folder, fingerprint: Some(fingerprint) };
        let moved = from != origin.folder;
        if moved {
            self.enter_project(&origin.folder);
            self.edit(|document| document.finish_gesture(true));
            self.console.report(self.write_journal());
            self.prefabs.take();
            self.files.borrow_mut().origin.folder = origin.folder.clone();
            self.edit(|document| document.respell(paths::mover(&from, &origin.folder)));
            self.respell_tweaks(self.scene_serial(), paths::mover(&from, &origin.folder));
            self.assets.borrow_mut().forget_references();
            self.refresh_everything();
        }
        let restart = {
            let files = &mut *self.files.borrow_mut();
            (files.origin, files.saved, files.saved_state) = (origin.clone(), scene, Some(state));
            files.repairs.clear();
            files.deleted = false;
            // A journal that cannot take the mark is stuck behind steps that a fresh one does not need.
            let is_spent = |(journal, mark): (&mut Journal, Mark)| {
                journal.saved(mark, origin).is_err() || journal.bytes() > LONG_JOURNAL
            };
            moved || files.journal.as_mut().zip(mark).is_some_and(is_spent)
        };
        if restart {
            self.console.report(self.restart_journal());
        }
        self.watch_file();
        Ok(Some(path))
    }

    /// Writes a copy of the scene in any format that can be written. The scene keeps its own file.
    pub fn export(&self, path: &Path) -> Result {
        self.export_with(path, None, &[])
    }

    /// Writes objects that are not the open scene, with their asset paths as they are.
    pub fn write_world(&self, world: &World, path: &Path, format: Arc<Format>) -> Result {
        let (path, scene) = (paths::locate(path)?, world.snapshot());
        let progress = self.saving_errand(&path);
        self.plain_job(format, path, scene).run(&progress).map(drop)
    }

    fn saving_errand(&self, path: &Path) -> Arc<Progress> {
        self.errands().begin(format!("Saving {}", paths::file_name(path)))
    }

    fn plain_job(&self, format: Arc<Format>, path: PathBuf, scene: Snapshot) -> Job {
        Job { format, path, scene, expect: Expect::Anything, backups: None, console: self.console.clone() }
    }

    /// Prepares to write the open scene's records as they are stored.
    pub(crate) fn job(&self, format: Arc<Format>, path: &Path) -> Result<Job> {
        if !self.is_own_file(path) && self.contains_prefab(path) {
            return Err(Error::file(path, "the scene has this prefab in it, which would then contain itself"));
        }
        if !format.is_lossless() && self.asset_kind(&path.to_string_lossy()).is_some() && self.draws_from(path) {
            return Err(Error::file(
                path,
                "the scene draws from this file, so it cannot be replaced. Choose another name",
            ));
        }
        let (document, from, to) = (self.document(), self.folder(), &paths::scene_folder(path));
        let scene = if from == *to {
            document.world().snapshot()
        } else {
            let mut moved = document.world().stored().into_owned();
            moved.replace_leaves(&mut paths::mover(&from, to));
            moved.snapshot()
        };
        Ok(Job { backups: self.wanted_backups(), ..self.plain_job(format, path.into(), scene) })
    }

    /// Whether the scene refers to this file, or a model that it has loaded takes a texture from it.
    pub fn draws_from(&self, path: &Path) -> bool {
        let Ok(target) = dunce::canonicalize(path) else { return false };
        let references = references_in(self.document().world());
        let named = references.iter().filter_map(|reference| self.resolve_asset(reference));
        named.chain(self.assets.borrow().image_files()).any(|file| paths::real(&file) == target)
    }
}
