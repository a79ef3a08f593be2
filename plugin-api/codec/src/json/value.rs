//! Reads one JSON value, whose spelling alone gives its kind.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use maquette_model::glam::{DQuat, DVec2, DVec3};
use maquette_model::{Chunks, Colour, Kind, Value};
use serde::de::{self, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::seeds::{Any, Count, Failure, Float, Nullable};
use crate::{Cause, limit, spelling};

const TAGS: &str = "one of \"vec2\", \"quat\", \"colour\", \"ref\", \"asset\", \"list\", \"map\" or \"blob\"";

#[derive(Clone, Copy)]
pub(super) struct AnyValue<'a> {
    pub failure: &'a Failure,
    /// How many lists and maps it is inside.
    pub depth: usize,
}

impl AnyValue<'_> {
    fn deeper<E: de::Error>(self) -> Result<Self, E> {
        Ok(Self { depth: self.failure.check(limit::VALUE_DEPTH.admit(self.depth + 1))?, ..self })
    }
}

impl<'de> Visitor<'de> for AnyValue<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value (a reference to no object is written {\"ref\": null})")
    }

    fn visit_bool<E: de::Error>(self, yes: bool) -> Result<Value, E> {
        Ok(Value::Bool(yes))
    }

    fn visit_i64<E: de::Error>(self, whole: i64) -> Result<Value, E> {
        Ok(Value::Int(whole))
    }

    fn visit_u64<E: de::Error>(self, whole: u64) -> Result<Value, E> {
        // JavaScript writes the number 1e19 as twenty digits.
        Ok(i64::try_from(whole).map_or(Value::Number(whole as f64), Value::Int))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Value, E> {
        Ok(Value::Number(number))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        self.failure.check(limit::text(text)).map(Value::Text)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Value, A::Error> {
        Floats.visit_seq(items).map(|floats| Value::Vec3(DVec3::from_array(floats)))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut json: A) -> Result<Value, A::Error> {
        let failure = self.failure;
        let bad_tag = |tag: &str| Cause::expected(TAGS, tag);
        let kind = json.next_key_seed(failure.string(|tag| Kind::named(tag).ok_or_else(|| bad_tag(tag))))?;
        let value = match kind {
            Some(Kind::Vec2) => Value::Vec2(DVec2::from_array(json.next_value_seed(Any(Floats))?)),
            Some(Kind::Quat) => Value::Quat(DQuat::from_array(json.next_value_seed(Any(Floats))?)),
            Some(Kind::Colour) => Value::Colour(Colour(json.next_value_seed(Any(Floats))?)),
            Some(Kind::Object) => Value::Object(json.next_value_seed(Nullable(failure.string(spelling::parse_path)))?),
            Some(Kind::Asset) => Value::Asset(json.next_value_seed(failure.string(limit::text))?),
            Some(Kind::List) => json.next_value_seed(Any(List(self.deeper()?)))?,
            Some(Kind::Map) => json.next_value_seed(Any(Map(self.deeper()?)))?,
            Some(Kind::Blob) => json.next_value_seed(Any(Blob(failure)))?,
            Some(plain) => return Err(failure.raise(bad_tag(plain.name()))),
            None => return Err(de::Error::custom("an empty map is written {\"map\": {}}")),
        };
        json.next_key_seed(failure.string(|extra| Err::<(), _>(Cause::expected("only one key in a value", extra))))?;
        Ok(value)
    }
}

struct Floats<const N: usize>;

impl<'de, const N: usize> Visitor<'de> for Floats<N> {
    type Value = [f64; N];

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{N} numbers in square brackets")
    }

    #[inline]
    fn visit_seq<A: SeqAccess<'de>>(self, mut json: A) -> Result<[f64; N], A::Error> {
        let wrong_count = |found: &str| {
            let hint = "; a bare array is a vec3, and other kinds are written like {\"quat\": […]} or {\"list\": […]}";
            de::Error::custom(format_args!("expected {N} numbers, found {found}{}", if N == 3 { hint } else { "" }))
        };
        let mut floats = [0.0; N];
        for float in &mut floats {
            *float = json.next_element_seed(Any(Float))?.ok_or_else(|| wrong_count("fewer"))?;
        }
        json.next_element::<IgnoredAny>()?.map_or(Ok(floats), |_| Err(wrong_count("more")))
    }
}

struct List<'a>(AnyValue<'a>);

impl<'de> Visitor<'de> for List<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list's items in square brackets")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut json: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = json.next_element_seed(Any(self.0))? {
            self.0.failure.check(limit::ITEMS.admit(items.len() + 1))?;
            items.push(item);
        }
        Ok(Value::List(items.into()))
    }
}

struct Map<'a>(AnyValue<'a>);

impl<'de> Visitor<'de> for Map<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map's entries in braces")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut json: A) -> Result<Value, A::Error> {
        let failure = self.0.failure;
        let mut entries = BTreeMap::new();
        while let Some(name) = json.next_key_seed(failure.string(limit::text))? {
            failure.check(limit::add_entry(&mut entries, name, json.next_value_seed(Any(self.0))?))?;
        }
        Ok(Value::Map(Arc::new(entries)))
    }
}

struct Blob<'a>(&'a Failure);

impl<'de> Visitor<'de> for Blob<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a blob's chunks and \"element_size\" in braces")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut json: A) -> Result<Value, A::Error> {
        let (mut chunks, mut element_size) = (Chunks::new(), None);
        while let Some(place) = json.next_key_seed(self.0.string(|key| match key {
            "element_size" if element_size.is_some() => Err(Cause::duplicate("field", key)),
            "element_size" => Ok(None),
            _ => spelling::parse_chunk_key(key).map(Some),
        }))? {
            match place {
                Some(at) => json.next_value_seed(
                    self.0.string(|text| limit::add_chunk(&mut chunks, at, spelling::parse_base64(text)?)),
                )?,
                None => element_size = Some(json.next_value_seed(Any(Count))?),
            }
        }
        let element_size = element_size.ok_or_else(|| de::Error::custom("this blob has no \"element_size\""))?;
        self.0.check(limit::blob(element_size, chunks))
    }
}
