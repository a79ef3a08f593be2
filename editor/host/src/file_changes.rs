//! Changes to other files that are part of an undo step, such as a new prefab or an edited material.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use maquette_document::FileChange;
use maquette_storage::{Expect, Replacement, SaveError};

use crate::{Error, Host, Result};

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
            let label = format!("Change {}", crate::paths::file_name(path));
            self.edit(|document| {
                document.note_file_change(&label, FileChange::Write { path: path.into(), before, after })
            });
            self.follow_own_write(path);
        }
        Ok(())
    }

    pub(crate) fn replay_file_change(&self, change: &FileChange) -> Result {
        match change {
            FileChange::Move { from, to } => self.move_asset(from, to),
            FileChange::Write { path, before, .. } if contents(path)? != *before => {
                Err(Error::file(path, "it has been changed since that step, so it is left as it is"))
            }
            FileChange::Write { path, after, .. } => {
                make_folder_of(path)?;
                put(path, after.as_deref()).map(|()| self.follow_own_write(path))
            }
        }
    }

    /// Two quick writes may leave a file with the same size and time, so this does not wait to notice.
    fn follow_own_write(&self, path: &Path) {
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
    let mut file = Replacement::begin(path)?;
    file.write_all(bytes).map_err(|error| SaveError::from_io(path, error))?;
    Ok(file.commit(Expect::Anything, None).map(drop)?)
}
