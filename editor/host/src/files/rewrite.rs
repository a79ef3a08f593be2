//! Changing the asset paths of scenes, on disk and in every tab, after a file has moved.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;
use maquette_document::Document;
use maquette_model::{Value, World};
use maquette_storage::{Expect, Fingerprint, Replacement, SaveError};

use super::disk::thaw;
use super::{Files, Format, read_bytes};
use crate::asset_files::Relocation;
use crate::{Error, Host, Level, Result, paths};

/// The fingerprints of each rewritten file, before and after.
type Written = HashMap<PathBuf, [Fingerprint; 2]>;

impl Format {
    /// A file's objects as they are stored, with no migration, and its bytes.
    pub(crate) fn read_file(&self, path: &Path) -> Result<(World, Vec<u8>)> {
        let bytes = read_bytes(path)?;
        Ok((self.read(path, &bytes, &mut None, None).map_err(|error| Error::file(path, error))?.0, bytes))
    }
}

/// A scene's file, read to be written again.
pub(crate) struct Rewrite {
    pub path: PathBuf,
    pub format: Arc<Format>,
    pub world: World,
    before: Vec<u8>,
}

impl Rewrite {
    pub(crate) fn read(path: PathBuf, format: Arc<Format>) -> Result<Self> {
        let (world, before) = format.read_file(&path)?;
        Ok(Self { path, format, world, before })
    }

    /// Says whether `replace` changed anything.
    pub(crate) fn respell(&mut self, mut replace: impl FnMut(&Value) -> Option<Value>) -> bool {
        let mut changed = false;
        self.world.replace_leaves(&mut |value| replace(value).inspect(|_| changed = true));
        changed
    }

    /// Takes in a move that has been made, and says whether there is anything to write.
    pub(crate) fn follow(&mut self, moved: &Relocation) -> bool {
        let folder = paths::scene_folder(&self.path);
        self.path = moved.after(&self.path);
        let new_folder = paths::scene_folder(&self.path);
        self.respell(moved.respeller(&folder, &new_folder))
    }

    fn restore(&self, written: Fingerprint) -> Result {
        Ok(Replacement::holding(&self.path, &self.before)?.commit(Expect::Unchanged(written), None).map(drop)?)
    }
}

impl Host {
    /// Writes them all or none. Every new file is whole on the disk before the first takes its place.
    pub(crate) fn commit_rewrites(&self, rewrites: &[Rewrite]) -> Result<Written> {
        let prepare = |one: &Rewrite| {
            let mut file = one.format.write(&one.path, one.world.snapshot(), None)?.0;
            file.flush().map_err(|error| SaveError::from_io(&one.path, error))?;
            Ok(file)
        };
        let files = rewrites.iter().map(prepare).collect::<Result<Vec<_>>>()?;
        let (mut written, backups) = (Written::default(), self.options.safeguards.then(|| self.backups()));
        for (rewrite, file) in rewrites.iter().zip(files) {
            let before = Fingerprint::of(&rewrite.before);
            let saved = file.commit(Expect::Unchanged(before), backups.as_ref()).inspect_err(|_| {
                let done = rewrites.iter().filter_map(|one| Some((one, written.get(&one.path)?[1])));
                done.for_each(|(one, now)| _ = self.console.report(one.restore(now)));
            })?;
            saved.warnings.iter().for_each(|warning| self.console.write(Level::Warning, warning));
            written.insert(rewrite.path.clone(), [before, saved.fingerprint]);
        }
        Ok(written)
    }

    /// Respells every open scene and its history. None becomes modified by it, and none loses an unsaved edit.
    pub(crate) fn move_in_open_scenes(&self, moved: &Relocation, written: &Written) {
        let mover = self.scene_serial();
        self.for_each_scene(|document, files| {
            let folder = files.origin.folder.clone();
            self.console.report(files.follow(document, moved, mover, written, &self.options.folders.journals));
            self.respell_tweaks(files.serial, moved.respeller(&folder, &files.origin.folder));
        });
        self.respell_passing_settings(|value| moved.of_absolute(value));
        self.clipboard.borrow_mut().moves.push(moved.clone());
        self.watch_file();
        self.review_assets();
        self.assets.borrow_mut().forget_references_and_warnings();
        self.reload_prefabs();
        self.refresh_everything();
    }
}

impl Files {
    /// `mover` is the serial of the scene in whose history the move is.
    fn follow(
        &mut self,
        document: &mut Document,
        moved: &Relocation,
        mover: u64,
        written: &Written,
        journals: &Path,
    ) -> Result {
        let old = self.origin.clone();
        self.origin.folder = moved.after(&old.folder);
        if let Some(path) = old.path.as_ref().and_then(|path| moved.of(path)) {
            (self.origin.title, self.origin.folder) = (paths::file_name(&path), paths::scene_folder(&path));
            self.origin.path = Some(path);
        }
        let rewritten = self.origin.path.as_ref().and_then(|path| written.get(&dunce::canonicalize(path).ok()?));
        // If someone else had changed the file, that is still to be noticed.
        if let Some(&[_, after]) = rewritten.filter(|[before, _]| Some(*before) == old.fingerprint) {
            self.origin.fingerprint = Some(after);
        }
        let new_folder = self.origin.folder.clone();
        let mut respell = moved.respeller(&old.folder, &new_folder);
        let mut changed = rewritten.is_some() || self.origin.path != old.path || new_folder != old.folder;
        let noting = |value: &Value| respell(value).inspect(|_| changed = true);
        if self.serial == mover {
            document.respell_until_now(noting)
        } else {
            document.respell(noting)
        }
        if !changed {
            return Ok(());
        }
        let mut saved = thaw(&self.saved)?;
        saved.replace_leaves(&mut respell);
        self.saved = saved.snapshot();
        document.take_committed();
        self.restart_journal(document, journals)
    }
}
