//! Reading a file that a scene, a model or the designer has named.

use std::io::{ErrorKind, Read};
use std::path::Path;

use maquette_model::limits;

use crate::{Error, Result};

/// A whole file. It refuses a pipe or a device, which might never end, a file past [`limits::FILE_BYTES`], and the
/// pointer that Git LFS leaves in a file's place. The error does not name the file.
pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let unreadable = |error: std::io::Error| match error.kind() {
        ErrorKind::NotFound => Error::new("there is no such file"),
        _ => Error::new(format!("it cannot be read: {error}")),
    };
    let metadata = path.metadata().map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(Error::new("it is not a regular file"));
    }
    if metadata.len() > limits::FILE_BYTES {
        return Err(Error::new(format!("it is larger than the limit of {} GiB", limits::FILE_BYTES >> 30)));
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(metadata.len() as usize)?;
    std::fs::File::open(path).and_then(|file| file.take(metadata.len()).read_to_end(&mut bytes)).map_err(unreadable)?;
    if bytes.starts_with(b"version https://git-lfs") {
        return Err(Error::new("it is a Git LFS pointer, not the file itself. Run `git lfs pull`"));
    }
    Ok(bytes)
}
