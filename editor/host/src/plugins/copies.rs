//! The copies that plugins run from. One can be loaded beside an earlier one, and leaves the original free to be rebuilt.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use object::{BinaryFormat, Object, ObjectSegment};

use crate::paths;

/// A folder of this process's own.
pub(crate) struct Copies {
    folder: tempfile::TempDir,
    /// Held while the process lives, so that another can tell what has been left behind.
    _lock: File,
    count: usize,
}

/// One copy, which is deleted when no plugin runs from it any more. Until then a debugger can read it.
pub(crate) struct LibraryCopy(pub PathBuf);

impl Copies {
    pub(crate) fn new(parent: &Path) -> io::Result<Self> {
        std::fs::create_dir_all(parent)?;
        for entry in std::fs::read_dir(parent)?.flatten() {
            if File::open(entry.path().join("lock")).is_ok_and(|lock| lock.try_lock().is_ok()) {
                // Another start may be sweeping it too, and the next one will try again.
                std::fs::remove_dir_all(entry.path()).ok();
            }
        }
        let folder = tempfile::tempdir_in(parent)?;
        // Locked before it has its name, so that nobody ever finds it free.
        let lock = File::create(folder.path().join("new"))?;
        lock.lock()?;
        std::fs::rename(folder.path().join("new"), folder.path().join("lock"))?;
        Ok(Self { folder, _lock: lock, count: 0 })
    }

    pub(crate) fn add(&mut self, library: &Path) -> io::Result<LibraryCopy> {
        self.count += 1;
        let copy = LibraryCopy(self.folder.path().join(format!("{}-{}", self.count, paths::file_name(library))));
        // Not `fs::copy`, which would carry over a read-only flag.
        io::copy(&mut File::open(library)?, &mut File::create(&copy.0)?)?;
        #[cfg(unix)]
        self.link_neighbours(library)?;
        Ok(copy)
    }

    /// A plugin may load libraries from its own folder, through `$ORIGIN` or `@loader_path`. Its copy must find them too.
    #[cfg(unix)]
    fn link_neighbours(&self, library: &Path) -> io::Result<()> {
        let Some(Ok(entries)) = library.parent().map(std::fs::read_dir) else { return Ok(()) };
        for entry in entries.flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with("lib")
                && !name.starts_with("libmaquette")
                && name.contains(std::env::consts::DLL_SUFFIX)
            {
                let link = self.folder.path().join(name);
                if link.is_symlink() {
                    std::fs::remove_file(&link)?;
                }
                std::os::unix::fs::symlink(entry.path(), link)?;
            }
        }
        Ok(())
    }
}

impl LibraryCopy {
    /// A library is never closed, so even a deleted one holds its room on disk. Most of it is debug information, which
    /// comes after all that is mapped.
    fn trim(&self) -> Option<()> {
        let file = File::options().read(true).write(true).open(&self.0).ok()?;
        let cache = object::ReadCache::new(&file);
        let library = object::File::parse(&cache).ok().filter(|library| library.format() == BinaryFormat::Elf)?;
        let ends =
            library.segments().map(|segment| segment.file_range()).map(|(start, size)| start.saturating_add(size));
        file.set_len(ends.max()?.min(file.metadata().ok()?.len())).ok()
    }
}

impl Drop for LibraryCopy {
    fn drop(&mut self) {
        self.trim();
        // Windows keeps a loaded library. It goes with the folder, at the next start.
        std::fs::remove_file(&self.0).ok();
    }
}
