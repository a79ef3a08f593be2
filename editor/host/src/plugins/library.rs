//! Finding plugin libraries, and trying them out.

use std::env::consts::{DLL_EXTENSION, DLL_PREFIX};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub(crate) use maquette_library::{Descriptor, open};
use maquette_library::{ENTRY, entry_symbol};

use crate::{Error, Result, paths};

/// A library that takes longer than this to open is taken to have hung.
const PROBE_PATIENCE: Duration = Duration::from_secs(20);

/// The libraries in a folder, sorted. Beside the program there are other libraries too, so `named` takes only those
/// that are named as plugins.
pub(crate) fn find(folder: &Path, named: bool) -> Result<Vec<PathBuf>> {
    let failure = |error| Error::file(folder, format!("cannot look for plugins here: {error}"));
    let prefix = format!("{DLL_PREFIX}{ENTRY}");
    let mut libraries = Vec::new();
    for entry in std::fs::read_dir(std::path::absolute(folder).map_err(failure)?).map_err(failure)? {
        let path = entry.map_err(failure)?.path();
        let is_library = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(DLL_EXTENSION));
        if is_library && (!named || paths::file_name(&path).starts_with(&prefix)) {
            libraries.push(path);
        }
    }
    libraries.sort();
    Ok(libraries)
}

/// Has `program` open and start a library first. One that is being written can pass every check of ours and still crash.
pub(crate) fn try_in_child(program: &Path, library: &Path) -> Result<(), String> {
    entry_symbol(library)?;
    let mut command = Command::new(program);
    command.args(["plugin", "probe"]).arg(library).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // The program itself may be in the middle of a rebuild.
    let Ok(mut child) = command.spawn() else { return Ok(()) };
    let (began, failure) = (Instant::now(), |error| format!("it could not be tried out: {error}"));
    while began.elapsed() < PROBE_PATIENCE {
        match child.try_wait().map_err(failure)? {
            // An ordinary failure is one that starting it here will give again, with its message.
            Some(status) if !matches!(status.code(), Some(0 | 1)) => {
                return Err(format!("it crashes when it is opened and started ({status})"));
            }
            Some(_) => return Ok(()),
            None => std::thread::sleep(Duration::from_millis(1)),
        }
    }
    child.kill().and_then(|()| child.wait()).map_err(failure)?;
    Err(format!("it was still opening after {} seconds", PROBE_PATIENCE.as_secs()))
}

/// Opens a library and checks its descriptor, without starting its plugin.
pub fn check_library(library: &Path) -> Result {
    open(library).map(drop).map_err(|cause| Error::file(library, cause))
}
