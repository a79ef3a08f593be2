//! How a pack reads the files that a scene names.

use std::sync::Arc;
use std::{fmt, io};

use crate::Outcome;

/// Reads an asset by its reference, as the scene spells it. The default finds none.
#[derive(Clone)]
pub struct Assets(Arc<Read>);

type Read = dyn Fn(&str) -> io::Result<Vec<u8>> + Send + Sync;

impl Assets {
    /// From a function, which says [`io::ErrorKind::NotFound`] if there is no such file.
    pub fn new(read: impl Fn(&str) -> io::Result<Vec<u8>> + Send + Sync + 'static) -> Self {
        Self(Arc::new(read))
    }

    /// All of a file, or `None` if there is none.
    pub fn read(&self, asset: &str) -> Outcome<Option<Arc<[u8]>>> {
        match (self.0)(asset) {
            Ok(bytes) => Ok(Some(bytes.into())),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(format!("{asset}: {cause}")),
        }
    }
}

impl Default for Assets {
    fn default() -> Self {
        Self::new(|_| Err(io::ErrorKind::NotFound.into()))
    }
}

impl fmt::Debug for Assets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Assets").finish_non_exhaustive()
    }
}
