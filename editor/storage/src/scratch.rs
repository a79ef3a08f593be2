//! Files that are written under a temporary name and then renamed into place.
//!
//! Each is exclusively locked while its writer lives, so one that can be locked was left by a killed process.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

use tempfile::TempPath;

const ENDING: &str = ".saving";
const ATTEMPTS: u32 = 8;
const SENT_TOGETHER: usize = 1 << 21;

/// Who may read a new file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    /// Whoever the umask allows.
    Usual,
    /// Only its owner.
    Private,
}

/// A locked temporary file, deleted when dropped.
pub(crate) struct Scratch {
    // Declared first, so that the name is gone before the lock is.
    path: TempPath,
    pub(crate) file: File,
    /// Bytes that the disk has not been asked to take yet.
    unsent: usize,
}

impl Scratch {
    /// Makes an empty file in `folder` whose name starts with `prefix`.
    pub(crate) fn create(folder: &Path, prefix: &str, access: Access) -> io::Result<Self> {
        let options = new_file(access);
        for _ in 0..ATTEMPTS {
            let made =
                tempfile::Builder::new().prefix(prefix).suffix(ENDING).make_in(folder, |path| options.open(path));
            let (file, path) = made?.into_parts();
            // Where the file system has no locks, a sweep cannot take one either, and so deletes nothing.
            let is_lockable = file.lock().is_ok();
            // A sweep may have taken the file between its creation and the lock.
            if !is_lockable || path.exists() {
                return Ok(Self { path, file, unsent: 0 });
            }
        }
        Err(io::Error::other("another program keeps deleting the temporary file"))
    }

    /// Gives the file its real name, replacing what had it. The lock lasts as long as the returned file.
    pub(crate) fn rename(mut self, to: &Path) -> io::Result<File> {
        let mut attempt = 1;
        while let Err(error) = fs::rename(&self.path, to) {
            // On Windows, virus scanners and indexers hold a file open for a moment after it changes.
            if !cfg!(windows) || error.kind() == ErrorKind::NotFound {
                return Err(error);
            }
            if attempt == ATTEMPTS {
                return Err(io::Error::new(error.kind(), format!("another program may have it open: {error}")));
            }
            std::thread::sleep(Duration::from_millis(2 << attempt));
            attempt += 1;
        }
        self.path.disable_cleanup(true);
        Ok(self.file)
    }
}

impl io::Write for Scratch {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.file.write(bytes)?;
        self.unsent += count;
        if self.unsent >= SENT_TOGETHER {
            self.unsent = 0;
            start_writing_out(&self.file);
        }
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

#[cfg_attr(not(unix), expect(unused_variables, reason = "there a new file takes its folder's access list"))]
fn new_file(access: Access) -> OpenOptions {
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if access == Access::Private { 0o600 } else { 0o666 });
    options
}

/// Makes a folder, and any above it, that only its owner may look into.
pub(crate) fn private_folder(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// Deletes the abandoned temporary files in `folder` that start with `prefix`.
///
/// One that cannot be deleted does no harm, and the next sweep tries again.
pub(crate) fn sweep(folder: &Path, prefix: &str) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_ours = entry.file_name().to_str().is_some_and(|name| name.starts_with(prefix) && name.ends_with(ENDING));
        if is_ours
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock_shared().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Deletes a file, which another process may have done already.
pub(crate) fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path).or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// Waits until `file` would survive a power cut. Some network file systems cannot promise that, which is no failure.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    file.sync_all().or_else(|error| match error.kind() {
        ErrorKind::Unsupported | ErrorKind::InvalidInput => Ok(()),
        _ => Err(error),
    })
}

/// The same for the names in a folder. Only Unix needs or allows it.
pub(crate) fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { sync(&File::open(folder)?) } else { Ok(()) }
}

/// Has the disk work while the rest of the file is made, so that [`sync`] has less to wait for.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn start_writing_out(file: &File) {
    // SAFETY: the descriptor is open. This only hints, and the sync reports any failure to write.
    unsafe { libc::sync_file_range(std::os::fd::AsRawFd::as_raw_fd(file), 0, 0, libc::SYNC_FILE_RANGE_WRITE) };
}

#[cfg(not(target_os = "linux"))]
fn start_writing_out(_: &File) {}
