//! The journal of a scene that is open.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use maquette_codec::binary;
use maquette_model::{Declaration, IdSource, Op, Snapshot, World};

use super::entry::{self, BASE, FROM, SAVE, STEP, put_entry};
use super::log::Log;
use super::step::Held;
use super::{EXTENSION, JournalError, Origin};

/// A position in one journal.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Mark {
    journal: u64,
    steps: u64,
}

/// Records a scene's edits as they are made. Dropped, it leaves its file only if that holds unsaved steps.
pub struct Journal {
    path: PathBuf,
    now: Mark,
    saved: Mark,
    /// The first use waits for the thread that writes the base.
    started: LazyLock<Started, Box<dyn FnOnce() -> Started + Send>>,
}

struct Started {
    log: Log,
    held: Held,
    /// Why the base could not be encoded, which no later attempt would change.
    refusal: Option<String>,
}

impl Journal {
    /// Starts a journal in `folder` for a scene that is now `saved`. The base is written in the background.
    pub fn start(folder: &Path, origin: Origin, saved: Snapshot) -> Self {
        let journal = IdSource::random().fresh().run();
        let path = folder.join(format!("{journal:016x}.{EXTENSION}"));
        let path = std::path::absolute(&path).unwrap_or(path);
        let file = path.clone();
        let begin = move || Started::new(file, &origin, &saved);
        let wait: Box<dyn FnOnce() -> Started + Send> =
            match std::thread::Builder::new().name("journal base".into()).spawn(begin.clone()) {
                Ok(thread) => Box::new(|| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))),
                Err(_) => Box::new(begin),
            };
        let now = Mark { journal, steps: 0 };
        Self { path, now, saved: now, started: LazyLock::new(wait) }
    }

    /// Records one committed step, which led to `world`. No operations make no step.
    ///
    /// Once this returns `Ok`, the step survives a kill of the process. After an error it is still part of the journal,
    /// and is written before the next.
    pub fn append(&mut self, ops: &[Op], world: &World) -> Result<(), JournalError> {
        if ops.is_empty() {
            return Ok(());
        }
        let Started { log, held, .. } = &mut *self.started;
        put_entry(&mut log.queue, STEP, |out| held.encode(ops, world, out));
        self.now.steps += 1;
        self.flush()
    }

    /// The position after the last step.
    pub fn mark(&self) -> Mark {
        self.now
    }

    /// Records that the scene as it was at `mark` is now in the file that `origin` describes.
    pub fn saved(&mut self, mark: Mark, origin: Origin) -> Result<(), JournalError> {
        if mark.journal != self.now.journal {
            return Err(JournalError::ForeignMark { path: self.path.clone() });
        }
        put_entry(&mut self.started.log.queue, SAVE, |out| {
            out.extend_from_slice(&mark.steps.to_le_bytes());
            origin.encode(out);
        });
        self.saved = mark;
        if self.started.log.is_on_disk() || self.has_unsaved_steps() { self.flush() } else { Ok(()) }
    }

    /// Writes whatever an earlier failure left unwritten.
    pub fn flush(&mut self) -> Result<(), JournalError> {
        let Started { log, refusal, .. } = &mut *self.started;
        let written = match refusal {
            Some(refusal) => {
                log.queue.clear();
                Err(io::Error::other(refusal.clone()))
            }
            None => log.write().and_then(|()| log.sync_soon()),
        };
        written.map_err(|cause| JournalError::Write { path: self.path.clone(), cause })
    }

    /// Whether any step follows the last saved mark.
    pub fn has_unsaved_steps(&self) -> bool {
        self.now != self.saved
    }

    /// The journal's size, its base included.
    pub fn bytes(&self) -> u64 {
        self.started.log.bytes()
    }

    /// Where the journal is, or will be once it has something to hold.
    pub fn file(&self) -> &Path {
        &self.path
    }

    /// Deletes the journal, with any unsaved steps.
    pub fn discard(mut self) -> Result<(), JournalError> {
        self.saved = self.now;
        self.started.log.delete().map_err(|cause| JournalError::Delete { path: self.path.clone(), cause })
    }
}

impl Drop for Journal {
    /// There is nobody to tell of a failure here. A file left by one is cleared or offered at the next start.
    fn drop(&mut self) {
        if self.has_unsaved_steps() {
            let _ = self.flush();
            let _ = self.started.log.release();
        } else {
            let _ = self.started.log.delete();
        }
    }
}

impl std::fmt::Debug for Journal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Journal").field("path", &self.path).field("steps", &self.now.steps).finish_non_exhaustive()
    }
}

impl Started {
    fn new(path: PathBuf, origin: &Origin, base: &Snapshot) -> Self {
        let (records, mut held) = (base.records(), Held::default());
        let declarations: Vec<Declaration> =
            base.declarations().into_iter().filter(|declaration| held.admit(declaration)).cloned().collect();
        let mut bytes = entry::header();
        // One large block goes back to the system afterwards, which the smaller ones of a growing list would not.
        bytes.reserve(records.len() * 160);
        put_entry(&mut bytes, FROM, |out| origin.encode(out));
        let encoded = put_entry(&mut bytes, BASE, |out| {
            let mut writer = binary::Writer::new(out, &declarations)?;
            for record in &records {
                held.note(record);
                writer.record(record)?;
            }
            writer.finish()
        });
        let (mut log, refusal) = (Log::new(path, bytes), encoded.err().map(|error| error.to_string()));
        if refusal.is_none() && !records.is_empty() {
            // After a failure the base stays queued, and the first append tries again and reports it.
            let _ = log.write().and_then(|()| log.sync_soon());
        }
        Self { log, held, refusal }
    }
}
