//! Which scene a journal belongs to.

use std::path::{Path, PathBuf};

use super::entry::{Fields, put_block};
use crate::Fingerprint;

const NO_PATH: u8 = 0;
const UTF8_PATH: u8 = 1;
const NATIVE_PATH: u8 = 2;

/// Where a journal's scene came from, or was last saved.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Origin {
    /// `None` if the scene is untitled.
    pub path: Option<PathBuf>,
    /// What to call the scene when offering it.
    pub title: String,
    /// What its asset paths are relative to.
    pub folder: PathBuf,
    /// Of the file when it was last read or written.
    pub fingerprint: Option<Fingerprint>,
}

impl Origin {
    pub(super) fn encode(&self, out: &mut Vec<u8>) {
        put_path(out, self.path.as_deref());
        put_path(out, Some(&self.folder));
        put_block(out, |out| out.extend_from_slice(self.title.as_bytes()));
        if let Some(Fingerprint { length, hash }) = self.fingerprint {
            out.extend_from_slice(&length.to_le_bytes());
            out.extend_from_slice(&hash.to_le_bytes());
        }
    }

    pub(super) fn decode(mut fields: Fields<'_>) -> Option<Self> {
        let (path, folder) = (take_path(&mut fields)?, take_path(&mut fields)??);
        let title = str::from_utf8(fields.block()?).ok()?.to_owned();
        let fingerprint = match fields.0 {
            [] => None,
            _ => Some(Fingerprint { length: fields.u64()?, hash: u128::from_le_bytes(fields.array()?) }),
        };
        fields.0.is_empty().then_some(Self { path, title, folder, fingerprint })
    }
}

fn put_path(out: &mut Vec<u8>, path: Option<&Path>) {
    let (form, bytes) = match path.map(|path| path.to_str().ok_or(path)) {
        None => (NO_PATH, Vec::new()),
        Some(Ok(text)) => (UTF8_PATH, text.into()),
        Some(Err(path)) => (NATIVE_PATH, native::encode(path)),
    };
    out.push(form);
    put_block(out, |out| out.extend(bytes));
}

fn take_path(fields: &mut Fields<'_>) -> Option<Option<PathBuf>> {
    match (fields.array()?, fields.block()?) {
        ([NO_PATH], []) => Some(None),
        ([UTF8_PATH], bytes) => Some(Some(str::from_utf8(bytes).ok()?.into())),
        ([NATIVE_PATH], bytes) => Some(Some(native::decode(bytes))),
        _ => None,
    }
}

#[cfg(unix)]
mod native {
    use std::os::unix::ffi::OsStrExt;
    use std::path::{Path, PathBuf};

    pub(super) fn encode(path: &Path) -> Vec<u8> {
        path.as_os_str().as_bytes().to_vec()
    }

    pub(super) fn decode(bytes: &[u8]) -> PathBuf {
        std::ffi::OsStr::from_bytes(bytes).into()
    }
}

#[cfg(windows)]
mod native {
    use std::os::windows::ffi::{OsStrExt, OsStringExt};
    use std::path::{Path, PathBuf};

    pub(super) fn encode(path: &Path) -> Vec<u8> {
        path.as_os_str().encode_wide().flat_map(u16::to_le_bytes).collect()
    }

    pub(super) fn decode(bytes: &[u8]) -> PathBuf {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
        std::ffi::OsString::from_wide(&units).into()
    }
}
