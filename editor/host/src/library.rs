//! Finding and opening plugin libraries.

#![allow(unsafe_code)]

use std::env::consts::{DLL_EXTENSION, DLL_PREFIX};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use maquette_abi::{MQ_ABI_VERSION, MqContext, MqPlugin, MqStatus};
use maquette_marshal::{FromAbi, sized, text};
use maquette_model::Text;
use object::Object;

use crate::{Error, Result, paths};

/// How the name of a plugin's entry point starts, and the names of the libraries beside the program.
const ENTRY: &str = "maquette_plugin";
/// A library that takes longer than this to open is taken to have hung.
const PROBE_PATIENCE: Duration = Duration::from_secs(20);

/// A plugin's descriptor, copied.
#[derive(Clone)]
pub(crate) struct Descriptor {
    pub id: String,
    pub version: String,
    pub dependencies: Vec<Text>,
    pub start: unsafe extern "C" fn(*mut MqContext) -> MqStatus,
}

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

/// Loads a library for good. Unloading one can leave stale code behind, or crash.
pub(crate) fn open(path: &Path) -> Result<Descriptor, String> {
    let symbol = entry_symbol(path)?;
    // SAFETY: running a trusted folder's native code is what plugins are for, and the ABI fixes the entry's type.
    unsafe {
        // Bound lazily, a symbol that is missing would end the process at its first use.
        #[cfg(unix)]
        let library = {
            use libloading::os::unix::{Library, RTLD_LOCAL, RTLD_NOW};
            Library::open(Some(path), RTLD_NOW | RTLD_LOCAL).map(libloading::Library::from)
        };
        #[cfg(not(unix))]
        let library = libloading::Library::new(path);
        let library = library.map_err(|error| with_cause(&error))?;
        let library = std::mem::ManuallyDrop::new(library);
        let entry = library.get::<unsafe extern "C" fn() -> *const MqPlugin>(symbol.as_str());
        describe(entry.map_err(|error| with_cause(&error))?())
    }
}

fn with_cause(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), |cause| format!("{error}: {cause}"))
}

/// Reads the library's exports without running it. That also catches one that is cut short, which would crash the
/// system's loader.
fn entry_symbol(path: &Path) -> Result<String, String> {
    let file = object::ReadCache::new(std::fs::File::open(path).map_err(|error| error.to_string())?);
    let exports = object::File::parse(&file).and_then(|library| library.exports());
    let exports = exports.map_err(|error| format!("it is not a library, or not a whole one ({error})"))?;
    let names = exports.iter().filter_map(|export| std::str::from_utf8(export.name()).ok());
    // Mach-O puts an underscore before each name.
    let entry = names.map(|name| name.strip_prefix('_').unwrap_or(name)).find(|name| name.starts_with(ENTRY));
    entry.map(String::from).ok_or_else(|| format!("it is not a Maquette plugin: it exports no `{ENTRY}` function"))
}

unsafe fn describe(descriptor: *const MqPlugin) -> Result<Descriptor, String> {
    // SAFETY: the ABI promises the descriptor.
    unsafe {
        let abi = sized(descriptor).map_err(|misuse| misuse.to_string())?;
        if abi.abi_version != MQ_ABI_VERSION {
            let version = abi.abi_version;
            return Err(format!("it was built for ABI version {version}, and this editor has {MQ_ABI_VERSION}"));
        }
        let copy = || Ok((text(abi.id)?, text(abi.version)?, Vec::from_abi(&abi.dependencies)?));
        let (id, version, dependencies) = copy().map_err(|misuse: maquette_marshal::Misuse| misuse.to_string())?;
        match abi.start {
            Some(start) if !id.is_empty() => {
                Ok(Descriptor { id: id.into(), version: version.into(), dependencies, start })
            }
            _ => Err("its descriptor has no id or no `start`".into()),
        }
    }
}
