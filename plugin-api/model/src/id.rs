//! Object ids, and where new ones come from.

use std::fmt;
use std::str::FromStr;

/// Names one object for good.
///
/// `run` is random for each run of the editor and `serial` counts up within it. Files list objects by id, so what two
/// people add lands in two different places and merges without conflict. As text: `3f9a0c1d2e4b5a69-1a`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id {
    run: std::num::NonZeroU64,
    serial: u64,
}

impl Id {
    /// The id with these halves. A `run` of zero means "no object" in the ABI and in binary files, so it is no id.
    #[inline]
    pub fn new(run: u64, serial: u64) -> Option<Self> {
        Some(Self { run: std::num::NonZeroU64::new(run)?, serial })
    }

    /// An id that depends only on its arguments, so that importing a file twice gives the same ids.
    pub fn derived(source: &[u8], serial: u64) -> Self {
        // FNV-1a, written out because the result is stored in files and must never change.
        let hash = source.iter().fold(0xcbf2_9ce4_8422_2325_u64, |hash, &byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0000_0100_0000_01b3)
        });
        Self { run: std::num::NonZeroU64::new(hash).unwrap_or(std::num::NonZeroU64::MAX), serial }
    }

    /// The id that an object of a prefab has as a part of this instance.
    pub fn part(self, in_prefab: Self) -> Self {
        let mut source = [0; 24];
        source[..16].copy_from_slice(&self.to_bytes());
        source[16..].copy_from_slice(&in_prefab.run().to_le_bytes());
        Self::derived(&source, in_prefab.serial)
    }

    /// The random half. Never zero.
    pub fn run(self) -> u64 {
        self.run.get()
    }

    /// The counted half.
    pub fn serial(self) -> u64 {
        self.serial
    }

    /// Both halves, little-endian, `run` first.
    pub fn to_bytes(self) -> [u8; 16] {
        (u128::from(self.serial) << 64 | u128::from(self.run())).to_le_bytes()
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}-{:x}", self.run, self.serial)
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that is not an id.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not an object id, which looks like \"3f9a0c1d2e4b5a69-1a\"")]
pub struct ParseIdError(String);

impl ParseIdError {
    pub(crate) fn new(text: &str) -> Self {
        Self(text.chars().take(60).collect())
    }
}

impl FromStr for Id {
    type Err = ParseIdError;

    fn from_str(text: &str) -> Result<Self, ParseIdError> {
        fn hex(digits: &str) -> Option<u64> {
            if digits.is_empty() || digits.len() > 16 {
                return None;
            }
            digits.bytes().try_fold(0, |sum, digit| Some(sum << 4 | u64::from(char::from(digit).to_digit(16)?)))
        }
        let id = text.split_once('-').and_then(|(run, serial)| Self::new(hex(run)?, hex(serial)?));
        id.ok_or_else(|| ParseIdError::new(text))
    }
}

/// Hands out ids that no other run will.
#[derive(Debug, Clone)]
pub struct IdSource(Id);

impl IdSource {
    /// A source with a random `run`.
    pub fn random() -> Self {
        use std::hash::{BuildHasher, RandomState};
        let seed = getrandom::u64().unwrap_or_else(|_| RandomState::new().hash_one(std::time::SystemTime::now()));
        Self::seeded(seed)
    }

    /// A source that gives the same ids each time, for tests and generated scenes.
    pub fn seeded(seed: u64) -> Self {
        Self(Id::derived(&seed.to_le_bytes(), 0))
    }

    /// The next id.
    pub fn fresh(&mut self) -> Id {
        self.0.serial += 1;
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ObjectPath;

    #[test]
    fn ids_and_paths_read_back_from_their_text() {
        let (a, b) = (Id::new(0x3f, 26).unwrap(), Id::new(u64::MAX, u64::MAX).unwrap());
        assert_eq!(a.to_string(), "000000000000003f-1a");
        let path = ObjectPath::new(a, &[b, a]);
        assert_eq!(path.to_string().parse(), Ok(path));
    }

    #[test]
    fn malformed_ids_are_refused() {
        for text in ["", "-", "1", "0-1", "1-", "+1-1", "1-g", "11111111111111111-1", "1-1/"] {
            assert!(text.parse::<ObjectPath>().is_err(), "{text}");
        }
    }

    #[test]
    fn derived_ids_never_change() {
        assert_eq!(Id::derived(b"a", 3).to_string(), "af63dc4c8601ec8c-3");
    }
}
