//! The small serde visitors that the JSON reader is built from.

use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, Unexpected, Visitor};

use crate::Cause;

/// Carries a typed cause past serde, whose errors hold only text. Serde supplies the place.
#[derive(Default)]
pub(super) struct Failure(Cell<Option<Cause>>);

impl Failure {
    #[cold]
    pub(super) fn raise<E: de::Error>(&self, cause: Cause) -> E {
        let error = E::custom(&cause);
        self.0.set(Some(cause));
        error
    }

    #[inline]
    pub(super) fn check<T, E: de::Error>(&self, result: Result<T, Cause>) -> Result<T, E> {
        result.map_err(|cause| self.raise(cause))
    }

    pub(super) fn take(&self) -> Option<Cause> {
        self.0.take()
    }

    /// A seed for a string, which `parse` sees without a copy.
    pub(super) fn string<T, F: FnOnce(&str) -> Result<T, Cause>>(&self, parse: F) -> Any<Quoted<'_, F>> {
        Any(Quoted(self, parse))
    }
}

/// Makes a seed of a visitor.
pub(super) struct Any<V>(pub V);

impl<'de, V: Visitor<'de>> DeserializeSeed<'de> for Any<V> {
    type Value = V::Value;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<V::Value, D::Error> {
        json.deserialize_any(self.0)
    }
}

pub(super) struct Quoted<'a, F>(&'a Failure, F);

impl<T, F: FnOnce(&str) -> Result<T, Cause>> Visitor<'_> for Quoted<'_, F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text in quotes")
    }

    #[inline]
    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        self.0.check(self.1(text))
    }
}

/// `null`, or what the inner seed reads.
pub(super) struct Nullable<S>(pub S);

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Nullable<S> {
    type Value = Option<S::Value>;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Self::Value, D::Error> {
        json.deserialize_option(self)
    }
}

impl<'de, S: DeserializeSeed<'de>> Visitor<'de> for Nullable<S> {
    type Value = Option<S::Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an id or null")
    }

    fn visit_none<E: de::Error>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_some<D: Deserializer<'de>>(self, json: D) -> Result<Self::Value, D::Error> {
        self.0.deserialize(json).map(Some)
    }
}

/// A `u32`, which a tool that has only floats may have written as `1.0`.
pub(super) struct Count;

impl Visitor<'_> for Count {
    type Value = u32;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a whole number from 0 to {}", u32::MAX)
    }

    fn visit_u64<E: de::Error>(self, whole: u64) -> Result<u32, E> {
        whole.try_into().map_err(|_| E::invalid_value(Unexpected::Unsigned(whole), &self))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<u32, E> {
        let whole = number as u32;
        if f64::from(whole) == number { Ok(whole) } else { Err(E::invalid_value(Unexpected::Float(number), &self)) }
    }
}

/// Any number, with or without a point.
pub(super) struct Float;

impl Visitor<'_> for Float {
    type Value = f64;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a finite number (a list of other values is written {\"list\": […]})")
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<f64, E> {
        Ok(number)
    }

    fn visit_i64<E: de::Error>(self, whole: i64) -> Result<f64, E> {
        Ok(whole as f64)
    }

    fn visit_u64<E: de::Error>(self, whole: u64) -> Result<f64, E> {
        Ok(whole as f64)
    }
}
