//! Interned names of types and properties.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::{LazyLock, PoisonError, RwLock};

use foldhash::HashMap;

static EMPTY: &str = "";

// Every plugin library has a table of its own, so it must start small. `ustr`'s takes 8 MB in each.
static NAMES: LazyLock<RwLock<HashMap<&'static str, Key>>> =
    LazyLock::new(|| RwLock::new([(EMPTY, Key::default())].into_iter().collect()));

/// An interned name: eight bytes, compared for equality by address, and ordered as text.
#[derive(Clone, Copy)]
pub struct Key(&'static &'static str);

impl Key {
    /// Interns `name` for the life of the process.
    pub fn new(name: &str) -> Self {
        Self::existing(name).unwrap_or_else(|| {
            let name: &'static str = Box::leak(name.into());
            let mut names = NAMES.write().unwrap_or_else(PoisonError::into_inner);
            *names.entry(name).or_insert_with(|| Self(Box::leak(Box::new(name))))
        })
    }

    /// The key for `name` if anything has used that name yet. A lookup need not intern what it asks for.
    pub fn existing(name: &str) -> Option<Self> {
        NAMES.read().unwrap_or_else(PoisonError::into_inner).get(name).copied()
    }

    /// The name.
    #[inline]
    pub fn as_str(self) -> &'static str {
        self.0
    }

    /// Whether this is the name. Names are short, and a call to `memcmp` would cost more than comparing them.
    #[inline]
    pub fn is(self, name: &str) -> bool {
        self.is_spelt(name.as_bytes())
    }

    /// The same, for bytes that may not be text.
    #[inline]
    pub fn is_spelt(self, other: &[u8]) -> bool {
        fn ends<const N: usize>(bytes: &[u8]) -> (Option<&[u8; N]>, Option<&[u8; N]>) {
            (bytes.first_chunk(), bytes.last_chunk())
        }
        let own = self.0.as_bytes();
        own.len() == other.len()
            && match own.len() {
                1 => own[0] == other[0],
                2..4 => ends::<2>(own) == ends(other),
                4..8 => ends::<4>(own) == ends(other),
                8..=16 => ends::<8>(own) == ends(other),
                _ => own == other,
            }
    }
}

impl Default for Key {
    fn default() -> Self {
        Self(&EMPTY)
    }
}

impl PartialEq for Key {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Key {}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl Ord for Key {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        // Most names differ at once, and then need no call to `memcmp`.
        let first = |key: &Self| key.0.as_bytes().first();
        first(self).cmp(&first(other)).then_with(|| self.as_str().cmp(other.as_str()))
    }
}

impl PartialOrd for Key {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<&str> for Key {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

impl Deref for Key {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_one_key_on_every_thread() {
        let elsewhere = std::thread::spawn(|| Key::new("travel_time")).join().unwrap();
        assert_eq!((Key::new("travel_time"), Key::new("")), (elsewhere, Key::default()));
        assert_eq!(Key::existing("a name that nothing uses"), None);
        assert!(Key::new("b") > Key::new("a2"));
    }

    #[test]
    fn a_key_is_its_name_and_none_that_differs_in_any_one_place() {
        for length in 0..20 {
            let name = "a".repeat(length);
            assert!(Key::new(&name).is(&name) && !Key::new(&name).is(&"a".repeat(length + 1)));
            for at in 0..length {
                assert!(!Key::new(&name).is(&format!("{}b{}", &name[..at], &name[at + 1..])));
            }
        }
    }
}
