//! Reading a data file into a table, and saying where in it a mistake is.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Index;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

/// A mistake in a data file.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Mistake {
    /// One of [`FILES`](super::FILES).
    pub file: &'static str,
    /// From 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: line {}: {}", self.file, self.line, self.cause)
    }
}

impl std::error::Error for Mistake {}

/// A name that stands for something else, such as a unit's weapon.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Spanned<String>")]
pub struct Link {
    /// As it is written.
    pub name: String,
    /// Its place in the table that it refers to.
    pub index: usize,
    pub(super) at: usize,
}

impl From<Spanned<String>> for Link {
    fn from(name: Spanned<String>) -> Self {
        Self { at: name.span().start, name: name.into_inner(), index: 0 }
    }
}

/// Named entries, in the order of their file.
#[derive(Clone, Debug)]
pub struct Table<T> {
    pub(super) names: Vec<Link>,
    pub(super) rows: Vec<T>,
}

impl<T> Table<T> {
    /// The place of the entry with this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.names().position(|one| one == name)
    }

    /// An entry's name.
    pub fn name(&self, index: usize) -> &str {
        &self.names[index].name
    }

    /// Each entry's name.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(|link| link.name.as_str())
    }
}

impl<T> Index<usize> for Table<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        &self.rows[index]
    }
}

#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub file: &'static str,
    pub text: &'a str,
}

impl Source<'_> {
    pub fn mistake(self, at: usize, cause: impl fmt::Display) -> Mistake {
        let line = 1 + self.text.bytes().take(at).filter(|&byte| byte == b'\n').count();
        Mistake { file: self.file, line, cause: cause.to_string() }
    }

    pub fn table<T: DeserializeOwned>(self) -> Result<Table<T>, Mistake> {
        let entries: BTreeMap<Spanned<String>, T> = toml::from_str(self.text)
            .map_err(|error| self.mistake(error.span().map_or(0, |span| span.start), reworded(error.message())))?;
        let mut entries: Vec<_> = entries.into_iter().map(|(name, row)| (Link::from(name), row)).collect();
        entries.sort_by_key(|(name, _)| name.at);
        let (names, rows) = entries.into_iter().unzip();
        Ok(Table { names, rows })
    }

    /// Finds what each link names among `names`, each of which is a `what`.
    pub fn resolve<'l>(
        self,
        links: impl IntoIterator<Item = &'l mut Link>,
        names: &[Link],
        what: &str,
    ) -> Result<(), Mistake> {
        links.into_iter().try_for_each(|link| {
            link.index = names.iter().position(|one| one.name == link.name).ok_or_else(|| {
                let known: Vec<_> = names.iter().map(|one| one.name.as_str()).collect();
                let known = if known.is_empty() { "none".into() } else { known.join(", ") };
                self.mistake(link.at, format!("there is no {what} {:?}. There are: {known}", link.name))
            })?;
            Ok(())
        })
    }
}

/// Serde names Rust's types, which mean nothing to a designer.
fn reworded(message: &str) -> String {
    message.replace("expected f64", "expected a number").replace("expected i32", "expected a whole number")
}
