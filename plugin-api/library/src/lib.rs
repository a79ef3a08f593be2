//! Opens a plugin's library, for the editor and for games alike.

#![allow(unsafe_code)]

use std::path::Path;

use maquette_abi::{MQ_ABI_VERSION, MqContext, MqPlugin, MqStatus};
use maquette_marshal::{FromAbi, sized, text};
use maquette_model::Text;
use object::Object;

/// How the name of a plugin's entry point starts, and the names of the libraries beside the editor.
pub const ENTRY: &str = "maquette_plugin";

/// A plugin's descriptor, copied.
#[derive(Clone)]
#[expect(missing_docs, reason = "the fields are those of `MqPlugin`")]
pub struct Descriptor {
    pub id: String,
    pub version: String,
    pub dependencies: Vec<Text>,
    pub start: unsafe extern "C" fn(*mut MqContext) -> MqStatus,
}

/// Loads a library for good. Unloading one can leave stale code behind, or crash.
pub fn open(path: &Path) -> Result<Descriptor, String> {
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
pub fn entry_symbol(path: &Path) -> Result<String, String> {
    let file = object::ReadCache::new(std::fs::File::open(path).map_err(|error| error.to_string())?);
    let exports = object::File::parse(&file).and_then(|library| library.exports());
    let exports = exports.map_err(|error| format!("it is not a library, or not a whole one ({error})"))?;
    let names = exports.iter().filter_map(|export| std::str::from_utf8(export.name()).ok());
    // Mach-O puts an underscore before each name.
    let entry = names.map(|name| name.strip_prefix('_').unwrap_or(name)).find(|name| name.starts_with(ENTRY));
    entry.map(String::from).ok_or_else(|| format!("it is not a Maquette plugin: it exports no `{ENTRY}` function"))
}

/// Checks and copies what a plugin's entry point returns.
///
/// # Safety
///
/// Unless it is null, `descriptor` must be valid.
pub unsafe fn describe(descriptor: *const MqPlugin) -> Result<Descriptor, String> {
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
