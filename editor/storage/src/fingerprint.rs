//! Tells whether a file still holds what it held.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

/// Large enough that a system call costs little, small enough to stay in cache.
pub(crate) const BUFFER_BYTES: usize = 128 << 10;

/// The length and XXH3-128 hash of a file's contents.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Fingerprint {
    pub(crate) length: u64,
    pub(crate) hash: u128,
}

impl Fingerprint {
    /// The fingerprint of a file that holds `bytes`.
    pub fn of(bytes: &[u8]) -> Self {
        Self { length: bytes.len() as u64, hash: xxh3_128(bytes) }
    }

    /// The fingerprint of the file at `path`, or `None` if there is no file.
    pub fn of_file(path: impl AsRef<Path>) -> io::Result<Option<Self>> {
        let path = path.as_ref();
        // A pipe or a device might never end.
        let opened = path.metadata().and_then(|metadata| match metadata.is_file() {
            true => File::open(path),
            false => Err(io::Error::new(io::ErrorKind::InvalidInput, "it is not an ordinary file")),
        });
        let mut reader = match opened {
            Ok(file) => BufReader::with_capacity(BUFFER_BYTES, file),
            Err(error) if is_missing(&error) => return Ok(None),
            Err(error) => return Err(error),
        };
        let mut tally = Tally::default();
        loop {
            match reader.fill_buf() {
                Ok([]) => return Ok(Some(tally.fingerprint())),
                Ok(bytes) => {
                    let count = bytes.len();
                    tally.add(bytes);
                    reader.consume(count);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }

    /// The hash of its contents.
    pub fn hash(self) -> u128 {
        self.hash
    }
}

/// Whether an error means that nothing is at a path.
pub(crate) fn is_missing(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// A fingerprint of bytes that arrive in pieces.
#[derive(Default)]
pub(crate) struct Tally {
    length: u64,
    hasher: Box<Xxh3Default>,
}

impl Tally {
    pub(crate) fn add(&mut self, bytes: &[u8]) {
        self.length += bytes.len() as u64;
        self.hasher.update(bytes);
    }

    pub(crate) fn fingerprint(&self) -> Fingerprint {
        Fingerprint { length: self.length, hash: self.hasher.digest128() }
    }
}
