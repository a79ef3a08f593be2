//! The other files that a map names: tilesets, templates and levels.

use std::path::Path;

use maquette_sdk::model::asset;
use maquette_sdk::{Error, Result};

use crate::limits;

/// Whether a path starts from a root, a Windows drive or a scheme, and so from no folder.
fn is_rooted(path: &str) -> bool {
    path.starts_with('/') || path.get(1..3) == Some(":/") || asset::scheme(path).is_some()
}

/// The path that `name` means in the file `holder`. It is relative to whatever `holder` is, and has `/`.
pub fn join(holder: &str, name: &str) -> String {
    let name = name.replace('\\', "/");
    if name.is_empty() || is_rooted(&name) {
        return name;
    }
    let folder = &holder[..holder.rfind('/').map_or(0, |slash| slash + 1)];
    let (whole, mut steps) = (format!("{folder}{name}"), Vec::new());
    for step in whole.split('/') {
        match step {
            "." => {}
            ".." if steps.last().is_some_and(|last| !matches!(*last, ".." | "")) => drop(steps.pop()),
            step => steps.push(step),
        }
    }
    steps.join("/")
}

/// `name` as it is spelled on the disk, since files made on Windows often have it in another case.
pub fn spelled(folder: &Path, name: &str) -> String {
    let name = join("", name);
    if is_rooted(&name) || folder.join(&name).exists() {
        return name;
    }
    let mut found = String::new();
    for step in name.split('/') {
        let entries = folder.join(&found).read_dir().into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let alike = names.filter(|other| other.eq_ignore_ascii_case(step)).min_by_key(|one| (one != step, one.clone()));
        found.extend([if found.is_empty() { "" } else { "/" }, alike.as_deref().unwrap_or(step)]);
    }
    if folder.join(&found).exists() { found } else { name }
}

/// A file's bytes, or `None` if there is no such file.
pub fn read(folder: &Path, name: &str) -> Result<Option<Vec<u8>>> {
    let path = folder.join(name);
    let unreadable = |error| Error::new(format!("it cannot be read: {error}"));
    match std::fs::metadata(&path) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(unreadable(error)),
        Ok(file) if !file.is_file() => Err(Error::new("it is not a regular file")),
        Ok(file) if file.len() > limits::FILE_BYTES => {
            Err(Error::new(format!("it is larger than the limit of {} MiB", limits::FILE_BYTES >> 20)))
        }
        Ok(_) => std::fs::read(path).map(Some).map_err(unreadable),
    }
}

/// The width and height of an image file, from its header.
pub fn image_size(folder: &Path, name: &str) -> Option<[u32; 2]> {
    let path = Some(folder.join(name)).filter(|path| path.is_file())?;
    image::ImageReader::open(path).ok()?.with_guessed_format().ok()?.into_dimensions().ok().map(Into::into)
}
