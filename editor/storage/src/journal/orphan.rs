//! Finds the journals that editors left behind.

use std::fs::{self, File, TryLockError};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::entry::End;
use super::outline::Outline;
use super::{EXTENSION, JournalError, Origin, Recovered, SCRATCH_PREFIX, recover_bytes};
use crate::fingerprint::is_missing;
use crate::scratch;

/// A journal whose editor has gone.
#[derive(Clone, Debug)]
pub struct Orphan {
    /// As of the last save. If even that cannot be read, the title is the journal's own name.
    pub origin: Origin,
    /// How many unsaved steps can be read. Zero means that the journal is damaged or from a newer Maquette.
    pub steps: usize,
    /// When it was last written.
    pub time: SystemTime,
    file: PathBuf,
}

/// The abandoned journals in `folder` that may hold unsaved steps, newest first. Those known to hold none are deleted.
pub fn orphans(folder: &Path) -> Result<Vec<Orphan>, JournalError> {
    let failed = |cause| JournalError::Read { path: folder.to_owned(), cause };
    let entries = match fs::read_dir(folder) {
        Err(error) if is_missing(&error) => return Ok(Vec::new()),
        entries => entries.map_err(failed)?,
    };
    scratch::sweep(folder, SCRATCH_PREFIX);
    let mut found = Vec::new();
    for entry in entries {
        let path = entry.map_err(failed)?.path();
        if path.extension().is_some_and(|extension| extension == EXTENSION) {
            found.extend(examine(path));
        }
    }
    found.sort_by(|a, b| (b.time, &b.file).cmp(&(a.time, &a.file)));
    Ok(found)
}

/// `None` for a journal that is live, gone or spent. Any other trouble is for [`Orphan::recover`] to explain.
fn examine(path: PathBuf) -> Option<Orphan> {
    let listed = fs::metadata(&path).ok().filter(fs::Metadata::is_file)?;
    let origin = Origin { title: path.file_name()?.to_string_lossy().into_owned(), ..Origin::default() };
    let time = listed.modified().unwrap_or(SystemTime::UNIX_EPOCH);
    let mut orphan = Orphan { origin, steps: 0, time, file: path };
    let Ok(file) = File::open(&orphan.file) else { return orphan.file.exists().then_some(orphan) };
    // A shared lock, so that editors starting together do not hide an orphan from each other.
    let is_abandoned = match file.try_lock_shared() {
        Ok(()) => true,
        Err(TryLockError::WouldBlock) => return None,
        Err(TryLockError::Error(_)) => false,
    };
    // Until the lock was taken, its editor could still add to it or discard it.
    let length = fs::metadata(&orphan.file).ok()?.len();
    let is_spent = match Outline::read(BufReader::new(&file), length, &mut orphan.origin) {
        Ok(outline) => {
            orphan.steps = outline.unsaved();
            orphan.steps == 0 && !matches!(outline.end, End::Damaged(_))
        }
        Err(_) => length == 0,
    };
    if is_spent && is_abandoned {
        // It holds nothing, so if it stays the only cost is another try at the next start.
        let _ = scratch::remove(&orphan.file);
    }
    (!is_spent).then_some(orphan)
}

impl Orphan {
    /// The journal's own path.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// Replays the journal, and leaves it in place.
    pub fn recover(&self) -> Result<Recovered, JournalError> {
        let bytes = fs::read(&self.file).map_err(|cause| JournalError::Read { path: self.file.clone(), cause })?;
        recover_bytes(&bytes).map_err(|cause| JournalError::Unreadable { path: self.file.clone(), cause })
    }

    /// Deletes the journal, unless another editor already has.
    pub fn discard(&self) -> Result<(), JournalError> {
        scratch::remove(&self.file).map_err(|cause| JournalError::Delete { path: self.file.clone(), cause })
    }
}
