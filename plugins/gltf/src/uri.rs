//! Works out what a buffer's or image's URI stands for, without ever using the network.

use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use maquette_sdk::{Error, Result};
use percent_encoding::percent_decode_str;

pub(crate) enum Source {
    Data(Vec<u8>),
    /// It need not exist.
    File(PathBuf),
}

pub(crate) fn resolve(uri: &str, folder: &Path) -> Result<Source> {
    match uri.split_once(':') {
        Some((scheme, rest)) if scheme.eq_ignore_ascii_case("data") => decode(rest).map(Source::Data),
        Some((scheme, rest)) if scheme.eq_ignore_ascii_case("file") => {
            Ok(Source::File(locate(rest.strip_prefix("//").unwrap_or(rest), folder)))
        }
        Some((scheme, rest)) if scheme.len() > 1 && rest.starts_with("//") => Err(Error::new(format!(
            "{uri:?} is a URL, and nothing is downloaded; put the file beside the model and refer to it by name"
        ))),
        _ => Ok(Source::File(locate(uri, folder))),
    }
}

fn decode(rest: &str) -> Result<Vec<u8>> {
    let (kind, text) = rest.split_once(',').ok_or_else(|| Error::new("its data URI has no comma"))?;
    if !kind.ends_with("base64") {
        return Ok(percent_decode_str(text).collect());
    }
    let tidied = || percent_decode_str(text).filter(|byte| !byte.is_ascii_whitespace()).collect::<Vec<u8>>();
    let decoded = STANDARD_PAD_INDIFFERENT.decode(text).or_else(|_| STANDARD_PAD_INDIFFERENT.decode(tidied()));
    decoded.map_err(|error| Error::new(format!("its data URI is not valid base64: {error}")))
}

/// The first reading of `uri` that is a regular file, or else the one that the specification asks for.
fn locate(uri: &str, folder: &Path) -> PathBuf {
    let readings = [percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/"), uri.replace('\\', "/")];
    let beside = |name: &String| folder.join(name.rsplit('/').next().unwrap_or_default());
    // Windows would reach over the network for `//host/share`.
    let as_written = |name: &String| if name.starts_with("//") { beside(name) } else { folder.join(name) };
    let candidates: Vec<PathBuf> = readings.iter().map(as_written).chain(readings.iter().map(beside)).collect();
    let exact = candidates.iter().find(|path| path.is_file()).cloned();
    exact.or_else(|| candidates.iter().find_map(|path| in_any_case(path))).unwrap_or_else(|| as_written(&readings[0]))
}

/// A warning, if [`resolve`] gave `found` for a `uri` that spells it in another case.
pub(crate) fn wrong_case(uri: &str, folder: &Path, found: &Path) -> Option<String> {
    [&percent_decode_str(uri).decode_utf8_lossy(), uri]
        .into_iter()
        .find_map(|name| maquette_sdk::letter_case_warning(name, folder, found))
}

/// Models made on Windows often spell a file's name in another case.
fn in_any_case(path: &Path) -> Option<PathBuf> {
    let name = path.file_name()?;
    let entries = path.parent()?.read_dir().ok()?.flatten();
    let alike = entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(name));
    alike.map(|entry| entry.path()).filter(|path| path.is_file()).min()
}
