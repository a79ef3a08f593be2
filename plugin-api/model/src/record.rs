//! The plain data that an object is.

use crate::{EditError, Id, Key, Order, Value, limits, names};

/// One object as it is saved. Only values that differ from its type's defaults are here.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Record {
    /// Its identity.
    pub id: Id,
    /// Its type's id, such as `core.mesh`.
    pub type_id: Key,
    /// The version of the type that wrote these properties.
    pub version: u32,
    /// `None` at the root.
    pub parent: Option<Id>,
    /// Its place among its siblings.
    pub order: Order,
    /// Its own values.
    pub properties: Properties,
}

impl Record {
    /// A record at the root with no values, at version 1 of its type.
    pub fn new(id: Id, type_id: impl Into<Key>) -> Self {
        let (type_id, properties) = (type_id.into(), Properties::default());
        Self { id, type_id, version: 1, parent: None, order: Order::nth(0), properties }
    }

    /// The record with one more value.
    pub fn with(mut self, name: impl Into<Key>, value: impl Into<Value>) -> Self {
        self.properties.set(name.into(), Some(value.into()));
        self
    }

    /// Its `name` property, or nothing.
    pub fn name(&self) -> &str {
        self.properties.get(names::NAME).and_then(Value::as_str).unwrap_or_default()
    }

    /// How a message refers to this object.
    pub fn describe(&self) -> String {
        match self.name() {
            "" => format!("{} {}", self.type_id, self.id),
            name => format!("{name:?} ({})", self.id),
        }
    }

    /// Checks that every format can hold this record.
    pub fn validate(&self) -> Result<(), EditError> {
        validate_name(&self.type_id)?;
        if self.order.as_str().len() > limits::NAME_BYTES {
            return Err(EditError::BadName);
        }
        self.properties.validate()
    }
}

pub(crate) fn validate_name(name: &str) -> Result<(), EditError> {
    if name.is_empty() || name.len() > limits::NAME_BYTES { Err(EditError::BadName) } else { Ok(()) }
}

pub(crate) fn validate_property(name: Key, value: &Value) -> Result<(), EditError> {
    validate_name(&name)?;
    value.validate().map_err(|cause| EditError::BadValue { name, cause })
}

/// Values by name, kept sorted by name.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Properties(Box<[(Key, Value)]>);

impl Properties {
    /// Takes entries in any order. The error is a name that comes twice.
    pub fn from_entries(mut entries: Vec<(Key, Value)>) -> Result<Self, Key> {
        if !entries.is_sorted_by(|a, b| a.0 < b.0) {
            entries.sort_by_key(|entry| entry.0);
            if let Some(pair) = entries.windows(2).find(|pair| pair[0].0 == pair[1].0) {
                return Err(pair[0].0);
            }
        }
        Ok(Self(entries.into()))
    }

    /// The value called `name`.
    #[inline]
    pub fn get(&self, name: &str) -> Option<&Value> {
        // Most names differ in length, so on the usual handful a scan beats a search.
        if self.0.len() <= 16 {
            return self.0.iter().find(|entry| entry.0.is(name)).map(|entry| &entry.1);
        }
        self.search(name).ok().map(|at| &self.0[at].1)
    }

    /// Stores `value`, or removes the entry for `None`, and returns what was there.
    pub fn set(&mut self, name: Key, value: Option<Value>) -> Option<Value> {
        match (self.search(&name), value) {
            (Ok(at), Some(value)) => Some(std::mem::replace(&mut self.0[at].1, value)),
            (Ok(at), None) => Some(self.resize(|entries| entries.remove(at).1)),
            (Err(at), Some(value)) => {
                self.resize(|entries| {
                    entries.reserve_exact(1);
                    entries.insert(at, (name, value));
                });
                None
            }
            (Err(_), None) => None,
        }
    }

    /// The entries, sorted by name.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Key, &Value)> + Clone {
        self.0.iter().map(|(name, value)| (*name, value))
    }

    /// The entries, with values that may be replaced.
    pub fn iter_mut(&mut self) -> impl ExactSizeIterator<Item = (Key, &mut Value)> {
        self.0.iter_mut().map(|(name, value)| (*name, value))
    }

    /// How many entries there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there is no entry.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Keeps the entries that `keep` says yes to.
    pub fn retain(&mut self, mut keep: impl FnMut(Key, &Value) -> bool) {
        self.resize(|entries| entries.retain(|(name, value)| keep(*name, value)));
    }

    /// Applies [`Value::replace_leaves`] to every value.
    pub fn replace_leaves(&mut self, replace: &mut impl FnMut(&Value) -> Option<Value>) {
        for (_, value) in &mut self.0 {
            if let Some(new) = value.replace_leaves(replace) {
                *value = new;
            }
        }
    }

    /// Checks that every format can hold these.
    pub fn validate(&self) -> Result<(), EditError> {
        if self.len() > limits::PROPERTIES {
            return Err(EditError::TooManyProperties);
        }
        self.iter().try_for_each(|(name, value)| validate_property(name, value))
    }

    #[inline]
    pub(crate) fn entry_mut(&mut self, name: &str) -> Option<&mut (Key, Value)> {
        self.0.iter_mut().find(|entry| entry.0.is(name))
    }

    /// Every object has these, so they keep no spare room and no word for their capacity.
    fn resize<T>(&mut self, change: impl FnOnce(&mut Vec<(Key, Value)>) -> T) -> T {
        let mut entries = std::mem::take(&mut self.0).into_vec();
        let result = change(&mut entries);
        self.0 = entries.into();
        result
    }

    fn search(&self, name: &str) -> Result<usize, usize> {
        let first = name.as_bytes().first();
        self.0.binary_search_by(|(own, _)| own.as_bytes().first().cmp(&first).then_with(|| own.as_str().cmp(name)))
    }
}

/// Of two entries with one name, the later wins.
impl<K: Into<Key>> FromIterator<(K, Value)> for Properties {
    fn from_iter<I: IntoIterator<Item = (K, Value)>>(entries: I) -> Self {
        let mut properties = Self::default();
        for (name, value) in entries {
            properties.set(name.into(), Some(value));
        }
        properties
    }
}
