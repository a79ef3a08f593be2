//! Why a save failed, in words for a designer.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// Why a file was not replaced. Whatever was at `path` is as it was.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum SaveError {
    #[error("cannot save {path}: the file has changed on disk since it was read, so it is untouched")]
    ChangedOnDisk { path: PathBuf },
    #[error("cannot save {path}: the file is read-only, so it is untouched; make it writable or save elsewhere")]
    ReadOnlyFile { path: PathBuf },
    #[error("cannot save {path}: its folder is read-only (permission denied); any old file is untouched")]
    ReadOnlyFolder { path: PathBuf },
    #[error("cannot save {path}: its folder does not exist")]
    MissingFolder { path: PathBuf },
    #[error("cannot save {path}: the disk is full (no space left); any old file is untouched")]
    DiskFull { path: PathBuf },
    #[error("cannot save {path}: it is a folder")]
    IsFolder { path: PathBuf },
    #[error("cannot save {path}: it is not an ordinary file, so it is untouched")]
    NotAFile { path: PathBuf },
    #[error("cannot save {path}: {cause}; any old file is untouched")]
    Io { path: PathBuf, cause: io::Error },
}

impl SaveError {
    /// The error for a failed write to the [`Replacement`](crate::Replacement) of `path`.
    pub fn from_io(path: impl AsRef<Path>, cause: io::Error) -> Self {
        let path = path.as_ref().to_owned();
        match cause.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Self::DiskFull { path },
            ErrorKind::ReadOnlyFilesystem => Self::ReadOnlyFolder { path },
            ErrorKind::NotFound | ErrorKind::NotADirectory => Self::MissingFolder { path },
            _ => Self::Io { path, cause },
        }
    }
}
