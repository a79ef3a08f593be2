//! Changes to other files that are part of an undo step, such as a new prefab or an edited material.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use maquette_document::FileChange;
use maquette_storage::{Expect, Replacement};

use crate::{Error, Host, Level, Result};

/// What each file held before it was first changed during this play.
pub(crate) type Originals = RefCell<BTreeMap<PathBuf, Option<Arc<[u8]>>>>;

impl Host {
    /// Replaces or makes a file, or deletes it for `None`, as part of the undo step.
    pub fn write_file(&self, path: &Path, bytes: Option<&[u8]>) -> Result {
        if !path.is_absolute() {
            return Err(Error::file(path, "a file to write needs an absolute path"));
        }
        self.change_file(path, || put(path, bytes))
    }

    /// Runs `write`, and makes what that does to `path` part of the undo step.
    pub(crate) fn change_file(&self, path: &Path, write: impl FnOnce() -> Result) -> Result {
        let before = contents(path)?;
        make_folder_of(path)?;
        write()?;
        let after = contents(path)?;
        if before != after {
            if self.is_playing() {
                self.play.originals.borrow_mut().entry(path.into()).or_insert_with(|| before.clone());
            }
            let label = format!("Change {}", crate::paths::file_name(path));
            self.edit(|document| {
                document.note_file_change(&label, FileChange::Write { path: path.into(), before, after })
            });
            self.follow_own_write(path);
        }
        Ok(())
    }

    /// A file that was changed in play stays changed, but the fork's history has gone. This makes a step in its stead.
    pub(crate) fn note_files_changed_in_play(&self) -> Result {
        let mut changes = Vec::new();
        for (path, before) in self.play.originals.take() {
            let after = contents(&path)?;
            changes.extend((before != after).then_some(FileChange::Write { path, before, after }));
        }
        let label = "Change files while playing";
        self.transact(label, || {
            self.edit(|document| changes.into_iter().for_each(|change| document.note_file_change(label, change)));
            Ok(())
        })
    }

    pub(crate) fn replay_file_change(&self, change: &FileChange) -> Result {
        match change {
            FileChange::Move { from, to } => self.move_asset(from, to),
            FileChange::Write { path, after, .. } if contents(path)? == *after => Ok(()),
            FileChange::Write { path, before, .. } if contents(path)? != *before => {
                Err(Error::file(path, "it has been changed since that step, so it is left as it is"))
            }
            FileChange::Write { path, after, .. } => {
                // A new prefab may be the only copy of objects that a saved scene no longer holds itself.
                if let Some(user) = after.is_none().then(|| self.first_user_of(path)).transpose()?.flatten() {
                    self.console.write(Level::Info, format!("{} stays, since {user} uses it", self.short_path(path)));
                    return Ok(());
                }
                make_folder_of(path)?;
                put(path, after.as_deref()).map(|()| self.follow_own_write(path))
            }
        }
    }

    /// Two quick writes may leave a file with the same size and time, so this does not wait to notice.
    fn follow_own_write(&self, path: &Path) {
        self.note_rewritten(path);
        if self.asset_kind(&path.to_string_lossy()) == Some(maquette_model::asset::PREFAB) {
            self.reload_prefabs();
        }
        self.reload_asset(path);
    }
}

fn contents(path: &Path) -> Result<Option<Arc<[u8]>>> {
    match std::fs::read(path) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(None),
        read => Ok(Some(read.map_err(|error| Error::file(path, error))?.into())),
    }
}

fn make_folder_of(path: &Path) -> Result {
    path.parent().map_or(Ok(()), |folder| std::fs::create_dir_all(folder).map_err(|error| Error::file(folder, error)))
}

fn put(path: &Path, bytes: Option<&[u8]>) -> Result {
    let Some(bytes) = bytes else { return std::fs::remove_file(path).map_err(|error| Error::file(path, error)) };
    Ok(Replacement::holding(path, bytes)?.commit(Expect::Anything, None).map(drop)?)
}
