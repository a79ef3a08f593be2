//! Reading a command's arguments, which a script may have got wrong.

use maquette_sdk::pack::Objects;
use maquette_sdk::prelude::*;

#[derive(Clone, Copy)]
pub struct Arguments<'a>(pub Editor<'a>, pub &'a Value);

impl Arguments<'_> {
    fn read<T>(self, name: &str, what: &str, read: impl Fn(&Value) -> Option<T>) -> Result<Option<T>> {
        let wrong = |value| Error::new(format!("the argument `{name}` must be {what}, and {value} is not"));
        self.1.entry(name).map(|value| read(value).ok_or_else(|| wrong(value))).transpose()
    }

    pub fn object(self, name: &str) -> Result<Option<Id>> {
        let id = |value: &Value| value.to::<Id>().or_else(|| value.as_str()?.parse().ok());
        self.read(name, "an object of the scene", |value| id(value).filter(|&id| self.0.type_of(id).is_some()))
    }

    pub fn text(self, name: &str) -> Result<Option<Text>> {
        self.read(name, "a text", Value::to)
    }

    pub fn flag(self, name: &str) -> Result<Option<bool>> {
        self.read(name, "true or false", Value::to)
    }

    pub fn seconds(self, name: &str) -> Result<Option<f64>> {
        self.read(name, "a number of seconds, from 0 up", |value| number(value).filter(|seconds| *seconds >= 0.0))
    }

    pub fn point(self, name: &str) -> Result<Option<DVec2>> {
        self.read(name, "two numbers", |value| match value {
            Value::List(items) if items.len() == 2 => Some(DVec2::new(number(&items[0])?, number(&items[1])?)),
            other => other.to(),
        })
    }

    pub fn map(self, name: &str) -> Result<Vec<(Text, Value)>> {
        let entries = |value: &Value| match value {
            Value::Map(entries) => Some(entries.iter().map(|(name, value)| (name.clone(), value.clone())).collect()),
            _ => None,
        };
        Ok(self.read(name, "a map", entries)?.unwrap_or_default())
    }

    /// One that must be there, read with one of the functions above.
    pub fn needed<T>(self, name: &str, read: fn(Self, &str) -> Result<Option<T>>) -> Result<T> {
        read(self, name)?.ok_or_else(|| Error::new(format!("the argument `{name}` is missing")))
    }
}

fn number(value: &Value) -> Option<f64> {
    value.to::<f64>().or(value.to::<i64>().map(|whole| whole as f64))
}
