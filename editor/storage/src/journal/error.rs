//! Why a journal could not be kept or recovered.

use std::io;
use std::path::PathBuf;

use super::VERSION;

/// A failure of the crash journal. The scene's own file is never affected.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum JournalError {
    #[error("cannot write the crash journal {path}: {cause}; a crash would lose the latest edits, so save soon")]
    Write { path: PathBuf, cause: io::Error },
    #[error("cannot read the crash journal {path}: {cause}")]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot delete the crash journal {path}: {cause}")]
    Delete { path: PathBuf, cause: io::Error },
    #[error("cannot recover edits from {path}: {cause}; the journal and the scene's file are untouched")]
    Unreadable { path: PathBuf, cause: Unreadable },
    #[error("cannot note a save in the crash journal {path}: the save began under another journal")]
    ForeignMark { path: PathBuf },
}

/// Why nothing can be recovered from a journal's bytes.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Unreadable {
    #[error("it is not a Maquette crash journal")]
    NotAJournal,
    #[error("it is in version {0} of the format, newer than the version {VERSION} read here; update Maquette")]
    NewerVersion(u32),
    #[error("it is damaged at byte {offset}: {cause}")]
    Damaged { offset: u64, cause: String },
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Unreadable {
    pub(super) fn damaged(offset: u64, cause: impl ToString) -> Self {
        Self::Damaged { offset, cause: cause.to_string() }
    }
}
