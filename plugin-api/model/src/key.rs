//! Interned names of types and properties.

use std::fmt;
use std::ops::Deref;

/// An interned name: eight bytes, compared for equality by address, and ordered as text.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct Key(ustr::Ustr);

impl Key {
    /// Interns `name` for the life of the process.
    pub fn new(name: &str) -> Self {
        Self(ustr::Ustr::from(name))
    }

    /// The key for `name` if anything has used that name yet. A lookup need not intern what it asks for.
    pub fn existing(name: &str) -> Option<Self> {
        ustr::Ustr::from_existing(name).map(Self)
    }

    /// The name.
    pub fn as_str(self) -> &'static str {
        self.0.as_str()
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
