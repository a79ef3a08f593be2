//! Reading a command's arguments, as plain JSON or another plugin spells them.

use maquette_sdk::prelude::*;

use crate::Options;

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
    Id, "an object's id", |value| value.to().or_else(|| value.as_str()?.parse().ok());
    DVec3, "three numbers", |value| value.to().or_else(|| Some(DVec3::from_array(Vec::read(value)?.try_into().ok()?)));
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

/// The arguments of one run of a command.
#[derive(Clone, Copy)]
pub struct Arguments<'a>(pub(crate) &'a Value);

impl<'a> Arguments<'a> {
    /// Refuses an argument that is neither in `known` nor one of `options`, so that a misspelt one is not ignored.
    pub fn new(given: &'a Value, known: &[&str], options: Option<&Options>) -> Result<Self> {
        let known: Vec<Text> =
            known.iter().map(Text::new).chain(options.into_iter().flat_map(Options::names)).collect();
        let Value::Map(entries) = given else { return Err(Error::new("arguments must be given by name")) };
        match entries.keys().find(|name| !known.contains(name)) {
            Some(name) => Err(Error::new(format!("there is no argument `{name}`; there are {}", known.join(", ")))),
            None => Ok(Self(given)),
        }
    }

    /// Whether an argument is given.
    pub fn has(self, name: &str) -> bool {
        self.0.entry(name).is_some()
    }

    /// An argument that may be left out.
    pub fn optional<T: Argument>(self, name: &str) -> Result<Option<T>> {
        let wrong = |value| Error::new(format!("`{name}` must be {}, and {value} is not", T::wanted()));
        self.0.entry(name).map(|value| T::read(value).ok_or_else(|| wrong(value))).transpose()
    }

    /// An argument that must be given.
    pub fn required<T: Argument>(self, name: &str) -> Result<T> {
        self.optional(name)?.ok_or_else(|| Error::new(format!("`{name}` is missing; it must be {}", T::wanted())))
    }
}
