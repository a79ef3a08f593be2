//! Finding out which plugin crashed the editor, so that the next start can leave it out.

#![allow(unsafe_code)]

use std::cell::Cell;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use crash_handler::{CrashEventResult, CrashHandler, make_crash_event};
use maquette_model::Id;

use crate::watch::Stamp;
use crate::{Error, Result, Source};

thread_local! {
    /// The note of the plugin that this thread is inside, counting the calls that it makes back to the host.
    static SUSPECT: Cell<*const Note> = const { Cell::new(std::ptr::null()) };
}

/// The file to write if a plugin crashes. It is made beforehand, since a crashed process must not allocate.
pub(crate) struct Note {
    file: PathBuf,
    /// The library's stamp, and on the next line the plugin's id.
    text: String,
}

impl Note {
    pub(crate) fn new(folder: &Path, source: &Source, stamp: Stamp, id: &str) -> Self {
        let name = format!("{:016x}", Id::derived(source.to_string().as_bytes(), 0).run());
        Self { file: folder.join(name), text: format!("{stamp}\n{id}") }
    }

    /// The plugin's id, if this very build of the library has crashed.
    pub(crate) fn crashed(&self) -> Option<String> {
        let text = std::fs::read_to_string(&self.file).ok()?;
        let (stamp, id) = text.split_once('\n')?;
        (Some(stamp) == self.text.lines().next()).then(|| id.into())
    }

    pub(crate) fn forgive(&self) -> Result {
        match std::fs::remove_file(&self.file) {
            Err(error) if error.kind() != std::io::ErrorKind::NotFound => Err(Error::file(&self.file, error)),
            _ => Ok(()),
        }
    }

    /// Runs `body`, and blames this plugin for a crash inside it.
    #[inline]
    pub(crate) fn blame<T>(&self, body: impl FnOnce() -> T) -> T {
        struct Restore(*const Note);
        impl Drop for Restore {
            fn drop(&mut self) {
                SUSPECT.set(self.0);
            }
        }
        let _restore = Restore(SUSPECT.replace(self));
        body()
    }
}

static TAKING_NOTES: AtomicBool = AtomicBool::new(false);

/// From now on a native crash inside a plugin leaves its note in `folder`. The process still dies.
pub(crate) fn take_notes(folder: &Path) -> Result {
    std::fs::create_dir_all(folder).map_err(|error| Error::file(folder, error))?;
    TAKING_NOTES.store(true, Ordering::Relaxed);
    name_crashing_plugins()
}

/// From now on a native crash inside a plugin names it on stderr. The process still dies.
pub fn name_crashing_plugins() -> Result {
    static ATTACHED: OnceLock<Result<(), String>> = OnceLock::new();
    let attached = ATTACHED.get_or_init(|| {
        // SAFETY: the note outlives the call that `blame` wraps, and writing a file by a short path does not allocate.
        let on_crash = unsafe {
            make_crash_event(|_| {
                // There is nobody left to tell of a failure.
                if let Some(Note { file, text }) = SUSPECT.get().as_ref() {
                    TAKING_NOTES.load(Ordering::Relaxed).then(|| std::fs::write(file, text));
                    writeln!(
                        std::io::stderr(),
                        "error: the plugin {} crashed",
                        text.lines().last().unwrap_or_default()
                    )
                    .ok();
                }
                CrashEventResult::Handled(false)
            })
        };
        CrashHandler::attach(on_crash).map(std::mem::forget).map_err(|error| error.to_string())
    });
    attached.clone().map_err(|cause| Error::refused(format!("a plugin that crashes will not be named: {cause}")))
}
