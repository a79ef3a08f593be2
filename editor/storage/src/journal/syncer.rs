//! Pushes a journal's writes to the disk on another thread, so that an edit never waits for it.

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

use crate::scratch;

pub(super) struct Syncer {
    wake: SyncSender<()>,
    failure: Arc<Mutex<Option<io::Error>>>,
    thread: JoinHandle<()>,
}

impl Syncer {
    /// Starts the thread for `file`, which is new in `folder`. It sleeps until there is a request.
    pub(super) fn start(file: Arc<File>, folder: PathBuf) -> io::Result<Self> {
        let (wake, requests) = sync_channel(1);
        let failure = Arc::new(Mutex::new(None));
        let report = failure.clone();
        let thread = std::thread::Builder::new().name("journal sync".into()).spawn(move || {
            let mut new_in = Some(folder);
            for () in requests {
                let sync_name = |()| new_in.take().map_or(Ok(()), |folder| scratch::sync_folder(&folder));
                if let Err(error) = scratch::sync(&file).and_then(sync_name) {
                    *report.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
                }
            }
        })?;
        Ok(Self { wake, failure, thread })
    }

    /// Asks for all that has been written to be synced. The error is that of an earlier request.
    pub(super) fn request(&self) -> io::Result<()> {
        // A full channel holds a request that has not begun, which covers this one too.
        let _ = self.wake.try_send(());
        self.failure.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)
    }

    /// Waits for the last request.
    pub(super) fn finish(self) {
        drop(self.wake);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    }
}
