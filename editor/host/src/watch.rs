//! Noticing that libraries, project files or assets have changed on disk.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant, SystemTime};

use foldhash::HashSet;
use notify::Watcher as _;

use crate::{Console, Error, Host, Level, Result};

/// How long a folder must be still before it is looked at, so that a file is seldom caught half written.
const QUIET: Duration = Duration::from_millis(80);
/// A folder that is never still, as during a build, is looked at this often.
const PATIENCE: Duration = Duration::from_millis(400);

/// A file's size and time, or nothing if it is missing.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Stamp(Option<(u64, SystemTime)>);

impl Stamp {
    /// As the file is now.
    pub fn of(path: &Path) -> Self {
        Self(std::fs::metadata(path).and_then(|file| Ok((file.len(), file.modified()?))).ok())
    }

    /// Whether it is old enough that any further write will change it, even where times are kept in whole seconds.
    pub(crate) fn is_settled(self) -> bool {
        self.0.is_some_and(|(_, time)| time.elapsed().is_ok_and(|age| age > Duration::from_secs(2)))
    }

    pub(crate) fn is_missing(self) -> bool {
        self.0.is_none()
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, time) = self.0.unwrap_or((0, SystemTime::UNIX_EPOCH));
        write!(f, "{size} {}", time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_nanos())
    }
}

/// Says only that something has happened. Whoever cares compares stamps.
pub(crate) struct Watcher {
    inner: notify::RecommendedWatcher,
    folders: HashSet<PathBuf>,
    stirred: Arc<AtomicBool>,
    /// Once the system has no more watches to give, every folder fails.
    has_warned: bool,
}

impl Watcher {
    pub(crate) fn new(console: Console) -> Result<Self> {
        let ((sender, events), stirred) = (mpsc::channel(), Arc::<AtomicBool>::default());
        let hear = move |event: notify::Result<notify::Event>| {
            if !event.is_ok_and(|event| event.kind.is_access()) {
                // The receiver ends only after this sender has gone.
                sender.send(()).ok();
            }
        };
        let inner = notify::recommended_watcher(hear)
            .map_err(|error| Error::refused(format!("plugins and assets will not reload by themselves: {error}")))?;
        let flag = stirred.clone();
        std::thread::spawn(move || {
            while events.recv().is_ok() {
                let first = Instant::now();
                while first.elapsed() < PATIENCE && events.recv_timeout(QUIET).is_ok() {}
                flag.store(true, Ordering::Relaxed);
                console.wake();
            }
        });
        Ok(Self { inner, folders: HashSet::default(), stirred, has_warned: false })
    }
}

impl Host {
    /// Watches a folder, or the nearest one above it that exists. Nothing, unless the host reloads live.
    pub(crate) fn watch_folder(&self, folder: &Path) {
        let mut watcher = self.watcher.borrow_mut();
        let Some((watcher, folder)) = watcher.as_mut().zip(folder.ancestors().find(|folder| folder.is_dir())) else {
            return;
        };
        if watcher.folders.insert(folder.into())
            && let Err(error) = watcher.inner.watch(folder, notify::RecursiveMode::NonRecursive)
            && !std::mem::replace(&mut watcher.has_warned, true)
        {
            self.console.write(
                Level::Warning,
                format!("{}: changes here, and perhaps elsewhere, will not be noticed: {error}", folder.display()),
            );
        }
    }

    /// Lets go of a folder and those inside it, until the next tick. Windows moves no folder that holds a watched one.
    pub(crate) fn unwatch_folder(&self, folder: &Path) {
        self.for_each_scene(|_, files| files.unwatch_inside(folder));
        let mut watcher = self.watcher.borrow_mut();
        let Some(Watcher { inner, folders, stirred, .. }) = watcher.as_mut() else { return };
        // A watch that cannot be ended shows as a move that fails.
        for watched in inner.watched_paths().into_iter().flatten().filter(|one| one.path.starts_with(folder)) {
            inner.unwatch(&watched.path).ok();
        }
        folders.retain(|watched| !watched.starts_with(folder));
        stirred.store(true, Ordering::Relaxed);
        self.console.wake();
    }

    /// Reloads the plugins and assets that have changed on disk.
    pub(crate) fn follow_disk(&self) {
        {
            let mut watcher = self.watcher.borrow_mut();
            let Some(watcher) = watcher.as_mut().filter(|one| one.stirred.swap(false, Ordering::Relaxed)) else {
                return;
            };
            // A folder that was deleted and made again, as by a clean build, has to be watched again.
            watcher.folders.clear();
        }
        // A folder may be missing for a moment, during a clean build.
        self.add_libraries(self.trusted_libraries().unwrap_or_default(), false, true);
        self.review_project();
        self.review_plugins();
        self.review_assets();
        self.review_prefabs();
    }
}
