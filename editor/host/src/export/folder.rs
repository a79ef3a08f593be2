//! An export's folder. New files wait in a hidden folder inside it, and take their places all together or not at all.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::ledger::{self, LEDGER, Ledger, Listing};
use crate::{Error, Result, paths};

const WAITING: &str = ".maquette-exporting";

/// What a file is to hold.
#[derive(Clone, Copy)]
pub(super) enum Contents<'a> {
    Bytes(&'a [u8]),
    CopyOf(&'a Path),
}

/// One change that has been made, and how to take it back.
struct Step {
    path: PathBuf,
    /// Where the file that was there is kept meanwhile.
    old: Option<PathBuf>,
}

/// Dropped before [`keep`](Self::keep), it puts everything back as it was.
pub(super) struct Folder {
    pub path: PathBuf,
    before: Ledger,
    /// What the targets that are being written hold now.
    listed: Ledger,
    /// The files that differ from what is there, by their places, and where each waits.
    waiting: BTreeMap<String, PathBuf>,
    steps: Vec<Step>,
    made_folders: Vec<PathBuf>,
    scratch_files: usize,
    /// Makes a second export to the same folder wait. Not every system can lock a folder.
    _turn: Option<File>,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self> {
        let mut folder = Self {
            path: path.into(),
            before: Ledger::new(),
            listed: Ledger::new(),
            waiting: BTreeMap::new(),
            steps: Vec::new(),
            made_folders: Vec::new(),
            scratch_files: 0,
            _turn: None,
        };
        let failure = |error| Error::file(path, format!("an export cannot be written here: {error}"));
        folder.make_folder(path).map_err(failure)?;
        folder._turn = File::open(path).ok().filter(|handle| handle.lock().is_ok());
        // An export that was killed leaves its own behind.
        fs::remove_dir_all(path.join(WAITING)).ok();
        fs::create_dir_all(path.join(WAITING)).map_err(failure)?;
        folder.before = ledger::read(path)?;
        Ok(folder)
    }

    /// Whether this export or an earlier one has written a file.
    pub fn has_written(&self, name: &str) -> bool {
        self.before.values().chain(self.listed.values()).any(|listing| listing.contains_key(name))
    }

    /// Whether an earlier export wrote this very file, on a disk where letter case does not matter.
    fn has_written_in_another_case(&self, name: &str) -> bool {
        let (lower, real) = (name.to_lowercase(), paths::real(&self.path.join(name)));
        let mut earlier = self.before.values().flat_map(Listing::keys);
        earlier.any(|old| old.to_lowercase() == lower && paths::real(&self.path.join(old)) == real)
    }

    /// Adds a file to a target.
    pub fn add(&mut self, target: &str, place: &Path, contents: Contents<'_>) -> Result {
        let (name, path) = (ledger::key(place), self.path.join(place));
        let hash = match contents {
            Contents::Bytes(bytes) => ledger::hash(bytes),
            Contents::CopyOf(source) => ledger::hash_of_file(source).map_err(|error| Error::file(source, error))?,
        };
        let is_unlisted = path.symlink_metadata().is_ok() && !self.has_written(&name);
        // Such a file is about to be removed as stale, so it is written again even if it is right.
        let is_respelled = is_unlisted && self.has_written_in_another_case(&name);
        match self.listed.values().find_map(|listing| listing.get(&name)) {
            Some(earlier) if *earlier == hash => {}
            Some(_) => return Err(Error::file(&path, "two different files would be exported under this name")),
            None if !is_respelled && ledger::hash_of_file(&path).is_ok_and(|there| there == hash) => {}
            None if is_unlisted && !is_respelled => {
                let cause = "no export wrote this, so it is not replaced. Move it, or give the target another `folder`";
                return Err(Error::file(&path, cause));
            }
            None => {
                let scratch = self.write_scratch(contents).map_err(|error| Error::file(&path, error))?;
                self.waiting.insert(name.clone(), scratch);
            }
        }
        self.listed.entry(target.into()).or_default().insert(name, hash);
        Ok(())
    }

    /// How many of a target's files have changed, and how many have not.
    pub fn counts(&self, target: &str) -> (usize, usize) {
        let names = || self.listed.get(target).into_iter().flat_map(Listing::keys);
        let written = names().filter(|name| self.waiting.contains_key(*name)).count();
        (written, names().count() - written)
    }

    /// Puts the new files in place and removes the stale ones. Gives the target of each that was removed. `sources`
    /// are the real paths of the files that the export was made from.
    pub fn commit(&mut self, sources: &BTreeSet<PathBuf>, warnings: &mut Vec<String>) -> Result<Vec<String>> {
        let is_source = |path: &Path| sources.contains(&paths::real(path));
        if let Some(path) = self.waiting.keys().map(|name| self.path.join(name)).find(|path| is_source(path)) {
            return Err(Error::file(&path, "the export is made from this file, so it cannot replace it"));
        }
        let (mut during, mut after) = (self.before.clone(), self.before.clone());
        for (target, listing) in &self.listed {
            during.entry(target.clone()).or_default().extend(listing.clone());
            after.insert(target.clone(), listing.clone());
        }
        // If the program is killed from here on, the next export still knows every file as its own.
        self.write_ledger(&during)?;
        let mut removed = Vec::new();
        for (target, listing) in self.before.clone() {
            for (name, hash) in listing.iter().filter(|(name, _)| after.values().all(|now| !now.contains_key(*name))) {
                let path = self.path.join(name);
                match ledger::hash_of_file(&path) {
                    Ok(found) if found == *hash && !is_source(&path) => {
                        self.replace(&path, None)?;
                        removed.push(target.clone());
                    }
                    Ok(_) => warnings.push(format!(
                        "{}: it is no longer exported, but it has been changed or is in use, so it is left there",
                        path.display()
                    )),
                    Err(_) => {}
                }
            }
        }
        for (name, scratch) in self.waiting.clone() {
            self.replace(&self.path.join(name), Some(&scratch))?;
        }
        self.write_ledger(&after).map(|()| removed)
    }

    /// Makes what has been committed final.
    pub fn keep(mut self) {
        self.made_folders.clear();
        for Step { path, .. } in std::mem::take(&mut self.steps).into_iter().filter(|step| !step.path.exists()) {
            // Only an empty folder can be removed, so this stops at the first that holds anything.
            let inside = path.ancestors().skip(1).take_while(|folder| *folder != self.path);
            inside.into_iter().try_for_each(fs::remove_dir).ok();
        }
    }

    fn write_ledger(&mut self, ledger: &Ledger) -> Result {
        let (path, bytes) = (self.path.join(LEDGER), ledger::to_bytes(ledger)?);
        if fs::read(&path).is_ok_and(|there| there == bytes) {
            return Ok(());
        }
        let scratch = self.write_scratch(Contents::Bytes(&bytes)).map_err(|error| Error::file(&path, error))?;
        self.replace(&path, Some(&scratch))
    }

    /// A game that is running never finds a file missing or half written.
    fn replace(&mut self, path: &Path, with: Option<&Path>) -> Result {
        let old = path.symlink_metadata().is_ok().then(|| self.scratch_path());
        let mut change = || {
            if let Some(old) = &old {
                fs::hard_link(path, old).or_else(|_| fs::copy(path, old).map(drop))?;
            }
            let Some(new) = with else { return fs::remove_file(path) };
            self.make_folder(path.parent().unwrap_or(path))?;
            fs::rename(new, path)
        };
        change().map_err(|error| Error::file(path, format!("it cannot be replaced: {error}")))?;
        self.steps.push(Step { path: path.into(), old });
        Ok(())
    }

    fn make_folder(&mut self, folder: &Path) -> io::Result<()> {
        let missing: Vec<&Path> = folder.ancestors().take_while(|folder| !folder.exists()).collect();
        self.made_folders.extend(missing.into_iter().rev().map(PathBuf::from));
        fs::create_dir_all(folder)
    }

    fn scratch_path(&mut self) -> PathBuf {
        self.scratch_files += 1;
        self.path.join(WAITING).join(self.scratch_files.to_string())
    }

    fn write_scratch(&mut self, contents: Contents<'_>) -> io::Result<PathBuf> {
        let path = self.scratch_path();
        match contents {
            Contents::Bytes(bytes) => fs::write(&path, bytes)?,
            // Not `fs::copy`, which would pass on that a source is read-only, as version control often makes it.
            Contents::CopyOf(source) => drop(io::copy(&mut File::open(source)?, &mut File::create(&path)?)?),
        }
        Ok(path)
    }
}

impl Drop for Folder {
    /// The failure that led here is the one that is reported. The next export mends whatever cannot be put back.
    fn drop(&mut self) {
        for Step { path, old } in self.steps.drain(..).rev() {
            old.map_or_else(|| fs::remove_file(&path), |old| fs::rename(old, &path)).ok();
        }
        fs::remove_dir_all(self.path.join(WAITING)).ok();
        self.made_folders.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}
