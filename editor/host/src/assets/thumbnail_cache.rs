//! Thumbnails on disk, kept for as long as the files that they were made from stay the same.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::watch::Stamp;

type Sources = Vec<(PathBuf, Stamp)>;

/// A folder of pictures, each in a file of its own after one line of JSON that lists its sources and their stamps.
/// Several editors may share it.
pub struct ThumbnailCache {
    folder: PathBuf,
    limit: u64,
    /// How many more bytes may be put before the folder is measured again.
    room: u64,
}

impl ThumbnailCache {
    /// One that holds at most `limit` bytes, and beyond that forgets the pictures that were used longest ago.
    pub fn new(folder: PathBuf, limit: u64) -> Self {
        Self { folder, limit, room: 0 }
    }

    /// The picture under a key and its sources, unless any of those has changed. A damaged one is as good as none.
    pub fn get(&self, key: &str) -> Option<(Vec<u8>, Sources)> {
        let path = self.path(key);
        let mut bytes = std::fs::read(&path).ok()?;
        let picture = bytes.split_off(bytes.iter().position(|&byte| byte == b'\n')? + 1);
        let listed: Vec<(PathBuf, String)> = serde_json::from_slice(&bytes).ok()?;
        let unchanged = |(path, then): (PathBuf, String)| {
            Some(Stamp::of(&path)).filter(|now| now.to_string() == then).map(|now| (path, now))
        };
        let sources = listed.into_iter().map(unchanged).collect::<Option<_>>()?;
        // If this fails, the picture is only forgotten sooner.
        File::options().append(true).open(&path).and_then(|file| file.set_modified(SystemTime::now())).ok();
        Some((picture, sources))
    }

    /// Keeps a picture in place of any under the same key.
    pub fn put(&mut self, key: &str, picture: &[u8], sources: &[(PathBuf, Stamp)]) -> io::Result<()> {
        let listed: Vec<_> = sources.iter().map(|(path, stamp)| (path.to_string_lossy(), stamp.to_string())).collect();
        let bytes = [&serde_json::to_vec(&listed)?, &b"\n"[..], picture].concat();
        std::fs::create_dir_all(&self.folder)?;
        if self.room < bytes.len() as u64 {
            self.room = self.limit - trim(&self.folder, self.limit / 4 * 3)?;
        }
        self.room = self.room.saturating_sub(bytes.len() as u64);
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        file.write_all(&bytes)?;
        Ok(file.persist(self.path(key)).map(drop)?)
    }

    fn path(&self, key: &str) -> PathBuf {
        self.folder.join(format!("{:032x}", xxhash_rust::xxh3::xxh3_128(key.as_bytes())))
    }
}

/// Deletes the oldest files until at most `bytes` are left, and gives how many are.
fn trim(folder: &Path, bytes: u64) -> io::Result<u64> {
    let measure = |entry: std::fs::DirEntry| {
        let file = entry.metadata().ok().filter(|file| file.is_file())?;
        Some((file.modified().ok()?, file.len(), entry.path()))
    };
    let mut files: Vec<_> = folder.read_dir()?.flatten().filter_map(measure).collect();
    files.sort();
    let mut total: u64 = files.iter().map(|(_, size, _)| size).sum();
    for (_, size, path) in files {
        if total <= bytes {
            break;
        }
        match std::fs::remove_file(path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => total -= size,
        }
    }
    Ok(total)
}
