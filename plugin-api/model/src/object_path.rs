//! The paths that references hold.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::{Id, ParseIdError, limits};

/// What a reference points at: an object's id, then the ids that lead to a part inside it, if any.
///
/// As text the ids are joined by `/`.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct ObjectPath {
    object: Id,
    parts: Option<Arc<[Id]>>,
}

impl ObjectPath {
    /// The path to a part of `object`, or to `object` itself when `parts` is empty.
    pub fn new(object: Id, parts: &[Id]) -> Self {
        Self { object, parts: (!parts.is_empty()).then(|| parts.into()) }
    }

    /// The record in the scene that the path starts at.
    pub fn object(&self) -> Id {
        self.object
    }

    /// The id of the object or part that it leads to.
    #[inline]
    pub fn target(&self) -> Id {
        let inner = self.parts().iter().copied().rev().reduce(|part, instance| instance.part(part));
        inner.map_or(self.object, |part| self.object.part(part))
    }

    /// Every id, from the outermost.
    pub fn ids(&self) -> impl Iterator<Item = Id> {
        std::iter::once(self.object).chain(self.parts().iter().copied())
    }

    /// This path in a prefab, as seen from the scene that holds `instance`.
    pub fn inside(&self, instance: Id) -> Self {
        Self { object: instance, parts: Some(self.ids().collect()) }
    }

    /// The rest of the path, as the first object's prefab sees it.
    pub fn rest(&self) -> Option<Self> {
        self.parts().split_first().map(|(first, others)| Self::new(*first, others))
    }

    /// The ids after the first.
    pub fn parts(&self) -> &[Id] {
        self.parts.as_deref().unwrap_or_default()
    }
}

impl From<Id> for ObjectPath {
    fn from(object: Id) -> Self {
        Self { object, parts: None }
    }
}

impl fmt::Display for ObjectPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.object)?;
        self.parts().iter().try_for_each(|part| write!(f, "/{part}"))
    }
}

impl FromStr for ObjectPath {
    type Err = ParseIdError;

    fn from_str(text: &str) -> Result<Self, ParseIdError> {
        let Some((object, parts)) = text.split_once('/') else { return text.parse::<Id>().map(Self::from) };
        let parts: Vec<Id> = parts.split('/').take(limits::PATH_IDS).map(str::parse).collect::<Result<_, _>>()?;
        if parts.len() >= limits::PATH_IDS {
            return Err(ParseIdError::new(text));
        }
        Ok(Self::new(object.parse()?, &parts))
    }
}
