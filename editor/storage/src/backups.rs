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

    /// Copies `scene` as it is now, and deletes the oldest copies.
    pub(crate) fn add(&self, scene: &Path) -> io::Result<()> {
        if self.keep == 0 {
            return Ok(());
        }
        let (folder, earlier) = (self.folder_of(scene), self.list(scene)?);
        let mut source = File::open(scene)?;
        let metadata = source.metadata()?;
        if let Some(newest) = earlier.first()
            && fs::metadata(&newest.path)?.len() == metadata.len()
            && starts_with(&newest.path, scene)?
        {
            return Ok(());
        }
        fs::create_dir_all(&folder)?;
        scratch::sweep(&folder, ".");
        // A hard link would be quicker, but would change with the file. Linux copies this in the kernel, and shares
        // the blocks where the file system can.
        let mut copy = Scratch::create(&folder, ".", Access::Private)?;
        io::copy(&mut source, &mut copy.file)?;
        // The names give the order, so they must rise even if the clock does not.
        let after_newest =
            earlier.first().map_or(SystemTime::UNIX_EPOCH, |newest| newest.time + Duration::from_millis(1));
        let time = humantime::format_rfc3339_millis(SystemTime::now().max(after_newest)).to_string();
        copy.rename(&folder.join(format!("{} {}", time.replace(':', "-"), short_name(scene))))?;
        earlier.iter().skip(self.keep - 1).try_for_each(|backup| scratch::remove(&backup.path))
    }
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
