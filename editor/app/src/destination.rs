//! The folder that a command's output goes in.

use std::path::Path;

use maquette_host::{Error, Result};

/// Runs `write` with the folder of `output` in place. If that fails, the folders that were made for it go again.
pub fn in_its_folder<T>(output: &Path, write: impl FnOnce() -> Result<T>) -> Result<T> {
    let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
    let missing: Vec<&Path> = output.ancestors().skip(1).take_while(is_missing).collect();
    let made = missing.first().map_or(Ok(()), std::fs::create_dir_all);
    let written =
        made.map_err(|error| Error::file(output, format!("its folder cannot be made: {error}"))).and_then(|()| write());
    if written.is_err() {
        // One that is not empty, or was never made, is left as it is.
        missing.iter().for_each(|folder| drop(std::fs::remove_dir(folder)));
    }
    written
}
