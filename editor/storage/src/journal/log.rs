//! A journal's file and the bytes that wait for it.
//!
//! The file is always a prefix of the bytes queued, so a failed write leaves a torn tail at worst, and never a gap.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::SCRATCH_PREFIX;
use super::syncer::Syncer;
use crate::scratch::{self, Access, Scratch};
use crate::target::folder_of;

pub(super) struct Log {
    path: PathBuf,
    file: Option<Arc<File>>,
    syncer: Option<Syncer>,
    written: u64,
    /// What follows the bytes written.
    pub queue: Vec<u8>,
}

impl Log {
    /// A log that touches the disk at its first [`write`](Self::write).
    pub(super) fn new(path: PathBuf, queue: Vec<u8>) -> Self {
        Self { path, file: None, syncer: None, written: 0, queue }
    }

    pub(super) fn is_on_disk(&self) -> bool {
        self.file.is_some()
    }

    pub(super) fn bytes(&self) -> u64 {
        self.written + self.queue.len() as u64
    }

    /// Hands the queue to the system. What it does not take stays queued.
    pub(super) fn write(&mut self) -> io::Result<()> {
        match self.file.clone() {
            Some(file) => {
                (&*file).seek(SeekFrom::Start(self.written))?;
                self.drain_into(&*file)?;
            }
            None => {
                self.file = Some(Arc::new(create(&self.path, &self.queue)?));
                self.written = self.queue.len() as u64;
            }
        }
        self.queue = Vec::new();
        Ok(())
    }

    /// Has what is written synced in the background.
    pub(super) fn sync_soon(&mut self) -> io::Result<()> {
        if let (None, Some(file)) = (&self.syncer, &self.file) {
            self.syncer = Some(Syncer::start(file.clone(), folder_of(&self.path).to_owned())?);
        }
        self.syncer.as_ref().map_or(Ok(()), Syncer::request)
    }

    /// Deletes the file while it is still locked, so that no other editor sees it as an orphan.
    pub(super) fn delete(&mut self) -> io::Result<()> {
        self.syncer = None;
        self.file.take().map_or(Ok(()), |_locked| scratch::remove(&self.path))
    }

    /// Leaves the file, synced, for another editor to find.
    pub(super) fn release(&mut self) -> io::Result<()> {
        if let Some(syncer) = self.syncer.take() {
            syncer.finish();
        }
        // Closing would not be enough while a child process that is being started shares the handle.
        self.file.take().map_or(Ok(()), |file| file.unlock())
    }

    fn drain_into(&mut self, mut out: impl Write) -> io::Result<()> {
        while !self.queue.is_empty() {
            match out.write(&self.queue) {
                Ok(0) => return Err(ErrorKind::WriteZero.into()),
                Ok(count) => {
                    self.written += count as u64;
                    self.queue.drain(..count);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

fn create(path: &Path, bytes: &[u8]) -> io::Result<File> {
    fs::create_dir_all(folder_of(path))?;
    let mut scratch = Scratch::create(folder_of(path), SCRATCH_PREFIX, Access::Private)?;
    scratch.write_all(bytes)?;
    scratch.rename(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A disk with this many bytes free.
    struct Disk<'a>(&'a File, usize);

    impl Write for Disk<'_> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            let count = bytes.len().min(self.1);
            self.1 -= count;
            if count == 0 { Err(ErrorKind::StorageFull.into()) } else { self.0.write(&bytes[..count]) }
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    #[test]
    fn a_write_that_filled_the_disk_is_finished_before_the_next() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.journal");
        let mut log = Log::new(path.clone(), b"base ".to_vec());
        log.write().unwrap();
        log.queue.extend(b"first ");
        let file = log.file.clone().unwrap();
        assert_eq!(log.drain_into(Disk(&file, 2)).unwrap_err().kind(), ErrorKind::StorageFull);
        log.queue.extend(b"second");
        log.write().unwrap();
        log.release().unwrap();
        assert_eq!(fs::read(path).unwrap(), b"base first second");
        assert_eq!(log.bytes(), 17);
    }
}
