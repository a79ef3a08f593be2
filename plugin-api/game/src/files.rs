//! Where a game's files come from.

use std::io;

use maquette_model::limits;
use maquette_runtime::Recording;

use crate::{Fault, Result};

/// Reads scenes, prefabs and recordings: from the disk, an archive or memory. Any `Fn(&str) -> io::Result<Vec<u8>>` does.
pub trait Files: Send + Sync {
    /// All of a file. The path has `/` between its parts, and `..` only at its start.
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;

    /// The path that a level's assets are found from, given the one that the game asked for.
    fn locate(&self, path: &str) -> String {
        path.into()
    }
}

impl<F: Fn(&str) -> io::Result<Vec<u8>> + Send + Sync> Files for F {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self(path)
    }
}

/// The file system.
#[derive(Clone, Copy, Default, Debug)]
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        match std::fs::metadata(path)? {
            // Reading a pipe or a device might never end.
            file if !file.is_file() => Err(io::Error::other("it is not a file")),
            file if file.len() > limits::FILE_BYTES => Err(io::ErrorKind::FileTooLarge.into()),
            _ => std::fs::read(path),
        }
    }

    fn locate(&self, path: &str) -> String {
        let real = dunce::canonicalize(path).ok();
        real.and_then(|real| real.into_os_string().into_string().ok()).unwrap_or_else(|| path.into())
    }
}

pub(crate) fn bytes(files: &dyn Files, path: &str) -> Result<Vec<u8>> {
    files.read(path).map_err(|cause| Fault::Unreadable.of(path, cause))
}

pub(crate) fn recording(files: &dyn Files, path: &str) -> Result<Recording> {
    let bytes = bytes(files, path)?;
    let text = maquette_codec::text::decode(&bytes).map_err(|cause| Fault::BadFile.of(path, cause))?;
    text.parse().map_err(|cause| Fault::BadFile.of(path, cause))
}
