//! Values that describe themselves.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use glam::{DQuat, DVec2, DVec3};

use crate::{Blob, Colour, Id, Kind, ObjectPath, limits};

/// Text that is cheap to copy, and needs no allocation when short.
pub type Text = smol_str::SmolStr;

/// What a property holds.
///
/// Two values are equal when they would be saved as the same bytes, so `0.0` and `-0.0` differ.
#[derive(Clone, Debug)]
pub enum Value {
    /// Yes or no.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A finite number.
    Number(f64),
    /// Any text.
    Text(Text),
    /// Two numbers.
    Vec2(DVec2),
    /// Three numbers.
    Vec3(DVec3),
    /// A rotation.
    Quat(DQuat),
    /// A colour.
    Colour(Colour),
    /// A reference to an object, or to none.
    Object(Option<ObjectPath>),
    /// A reference to a file or a built-in resource, empty for none. See [`crate::asset`].
    Asset(Text),
    /// Values in order.
    List(Arc<[Value]>),
    /// Values by name.
    Map(Arc<BTreeMap<Text, Value>>),
    /// Bulk data.
    Blob(Arc<Blob>),
}

/// Why a value may not be stored.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ValueError {
    /// NaN or an infinity.
    #[error("a number must be finite")]
    NotFinite,
    /// See [`limits::VALUE_DEPTH`].
    #[error("lists and maps may be nested at most {} deep", limits::VALUE_DEPTH)]
    TooDeep,
    /// See [`limits::ITEMS`], [`limits::TEXT_BYTES`] and [`limits::PATH_IDS`].
    #[error("{what} is larger than the limit of {limit}")]
    TooLarge {
        /// The part that is too large.
        what: &'static str,
        /// Its limit.
        limit: usize,
    },
    /// A chunk does not hold whole elements.
    #[error("each chunk of a blob must hold a whole number of elements of at least one byte")]
    RaggedBlob,
}

impl Value {
    /// A reference to an asset.
    pub fn asset(path: impl Into<Text>) -> Self {
        Self::Asset(path.into())
    }

    /// A list of these values.
    pub fn list<V: Into<Value>>(items: impl IntoIterator<Item = V>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    /// A map of these entries.
    pub fn map<K: Into<Text>>(entries: impl IntoIterator<Item = (K, Value)>) -> Self {
        Self::Map(Arc::new(entries.into_iter().map(|(name, value)| (name.into(), value)).collect()))
    }

    /// Which variant this is.
    #[inline]
    pub fn kind(&self) -> Kind {
        match self {
            Self::Bool(_) => Kind::Bool,
            Self::Int(_) => Kind::Int,
            Self::Number(_) => Kind::Number,
            Self::Text(_) => Kind::Text,
            Self::Vec2(_) => Kind::Vec2,
            Self::Vec3(_) => Kind::Vec3,
            Self::Quat(_) => Kind::Quat,
            Self::Colour(_) => Kind::Colour,
            Self::Object(_) => Kind::Object,
            Self::Asset(_) => Kind::Asset,
            Self::List(_) => Kind::List,
            Self::Map(_) => Kind::Map,
            Self::Blob(_) => Kind::Blob,
        }
    }

    /// The text of a text or asset value.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) | Self::Asset(text) => Some(text),
            _ => None,
        }
    }

    /// An entry of a map value.
    pub fn entry(&self, name: &str) -> Option<&Value> {
        match self {
            Self::Map(entries) => entries.get(name),
            _ => None,
        }
    }

    /// The value as a Rust type, if it is of that kind: `value.to::<DVec3>()`.
    #[inline]
    pub fn to<T: for<'a> TryFrom<&'a Value>>(&self) -> Option<T> {
        T::try_from(self).ok()
    }

    /// The floats of a number, vector, quaternion or colour, and how many there are.
    #[inline]
    pub fn floats(&self) -> ([f64; 4], usize) {
        match self {
            Self::Number(n) => ([*n, 0.0, 0.0, 0.0], 1),
            Self::Vec2(v) => ([v.x, v.y, 0.0, 0.0], 2),
            Self::Vec3(v) => ([v.x, v.y, v.z, 0.0], 3),
            Self::Quat(q) => (q.to_array(), 4),
            Self::Colour(c) => (c.0, 4),
            _ => ([0.0; 4], 0),
        }
    }

    /// Checks that every format can hold this value.
    pub fn validate(&self) -> Result<(), ValueError> {
        self.validate_within(limits::VALUE_DEPTH)
    }

    fn validate_within(&self, depth: usize) -> Result<(), ValueError> {
        let fits = |size, limit, what| if size <= limit { Ok(()) } else { Err(ValueError::TooLarge { what, limit }) };
        match self {
            Self::Text(text) | Self::Asset(text) => fits(text.len(), limits::TEXT_BYTES, "a text's size in bytes"),
            Self::Object(Some(path)) => fits(path.parts().len() + 1, limits::PATH_IDS, "a reference's path"),
            Self::List(_) | Self::Map(_) if depth == 0 => Err(ValueError::TooDeep),
            Self::List(items) => {
                fits(items.len(), limits::ITEMS, "a list")?;
                items.iter().try_for_each(|item| item.validate_within(depth - 1))
            }
            Self::Map(entries) => {
                fits(entries.len(), limits::ITEMS, "a map")?;
                entries.iter().try_for_each(|(name, item)| {
                    fits(name.len(), limits::TEXT_BYTES, "a text's size in bytes")?;
                    item.validate_within(depth - 1)
                })
            }
            Self::Blob(blob) if blob.element_size == 0 => Err(ValueError::RaggedBlob),
            Self::Blob(blob) => {
                fits(blob.chunks.len(), limits::ITEMS, "a blob's count of chunks")?;
                if blob.chunks.surely_fit(blob.element_size as usize, limits::TEXT_BYTES) {
                    return Ok(());
                }
                blob.chunks.values().try_for_each(|chunk| match chunk.len() % blob.element_size as usize {
                    0 => fits(chunk.len(), limits::TEXT_BYTES, "a chunk's size in bytes"),
                    _ => Err(ValueError::RaggedBlob),
                })
            }
            _ if self.floats().0.iter().all(|float| float.is_finite()) => Ok(()),
            _ => Err(ValueError::NotFinite),
        }
    }

    /// Calls `visit` on every value inside this one that is neither a list nor a map.
    pub fn visit_leaves<'a>(&'a self, visit: &mut impl FnMut(&'a Value)) {
        match self {
            Self::List(items) => items.iter().for_each(|item| item.visit_leaves(visit)),
            Self::Map(entries) => entries.values().for_each(|item| item.visit_leaves(visit)),
            leaf => visit(leaf),
        }
    }

    /// A copy in which each leaf that `replace` answers for is replaced, or `None` if it answers for none.
    pub fn replace_leaves(&self, replace: &mut impl FnMut(&Value) -> Option<Value>) -> Option<Value> {
        match self {
            Self::List(items) => {
                let mut copy: Option<Vec<Value>> = None;
                for (index, item) in items.iter().enumerate() {
                    if let Some(new) = item.replace_leaves(replace) {
                        copy.get_or_insert_with(|| items.to_vec())[index] = new;
                    }
                }
                copy.map(Self::list)
            }
            Self::Map(entries) => {
                let mut copy: Option<BTreeMap<Text, Value>> = None;
                for (name, item) in entries.iter() {
                    if let Some(new) = item.replace_leaves(replace) {
                        copy.get_or_insert_with(|| (**entries).clone()).insert(name.clone(), new);
                    }
                }
                copy.map(Self::map)
            }
            leaf => replace(leaf),
        }
    }

    /// Roughly how many bytes the value holds outside itself.
    pub fn heap_bytes(&self) -> usize {
        let own = size_of::<Self>();
        match self {
            Self::Text(text) | Self::Asset(text) if text.is_heap_allocated() => text.len(),
            Self::List(items) => items.iter().map(|item| own + item.heap_bytes()).sum(),
            Self::Map(entries) => entries.iter().map(|(name, item)| 2 * own + name.len() + item.heap_bytes()).sum(),
            Self::Blob(blob) => own * blob.chunks.len() + blob.chunks.byte_len(),
            _ => 0,
        }
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Text(a), Self::Text(b)) | (Self::Asset(a), Self::Asset(b)) => a == b,
            (Self::Object(a), Self::Object(b)) => a == b,
            (Self::List(a), Self::List(b)) => a == b,
            (Self::Map(a), Self::Map(b)) => a == b,
            (Self::Blob(a), Self::Blob(b)) => a == b,
            _ => self.kind() == other.kind() && self.floats().0.map(f64::to_bits) == other.floats().0.map(f64::to_bits),
        }
    }
}

impl Eq for Value {}

/// For people: messages and diffs. Files have their own spelling.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(yes) => write!(f, "{yes}"),
            Self::Int(whole) => write!(f, "{whole}"),
            Self::Number(number) => write!(f, "{number:?}"),
            Self::Text(text) | Self::Asset(text) => write!(f, "{text:?}"),
            Self::Object(None) => f.write_str("none"),
            Self::Object(Some(path)) => write!(f, "#{path}"),
            Self::List(items) => f.debug_list().entries(items.iter().map(Shown)).finish(),
            Self::Map(entries) => {
                f.debug_map().entries(entries.iter().map(|(name, item)| (name, Shown(item)))).finish()
            }
            Self::Blob(blob) => write!(f, "blob of {} chunks", blob.chunks.len()),
            Self::Vec2(_) | Self::Vec3(_) | Self::Quat(_) | Self::Colour(_) => {
                let (floats, count) = self.floats();
                write!(f, "{:?}", &floats[..count])
            }
        }
    }
}

struct Shown<'a>(&'a Value);

impl fmt::Debug for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self.0, f)
    }
}

macro_rules! conversions {
    ($($variant:ident($rust:ty)),*) => {$(
        impl From<$rust> for Value {
            fn from(inner: $rust) -> Self {
                Self::$variant(inner)
            }
        }

        impl TryFrom<&Value> for $rust {
            /// The kind that the value has instead.
            type Error = Kind;

            #[inline]
            fn try_from(value: &Value) -> Result<Self, Kind> {
                match value {
                    Value::$variant(inner) => Ok(Clone::clone(inner)),
                    other => Err(other.kind()),
                }
            }
        }
    )*};
}

conversions!(Bool(bool), Int(i64), Number(f64), Text(Text), Vec2(DVec2), Vec3(DVec3), Quat(DQuat), Colour(Colour));

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<Id> for Value {
    fn from(id: Id) -> Self {
        Self::Object(Some(id.into()))
    }
}

impl TryFrom<&Value> for Id {
    type Error = Kind;

    fn try_from(value: &Value) -> Result<Self, Kind> {
        match value {
            Value::Object(Some(path)) => Ok(path.target()),
            other => Err(other.kind()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_that_save_differently_are_unequal() {
        assert_ne!(Value::from(0.0), Value::from(-0.0));
        assert_ne!(Value::from(1_i64), Value::from(1.0));
        assert_ne!(Value::from("a"), Value::asset("a"));
        assert_ne!(Value::from(DVec2::ZERO), Value::from(DVec3::ZERO));
    }

    #[test]
    fn a_non_finite_number_is_refused_at_any_depth() {
        let value = Value::map([("a", Value::list([DVec3::new(0.0, f64::NAN, 0.0)]))]);
        assert_eq!(value.validate(), Err(ValueError::NotFinite));
    }

    #[test]
    fn nesting_is_allowed_up_to_the_limit() {
        let nested = |depth| (0..depth).fold(Value::Bool(true), |inner, _| Value::list([inner]));
        assert_eq!(nested(limits::VALUE_DEPTH).validate(), Ok(()));
        assert_eq!(nested(limits::VALUE_DEPTH + 1).validate(), Err(ValueError::TooDeep));
    }

    #[test]
    fn every_kind_is_found_by_its_name_and_has_a_blank() {
        for kind in Kind::ALL {
            assert_eq!(Kind::named(kind.name()), Some(kind));
            assert_eq!(kind.blank().kind(), kind);
        }
    }
}
