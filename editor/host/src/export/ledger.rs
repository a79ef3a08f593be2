//! The list, kept in an export's folder, of the files that exports have written there.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use maquette_storage::Fingerprint;
use serde::Deserialize;

use super::places;
use crate::{Error, Result};

/// The file's name. A folder that has one is no part of any project.
pub(crate) const LEDGER: &str = ".maquette-export";
const VERSION: u32 = 1;

/// The hash of each file, by its place in the folder, with `/`.
pub(super) type Listing = BTreeMap<String, String>;

/// By the name of the target.
pub(super) type Ledger = BTreeMap<String, Listing>;

#[derive(Deserialize)]
struct Heading {
    version: u64,
}

#[derive(Deserialize)]
struct Body {
    targets: Ledger,
}

pub(super) fn key(place: &Path) -> String {
    place.iter().map(|step| step.to_string_lossy()).collect::<Vec<_>>().join("/")
}

pub(super) fn hash(bytes: &[u8]) -> String {
    spelled(Fingerprint::of(bytes))
}

pub(super) fn hash_of_file(path: &Path) -> io::Result<String> {
    Ok(spelled(Fingerprint::of_file(path)?.ok_or(io::ErrorKind::NotFound)?))
}

fn spelled(fingerprint: Fingerprint) -> String {
    format!("{:032x}", fingerprint.hash())
}

/// Empty if there has been no export.
pub(super) fn read(folder: &Path) -> Result<Ledger> {
    let path: PathBuf = folder.join(LEDGER);
    let damaged = |cause: &dyn std::fmt::Display| {
        Error::file(&path, format!("{cause}. Delete it and the exported files beside it, and export again"))
    };
    let bytes = match std::fs::read(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Ledger::new()),
        read => read.map_err(|error| Error::file(&path, error))?,
    };
    let text = maquette_codec::text::decode(&bytes).map_err(|error| damaged(&error))?;
    let Heading { version } = serde_json::from_str(&text).map_err(|error| damaged(&error))?;
    maquette_codec::version::check(version, VERSION).map_err(|cause| Error::file(&path, cause))?;
    let Body { targets: ledger } = serde_json::from_str(&text).map_err(|error| damaged(&error))?;
    match ledger.values().flat_map(Listing::keys).find(|name| !places::stays_inside(name.as_ref())) {
        Some(name) => Err(damaged(&format!("it lists {name:?}, which is outside its folder"))),
        None => Ok(ledger),
    }
}

pub(super) fn to_bytes(ledger: &Ledger) -> Result<Vec<u8>> {
    let file = serde_json::json!({ "version": VERSION, "targets": ledger });
    Ok((serde_json::to_string_pretty(&file).map_err(Error::refused)? + "\n").into_bytes())
}
