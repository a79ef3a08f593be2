//! Rolling copies of what each save replaced.
//!
//! Each scene has a folder such as `cellar.mq.json-5d0c9a41e7b2f368`, of files such as
//! `2026-03-01T09-30-00.000Z cellar.mq.json`.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use xxhash_rust::xxh3::xxh3_64;

use crate::fingerprint::{BUFFER_BYTES, is_missing};
use crate::scratch::{self, Access, Scratch};
use crate::target;

/// As much of a scene's name as fits in a file name beside a time or a hash.
const NAME_BYTES: usize = 200;

/// Where backups go, and how many each scene keeps.
#[derive(Clone, Debug)]
pub struct Backups {
    folder: PathBuf,
    keep: usize,
}

/// One earlier state of a scene's file.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Backup {
    /// A copy of the file, with the same ending.
    pub path: PathBuf,
    /// When a save replaced it.
    pub time: SystemTime,
}

impl Backups {
    /// Keeps the last `keep` states of each scene under `folder`, which is made when first needed. Zero makes none.
    pub fn new(folder: PathBuf, keep: usize) -> Self {
        Self { folder, keep }
    }

    /// The folder of one scene's backups, however its path is spelled.
    pub fn folder_of(&self, scene: &Path) -> PathBuf {
        let real = target::follow_links(scene).unwrap_or_else(|_| scene.to_owned());
        // The scene may have been deleted, which is when its backups matter most.
        let canonical = real.ancestors().find_map(|ancestor| {
            let rest = real.strip_prefix(ancestor).ok()?;
            Some(dunce::canonicalize(ancestor).ok()?.components().chain(rest.components()).collect::<PathBuf>())
        });
        let path = canonical.unwrap_or(real);
        self.folder.join(format!("{}-{:016x}", short_name(&path), xxh3_64(path.as_os_str().as_encoded_bytes())))
    }

    /// A scene's backups, newest first.
    pub fn list(&self, scene: &Path) -> io::Result<Vec<Backup>> {
        let entries = match fs::read_dir(self.folder_of(scene)) {
            Err(error) if is_missing(&error) => return Ok(Vec::new()),
            entries => entries?,
        };
        let mut backups = Vec::new();
        for entry in entries {
            let path = entry?.path();
            backups.extend(time_in_name(&path).map(|time| Backup { path, time }));
        }
        backups.sort_by(|a, b| (b.time, &b.path).cmp(&(a.time, &a.path)));
        Ok(backups)
    }

    /// Whether a file that is about to be replaced can itself become the backup, which spares copying it. One with
    /// another name could still be changed through that.
    #[cfg(unix)]
    pub(crate) fn can_take(&self, old: &fs::Metadata) -> bool {
        use std::os::unix::fs::MetadataExt;

        let home = self.folder.ancestors().find_map(|folder| folder.metadata().ok());
        old.nlink() == 1 && home.is_some_and(|home| (home.dev(), home.uid()) == (old.dev(), old.uid()))
    }

    #[cfg(not(unix))]
    pub(crate) fn can_take(&self, _: &fs::Metadata) -> bool {
        false
    }

    /// Keeps `scene` as it is now. Gives the new backup, unless it would be a repeat.
    pub(crate) fn add(&self, scene: &Path, keeping: Keeping) -> io::Result<Option<PathBuf>> {
        if self.keep == 0 {
            return Ok(None);
        }
        let (folder, earlier) = (self.folder_of(scene), self.list(scene)?);
        let mut source = File::open(scene)?;
        if let Some(newest) = earlier.first()
            && fs::metadata(&newest.path)?.len() == source.metadata()?.len()
            && starts_with(&newest.path, scene)?
        {
            return Ok(None);
        }
        scratch::private_folder(&folder)?;
        scratch::sweep(&folder, ".");
        // The names give the order, so they must rise even if the clock does not.
        let after_newest =
            earlier.first().map_or(SystemTime::UNIX_EPOCH, |newest| newest.time + Duration::from_millis(1));
        let time = humantime::format_rfc3339_millis(SystemTime::now().max(after_newest)).to_string();
        let backup = folder.join(format!("{} {}", time.replace(':', "-"), short_name(scene)));
        // Not every file system has hard links.
        if keeping == Keeping::Copy || fs::hard_link(scene, &backup).is_err() {
            let mut copy = Scratch::create(&folder, ".", Access::Private)?;
            io::copy(&mut source, &mut copy.file)?;
            copy.rename(&backup)?;
        }
        Ok(Some(backup))
    }

    /// Deletes a scene's oldest backups.
    pub(crate) fn prune(&self, scene: &Path) -> io::Result<()> {
        self.list(scene)?.iter().skip(self.keep).try_for_each(|backup| scratch::remove(&backup.path))
    }
}

/// How a file becomes a backup.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keeping {
    Copy,
    /// A hard link, which would change with the file, and so must be removed unless the file is replaced at once.
    Link,
}

/// Whether one file begins with all of another. It stops at the first difference.
fn starts_with(whole: &Path, start: &Path) -> io::Result<bool> {
    let (mut whole, mut start) = (File::open(whole)?, File::open(start)?);
    let (mut found, mut wanted) = (vec![0; BUFFER_BYTES], vec![0; BUFFER_BYTES]);
    loop {
        let count = start.read(&mut wanted)?;
        match whole.read_exact(&mut found[..count]) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(false),
            read => read?,
        }
        if count == 0 || found[..count] != wanted[..count] {
            return Ok(count == 0);
        }
    }
}

/// The end of a file's name, since that says what format it is in.
fn short_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name[name.ceil_char_boundary(name.len().saturating_sub(NAME_BYTES))..].to_owned()
}

fn time_in_name(path: &Path) -> Option<SystemTime> {
    let (stamp, _) = path.file_name()?.to_str()?.split_once(' ')?;
    let (day, time) = stamp.split_once('T')?;
    humantime::parse_rfc3339(&format!("{day}T{}", time.replace('-', ":"))).ok()
}
