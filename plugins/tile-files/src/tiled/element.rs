//! What Tiled's files say, in the shape of its XML, whichever syntax they came in.

use std::borrow::Cow;
use std::fmt::Display;
use std::str::FromStr;

use maquette_codec::{Place, text};
use maquette_sdk::prelude::*;

/// It borrows its text from the file, so that a layer's cells are never copied.
#[derive(Clone, Default)]
pub struct Element<'a> {
    pub name: Cow<'a, str>,
    pub attributes: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    pub children: Vec<Element<'a>>,
    pub text: Cow<'a, str>,
    /// The file up to here, from which a message works out the line.
    pub before: &'a str,
}

/// Text from a file, short enough for a message.
pub fn excerpt(text: &str) -> &str {
    &text[..text.floor_char_boundary(60)]
}

impl<'a> Element<'a> {
    /// The root of an XML or a JSON file.
    fn parse(file: &'a str) -> Result<Self> {
        match file.trim_start() {
            start if start.starts_with(['{', '[']) => super::from_json::parse(file),
            start if start.starts_with('<') => super::from_xml::parse(file),
            start => {
                let line = file[..file.len() - start.len()].matches('\n').count() + 1;
                let first = excerpt(start.lines().next().unwrap_or_default());
                Err(Error::new(format!("line {line}: it is not XML or JSON, since it starts with {first:?}")))
            }
        }
    }

    /// Decodes a file and hands its root to `read`.
    pub fn with_root<T>(bytes: &[u8], read: impl FnOnce(&Element<'_>) -> Result<T>) -> Result<T> {
        let file = text::decode(bytes)?;
        Element::parse(&file).and_then(|root| read(&root)).map_err(|error| crate::import::or_conflict(&file, error))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| &**value)
    }

    /// An attribute, or nothing.
    pub fn word(&self, name: &str) -> &str {
        self.get(name).unwrap_or_default()
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// The `<item>`s in its `<list>`.
    pub fn listed(&self, list: &str, item: &str) -> impl Iterator<Item = &Self> {
        self.all(list).flat_map(move |list| list.all(item))
    }

    /// What a designer would call it.
    pub fn title(&self) -> String {
        let kind = match &*self.name {
            "objectgroup" | "imagelayer" | "group" => "layer",
            kind => excerpt(kind),
        };
        match (self.word("name"), self.word("id")) {
            ("", "") => format!("the {kind}"),
            ("", id) => format!("{kind} {}", excerpt(id)),
            (name, _) => format!("{kind} {:?}", excerpt(name)),
        }
    }

    /// An error about it, with its place.
    pub fn fault(&self, cause: impl Display) -> Error {
        self.fault_at(self, cause)
    }

    /// The same, with the place of something inside it.
    pub fn fault_at(&self, inner: &Element<'_>, cause: impl Display) -> Error {
        Error::new(format!("{}: {}: {cause}", Place::in_text(inner.before, inner.before.len()), self.title()))
    }

    fn parsed<T>(&self, name: &str, what: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>> {
        let Some(given) = self.get(name).map(str::trim).filter(|given| !given.is_empty()) else { return Ok(None) };
        parse(given).map(Some).ok_or_else(|| self.fault(format!("`{name}` is {:?}, not {what}", excerpt(given))))
    }

    pub fn number(&self, name: &str, default: f64) -> Result<f64> {
        Ok(self.parsed(name, "a number", number)?.unwrap_or(default))
    }

    pub fn pair(&self, names: [&str; 2], default: f64) -> Result<DVec2> {
        Ok(DVec2::new(self.number(names[0], default)?, self.number(names[1], default)?))
    }

    pub fn whole<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        self.parsed(name, "a whole number in its range", whole)
    }

    /// A whole number that is 0 if it is left out.
    pub fn count(&self, name: &str) -> Result<u32> {
        Ok(self.whole(name)?.unwrap_or(0))
    }

    pub fn required<T: FromStr>(&self, name: &str) -> Result<T> {
        self.whole(name)?.ok_or_else(|| self.fault(format!("it has no `{name}`")))
    }

    pub fn flag(&self, name: &str, default: bool) -> Result<bool> {
        let parse = |given: &str| match given.to_ascii_lowercase().as_str() {
            "1" | "true" => Some(true),
            "0" | "false" => Some(false),
            _ => None,
        };
        Ok(self.parsed(name, "true or false", parse)?.unwrap_or(default))
    }

    pub fn colour(&self, name: &str) -> Result<Option<Colour>> {
        self.parsed(name, "a colour such as #ff8800", crate::import::colour)
    }

    /// One of `choices`, the first of which is the default.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<T> {
        let known = || choices.iter().map(|(word, _)| *word).collect::<Vec<_>>().join(", ");
        let parse = |given: &str| choices.iter().find(|(word, _)| *word == given).map(|(_, choice)| *choice);
        match self.get(name) {
            None => Ok(choices[0].1),
            Some(_) => Ok(self.parsed(name, &format!("one of {}", known()), parse)?.unwrap_or(choices[0].1)),
        }
    }

    /// Its class, which Tiled has called `type` in most versions and `class` in 1.9.
    pub fn class(&self) -> &str {
        self.get("class").or(self.get("type")).unwrap_or_default()
    }
}

/// A finite number, small enough that sums and products of a few stay finite.
pub fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.abs() < 1e100)
}

/// JSON libraries may write a whole number with a point.
pub fn whole<T: FromStr>(text: &str) -> Option<T> {
    let text = text.trim();
    text.parse().ok().or_else(|| number(text).filter(|number| number.fract() == 0.0)?.to_string().parse().ok())
}
