//! Reading a command's arguments, as plain JSON or another plugin spells them.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};

use crate::{Id, ObjectPath, Text, Value};

/// An argument is missing, misspelt or of the wrong kind. The text says which, and what it must be.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ArgumentError(String);

type Result<T> = std::result::Result<T, ArgumentError>;

/// Something that an argument can be read as.
pub trait Argument: Sized {
    /// What the argument must be, for an error.
    fn wanted() -> String;
    /// `None` if the value is no such thing.
    fn read(value: &Value) -> Option<Self>;
}

macro_rules! argument {
    ($($kind:ty, $wanted:literal, |$value:ident| $read:expr;)*) => {$(
        impl Argument for $kind {
            fn wanted() -> String {
                $wanted.into()
            }

            fn read($value: &Value) -> Option<Self> {
                $read
            }
        }
    )*};
}

argument! {
    bool, "true or false", |value| value.to();
    f64, "a number", |value| value.to::<f64>().or(value.to::<i64>().map(|whole| whole as f64)).filter(|one| one.is_finite());
    i64, "a whole number", |value| value.to().or(value.to::<f64>().filter(|one| one.fract() == 0.0).map(|one| one as i64));
    Text, "text", |value| value.as_str().map(Text::new);
    Id, "an object's id", |value| value.to().or_else(|| Some(value.as_str()?.parse::<ObjectPath>().ok()?.target()));
    DVec2, "two numbers", |value| value.to().or_else(|| Some(DVec2::from_array(Vec::read(value)?.try_into().ok()?)));
    DVec3, "three numbers", |value| value.to().or_else(|| Some(DVec3::from_array(Vec::read(value)?.try_into().ok()?)));
    BTreeMap<Text, Value>, "a map", |value| if let Value::Map(entries) = value { Some(BTreeMap::clone(entries)) } else { None };
}

impl<T: Argument> Argument for Vec<T> {
    fn wanted() -> String {
        format!("a list, each item {}", T::wanted())
    }

    fn read(value: &Value) -> Option<Self> {
        let Value::List(items) = value else { return None };
        items.iter().map(T::read).collect()
    }
}

/// The arguments of one run of a command. One that is null counts as left out.
#[derive(Clone, Copy)]
pub struct Arguments<'a>(&'a Value);

impl<'a> Arguments<'a> {
    /// Those in the map that a command is given.
    pub fn of(given: &'a Value) -> Self {
        Self(given)
    }

    /// The same, but it refuses any that is not `known`, so that a misspelt one is not ignored.
    pub fn only(given: &'a Value, known: &[Text]) -> Result<Self> {
        let Value::Map(entries) = given else { return Err(ArgumentError("arguments must be given by name".into())) };
        match entries.keys().find(|name| !known.contains(name)) {
            Some(name) if known.is_empty() => {
                Err(ArgumentError(format!("there is no argument `{name}`; the command takes none")))
            }
            Some(name) => Err(ArgumentError(format!("there is no argument `{name}`; there are {}", known.join(", ")))),
            None => Ok(Self(given)),
        }
    }

    /// An argument of any kind.
    pub fn value(self, name: &str) -> Option<&'a Value> {
        self.0.entry(name).filter(|value| !matches!(value, Value::Object(None)))
    }

    /// Whether an argument is given.
    pub fn has(self, name: &str) -> bool {
        self.value(name).is_some()
    }

    /// An argument that may be left out.
    pub fn optional<T: Argument>(self, name: &str) -> Result<Option<T>> {
        self.value(name).map(|value| T::read(value).ok_or_else(|| wrong::<T>(name, value))).transpose()
    }

    /// An argument that must be given.
    pub fn required<T: Argument>(self, name: &str) -> Result<T> {
        self.optional(name)?.ok_or_else(|| missing::<T>(name))
    }

    /// A text that may be left out, borrowed.
    pub fn text(self, name: &str) -> Result<Option<&'a str>> {
        self.value(name).map(|value| value.as_str().ok_or_else(|| wrong::<Text>(name, value))).transpose()
    }

    /// A text that must be given, borrowed.
    pub fn required_text(self, name: &str) -> Result<&'a str> {
        self.text(name)?.ok_or_else(|| missing::<Text>(name))
    }

    /// A map that may be left out, which is then empty.
    pub fn map(self, name: &str) -> Result<BTreeMap<Text, Value>> {
        self.optional(name).map(Option::unwrap_or_default)
    }
}

fn wrong<T: Argument>(name: &str, value: &Value) -> ArgumentError {
    ArgumentError(format!("`{name}` must be {}, and {value} is not", T::wanted()))
}

fn missing<T: Argument>(name: &str) -> ArgumentError {
    ArgumentError(format!("`{name}` is missing; it must be {}", T::wanted()))
}
