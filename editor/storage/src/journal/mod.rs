//! The crash journal: one append-only file for each open scene, from which its edits can be rebuilt with nothing else.
//!
//! # Layout, version 1
//!
//! Integers are little-endian. A checksum is CRC-32, as in zlib. A *block* is a `u64` length and that many bytes.
//!
//! The file starts with the 8 bytes `MQJOURNL` and a `u32` version. Entries follow to the end:
//!
//! | Bytes | Field |
//! |---|---|
//! | 4 | tag |
//! | 8 | the payload's length |
//! | 4 | the payload's checksum |
//! | 4 | checksum of the 16 bytes above, which tells a damaged length from a write that was cut short |
//! | length | payload |
//!
//! | Tag | Where | Payload |
//! |---|---|---|
//! | `FROM` | first | an origin |
//! | `BASE` | second | the scene before the first step, as a whole `.mqb` file |
//! | `STEP` | later | a block of declarations, a block of operations, then patches to the end |
//! | `SAVE` | later | a `u64` count of the steps that the scene's file now includes, then an origin |
//!
//! Declarations and operations are the payloads of [`maquette_codec::binary`].
//!
//! A **patch** is the `u64` index of a `Set` of a blob, then a block of chunk keys, each three `i32`s. That `Set` holds
//! only the chunks that changed: the rest are those of the value before it, less the keys listed.
//!
//! An **origin** is the scene's path, its folder, a block of UTF-8 for its title, and then, if it has a fingerprint, a
//! `u64` length and a `u128` XXH3 hash. A **path** is a byte and a block: 0 and nothing for no path, 1 and UTF-8, or 2
//! and the system's own spelling (bytes on Unix, UTF-16 on Windows).
//!
//! # Life of a file
//!
//! A journal is exclusively locked for as long as its editor lives, and gets its `.journal` name only once it is locked
//! and holds its whole base. So one that can be locked is an orphan, and one with less than a base is damaged.

mod entry;
mod error;
mod log;
mod origin;
mod orphan;
mod outline;
mod replay;
mod step;
mod syncer;
mod writer;

pub use error::{JournalError, Unreadable};
pub use origin::Origin;
pub use orphan::{Orphan, orphans};
pub use replay::{Recovered, recover_bytes};
pub use writer::{Journal, Mark};

/// The version that is written, and the newest that can be recovered.
pub const VERSION: u32 = 1;

const EXTENSION: &str = "journal";
/// Starts the name of a journal whose base is still being written.
const SCRATCH_PREFIX: &str = ".journal.";
