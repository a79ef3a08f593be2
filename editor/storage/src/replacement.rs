//! Replaces a file all at once, so that it is always wholly old or wholly new.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::backups::Keeping;
use crate::fingerprint::{BUFFER_BYTES, Tally};
use crate::scratch::{self, Access, Scratch};
use crate::target::{self, folder_of};
use crate::{Backups, Fingerprint, SaveError};

/// What the caller believes is on disk.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Expect {
    /// Whatever is there may be replaced.
    Anything,
    /// Only a file with this fingerprint may be replaced. A file that has gone is made again.
    Unchanged(Fingerprint),
}

/// A finished save.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Saved {
    /// Of what was written.
    pub fingerprint: Fingerprint,
    /// What went wrong without harming the file, such as a failed backup.
    pub warnings: Vec<String>,
}

/// A file's next contents. Dropped before [`commit`](Self::commit), it changes nothing and leaves nothing behind.
pub struct Replacement {
    /// As the caller spelled it, for messages.
    path: PathBuf,
    real: PathBuf,
    writer: BufWriter<Scratch>,
    tally: Tally,
    /// The first failed write. The contents have a hole from then on, so they may never be committed.
    failure: Option<io::Error>,
}

impl Replacement {
    /// Starts a hidden temporary file beside the file that `path` leads to.
    pub fn begin(path: &Path) -> Result<Self, SaveError> {
        let real = target::follow_links(path).map_err(|error| SaveError::from_io(path, error))?;
        let old = target::inspect(&real, path)?;
        let (folder, prefix) = (folder_of(&real), scratch_prefix(&real));
        scratch::sweep(folder, &prefix);
        let access = if old.is_some() { Access::Private } else { Access::Usual };
        let scratch = Scratch::create(folder, &prefix, access).map_err(|error| match error.kind() {
            ErrorKind::PermissionDenied => SaveError::ReadOnlyFolder { path: path.to_owned() },
            _ => SaveError::from_io(path, error),
        })?;
        if let Some(old) = &old {
            // In case the old file goes meanwhile. The commit tries again, and warns if it cannot.
            let _ = target::inherit(&scratch.file, old);
        }
        let writer = BufWriter::with_capacity(BUFFER_BYTES, scratch);
        Ok(Self { path: path.to_owned(), real, writer, tally: Tally::default(), failure: None })
    }

    /// One whose whole contents are `bytes`. They have left the process, so a full disk is found here.
    pub fn holding(path: &Path, bytes: &[u8]) -> Result<Self, SaveError> {
        let mut file = Self::begin(path)?;
        file.write_all(bytes).and_then(|()| file.flush()).map_err(|error| SaveError::from_io(path, error))?;
        Ok(file)
    }

    /// Puts the new contents in place, after keeping the old ones in `backups`.
    pub fn commit(self, expect: Expect, backups: Option<&Backups>) -> Result<Saved, SaveError> {
        let Self { path, real, writer, tally, failure } = self;
        let failed = |error| SaveError::from_io(&path, error);
        if let Some(error) = failure {
            return Err(failed(error));
        }
        let scratch = writer.into_inner().map_err(|error| failed(error.into_error()))?;
        let mut warnings = Vec::new();
        let mut warn = |problem: String| warnings.push(format!("{} was saved, but {problem}", path.display()));

        let old = target::inspect(&real, &path)?;
        if let Some(old) = &old {
            if let Err(error) = target::inherit(&scratch.file, old) {
                warn(format!("its permissions could not be kept: {error}"));
            }
            if target::has_hard_links(old) {
                warn("its other hard links still hold the old contents".into());
            }
        }
        let backups = backups.filter(|_| old.is_some());
        let linking = backups.filter(|backups| old.as_ref().is_some_and(|old| backups.can_take(old)));
        // A copy is made while the disk takes the new file.
        let (synced, copied) = std::thread::scope(|scope| {
            let copying = backups.filter(|_| linking.is_none());
            let copying = copying.map(|backups| scope.spawn(|| backups.add(&real, Keeping::Copy)));
            let synced = scratch::sync(&scratch.file);
            (synced, copying.map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))))
        });
        synced.map_err(failed)?;

        let turn = take_turn(folder_of(&real));
        let linked = linking.map(|backups| backups.add(&real, Keeping::Link));
        let replace = || match expect {
            Expect::Unchanged(expected) if has_changed(&real, expected).map_err(failed)? => {
                Err(SaveError::ChangedOnDisk { path: path.clone() })
            }
            _ => scratch.rename(&real).map(drop).map_err(failed),
        };
        if let Err(error) = replace() {
            // A link that cannot be removed is a backup of the file as it stands, which the next save warns of.
            let _ = linked.and_then(|link| link.ok().flatten()).map(|link| scratch::remove(&link));
            return Err(error);
        }
        drop(turn);
        if let Some((backups, added)) = backups.zip(copied.or(linked))
            && let Err(error) = added.and_then(|added| added.map_or(Ok(()), |_| backups.prune(&real)))
        {
            warn(format!("its backups in {} could not be updated: {error}", backups.folder_of(&real).display()));
        }
        if let Err(error) = scratch::sync_folder(folder_of(&real)) {
            warn(format!("a power cut could still bring the old file back: {error}"));
        }
        Ok(Saved { fingerprint: tally.fingerprint(), warnings })
    }

    fn remember(&mut self, error: &io::Error) {
        if error.kind() != ErrorKind::Interrupted {
            self.failure.get_or_insert_with(|| io::Error::new(error.kind(), error.to_string()));
        }
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.writer.write(bytes).inspect_err(|error| self.remember(error))?;
        self.tally.add(&bytes[..count]);
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().inspect_err(|error| self.remember(error))
    }
}

impl std::fmt::Debug for Replacement {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Replacement").field("path", &self.path).finish_non_exhaustive()
    }
}

/// The name is shortened so that the longest file name still leaves room for the rest.
fn scratch_prefix(real: &Path) -> String {
    let name = real.file_name().unwrap_or_default().to_string_lossy();
    format!(".{}.", &name[..name.floor_char_boundary(200)])
}

/// Locks the folder, so that two editors cannot both pass their check before either renames.
///
/// Not every system can lock a folder, and another program may hold the lock for good, so a save never depends on it.
fn take_turn(folder: &Path) -> Option<File> {
    let folder = File::open(folder).ok()?;
    for _ in 0..200 {
        match folder.try_lock() {
            Ok(()) => return Some(folder),
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(5)),
            Err(TryLockError::Error(_)) => break,
        }
    }
    None
}

fn has_changed(real: &Path, expected: Fingerprint) -> io::Result<bool> {
    let stamp = || fs::metadata(real).ok().map(|metadata| (metadata.len(), metadata.modified().ok()));
    let before = stamp();
    // Reading a large file takes long enough for something else to write it meanwhile.
    Ok(Fingerprint::of_file(real)?.is_some_and(|found| found != expected) || stamp() != before)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_save_that_filled_the_disk_cannot_be_committed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.mqb");
        fs::write(&path, "old").unwrap();
        let mut replacement = Replacement::begin(&path).unwrap();
        let full = File::options().write(true).open("/dev/full").unwrap();
        let file = std::mem::replace(&mut replacement.writer.get_mut().file, full);
        assert!(replacement.write_all(&vec![0; 2 * BUFFER_BYTES]).is_err());
        replacement.writer.get_mut().file = file;

        let message = replacement.commit(Expect::Anything, None).unwrap_err().to_string();
        assert!(["level.mqb", "disk is full", "untouched"].iter().all(|part| message.contains(part)), "{message}");
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
