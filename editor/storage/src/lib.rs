//! Keeps work safe on disk: atomic writes, backups and the crash journal.

mod backups;
mod fingerprint;
pub mod journal;
mod replacement;
mod save_error;
mod scratch;
mod target;

pub use backups::{Backup, Backups};
pub use fingerprint::Fingerprint;
pub use journal::{Journal, JournalError, Mark, Origin, Orphan, Recovered, Unreadable, orphans, recover_bytes};
pub use replacement::{Expect, Replacement, Saved};
pub use save_error::SaveError;
