//! Changes to files that belong to an undo step. The document only lists them; the host makes them.

use std::path::PathBuf;
use std::sync::Arc;

/// One change to a file, as plain data with an inverse.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum FileChange {
    /// Its contents change. `None` is no file.
    Write {
        /// Absolute.
        path: PathBuf,
        /// What it held.
        before: Option<Arc<[u8]>>,
        /// What it is to hold.
        after: Option<Arc<[u8]>>,
    },
    /// An asset or a folder of them moves, and every reference follows it.
    Move {
        /// Absolute.
        from: PathBuf,
        /// Absolute.
        to: PathBuf,
    },
}

impl FileChange {
    pub(crate) fn reversed(&self) -> Self {
        match self.clone() {
            Self::Write { path, before, after } => Self::Write { path, before: after, after: before },
            Self::Move { from, to } => Self::Move { from: to, to: from },
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        let Self::Write { before, after, .. } = self else { return size_of::<Self>() };
        size_of::<Self>() + [before, after].into_iter().flatten().map(|bytes| bytes.len()).sum::<usize>()
    }

    /// Takes in the next change if that writes the same file, so that a long slide stays small.
    pub(crate) fn absorb(&mut self, next: &mut Self) -> bool {
        match (self, next) {
            (Self::Write { path, after, .. }, Self::Write { path: same, after: last, .. }) if path == same => {
                *after = last.take();
                true
            }
            _ => false,
        }
    }
}
