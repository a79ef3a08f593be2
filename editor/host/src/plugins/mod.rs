//! One plugin, and whether it is running. The modules inside find, start, reload and stop them.

pub(crate) mod copies;
pub(crate) mod crash;
pub(crate) mod library;
pub(crate) mod lifecycle;
pub(crate) mod packs;
pub(crate) mod registry;
pub(crate) mod source;
pub(crate) mod startup;

use std::io::Write;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, RwLock, RwLockReadGuard};

use crate::watch::Stamp;
use crate::{Console, Error, Folders, Level, Result, Source};
use copies::LibraryCopy;
use crash::Note;
use library::Descriptor;

/// Where what a plugin logs goes. Its failures always reach the console.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum LogChannel {
    /// To the console.
    #[default]
    Console,
    /// To [`Plugin::log_file`].
    File,
    /// Nowhere.
    Off,
}

impl LogChannel {
    /// Each channel, with its name in the settings.
    pub const ALL: [(Self, &str); 3] = [(Self::Console, "console"), (Self::File, "file"), (Self::Off, "off")];
}

/// A library as it was when it was opened.
#[derive(Clone)]
pub(crate) struct Library {
    pub source: Source,
    /// Whether it came with the project, and goes when another is opened.
    pub of_project: bool,
    pub stamp: Stamp,
    /// `None` if it was not opened, or is no plugin.
    pub descriptor: Option<Descriptor>,
    /// What was opened in its place, held for as long as it may run.
    pub _copy: Option<Arc<LibraryCopy>>,
}

/// What can change about a plugin while it is listed.
#[derive(Default)]
pub(crate) struct Status {
    /// The library's stamp when it was last looked at.
    pub seen: Stamp,
    /// Why its last reload or restart failed.
    pub failed_update: Option<String>,
    /// The designer does not want it running, so a rebuild does not start it.
    pub unwanted: bool,
    /// Its project is not trusted, so nothing may open it. Trust lists it afresh.
    pub untrusted: bool,
    /// It crashed an earlier run, and the window has yet to say so.
    pub untold_crash: bool,
    /// It will start once all that it depends on is running.
    pub waiting: bool,
    pub follows_project: bool,
    pub follows_files: Vec<(PathBuf, Stamp)>,
    pub log: LogChannel,
}

/// One start of a plugin that was found, whether or not it runs. A reload makes a new one.
pub struct Plugin {
    /// Such as `core.objects`. For a library that was not opened, its file name.
    pub id: String,
    /// As the plugin gives it.
    pub version: String,
    /// Its library, unless it is linked in.
    pub path: Option<PathBuf>,
    /// Where it logs when its channel is a file.
    pub log_file: PathBuf,
    pub(crate) library: Library,
    pub(crate) note: Note,
    console: Console,
    status: Mutex<Status>,
    stopped: OnceLock<String>,
    /// Whether calls that may be on other threads have ended for good. Each holds it for reading.
    closed_to_threads: RwLock<bool>,
}

impl Plugin {
    pub(crate) fn new(id: String, library: Library, folders: &Folders, console: Console) -> Self {
        let file_name: String =
            id.chars().map(|one| if one.is_alphanumeric() || one == '.' { one } else { '_' }).collect();
        Self {
            version: library.descriptor.as_ref().map(|descriptor| descriptor.version.clone()).unwrap_or_default(),
            path: library.source.path().map(PathBuf::from),
            log_file: folders.logs.join(format!("{file_name}.log")),
            note: Note::new(&folders.crashes, &library.source, library.stamp, &id),
            status: Mutex::new(Status { seen: library.stamp, ..Status::default() }),
            stopped: OnceLock::new(),
            closed_to_threads: RwLock::default(),
            id,
            library,
            console,
        }
    }

    /// Keeps the plugin from being told to stop for as long as the guard lasts.
    pub(crate) fn admit_thread(&self) -> Result<RwLockReadGuard<'_, bool>> {
        let closed = self.closed_to_threads.read().unwrap_or_else(PoisonError::into_inner);
        if *closed {
            self.require_running()?;
            return Err(Error::refused(format!("the plugin {} is stopping", self.id)));
        }
        Ok(closed)
    }

    /// Waits for the calls that other threads are making, and refuses any more.
    fn close_to_threads(&self) {
        *self.closed_to_threads.write().unwrap_or_else(PoisonError::into_inner) = true;
    }

    /// Where its code is.
    pub fn source(&self) -> &Source {
        &self.library.source
    }

    /// Why it is not running, if it is not.
    pub fn stopped(&self) -> Option<&str> {
        self.stopped.get().map(String::as_str)
    }

    /// Whether it was stopped because it panicked.
    pub fn has_panicked(&self) -> bool {
        self.stopped().is_some_and(|cause| cause.starts_with("it panicked"))
    }

    /// Whether it may be called.
    pub fn is_running(&self) -> bool {
        self.stopped.get().is_none()
    }

    /// Why its last reload failed, if it did and the plugin runs on as it was.
    pub fn failed_update(&self) -> Option<String> {
        self.status().failed_update.clone()
    }

    /// Whether it came with the project that is open.
    pub fn is_of_project(&self) -> bool {
        self.library.of_project
    }

    /// Whether it is stopped by the designer's choice, and not by a fault.
    pub fn is_unwanted(&self) -> bool {
        self.status().unwanted
    }

    /// Whether it is held back until its project is trusted.
    pub fn awaits_trust(&self) -> bool {
        self.status().untrusted
    }

    /// Where what it logs goes.
    pub fn log_channel(&self) -> LogChannel {
        self.status().log
    }

    pub(crate) fn status(&self) -> MutexGuard<'_, Status> {
        self.status.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn dependencies(&self) -> &[maquette_model::Text] {
        self.library.descriptor.as_ref().map_or(&[], |descriptor| &descriptor.dependencies)
    }

    /// From now on it is never called. The first cause is the one kept.
    pub(crate) fn stop(&self, cause: String) {
        self.stopped.get_or_init(|| cause);
    }

    pub(crate) fn require_running(&self) -> Result {
        self.stopped().map_or(Ok(()), |cause| Err(Error::Quarantined { plugin: self.id.clone(), cause: cause.into() }))
    }

    pub(crate) fn log(&self, level: Level, message: &str) {
        let to_file = || {
            self.log_file.parent().map(std::fs::create_dir_all).transpose()?;
            let mut file = std::fs::File::options().append(true).create(true).open(&self.log_file)?;
            file.write_all(format!("{level}: {message}\n").as_bytes())
        };
        match self.log_channel() {
            LogChannel::Console => self.console.write(level, format!("{}: {message}", self.id)),
            LogChannel::File => {
                self.console.report(to_file().map_err(|error| Error::file(&self.log_file, error)));
            }
            LogChannel::Off => {}
        }
    }
}
