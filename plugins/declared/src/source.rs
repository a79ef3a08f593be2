//! TOML values that know their place in the file, so that each mistake can name its line.

use maquette_sdk::prelude::*;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// What is wrong, and at which byte of the text.
#[derive(Debug)]
pub struct Mistake {
    pub at: usize,
    pub cause: String,
}

pub type Checked<T> = Result<T, Mistake>;

/// The whole text as one table.
pub fn parse(text: &str) -> Checked<Spanned<DeValue<'_>>> {
    match DeTable::parse(text) {
        Ok(table) => Ok(Spanned::new(0..0, DeValue::Table(table.into_inner()))),
        Err(error) => Err(Mistake { at: error.span().map_or(0, |span| span.start), cause: error.message().into() }),
    }
}

/// A value and its key.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub key: &'a str,
    pub value: &'a DeValue<'a>,
    at: usize,
}

impl<'a> Entry<'a> {
    pub fn new(key: &'a str, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { key, value: value.get_ref(), at: value.span().start }
    }

    pub fn mistake(self, cause: impl Into<String>) -> Mistake {
        Mistake { at: self.at, cause: cause.into() }
    }

    pub fn must_be(self, what: &str) -> Mistake {
        self.mistake(format!("`{}` must be {what}", self.key))
    }

    pub fn bool(self) -> Checked<bool> {
        self.value.as_bool().ok_or_else(|| self.must_be("true or false, without quotes"))
    }

    pub fn text(self) -> Checked<&'a str> {
        self.value.as_str().ok_or_else(|| self.must_be("text in quotes"))
    }

    pub fn number(self) -> Checked<f64> {
        let number = match self.value {
            DeValue::Integer(_) => Some(self.int()? as f64),
            DeValue::Float(float) => float.as_str().parse().ok(),
            _ => None,
        };
        number.filter(|number| number.is_finite()).ok_or_else(|| self.must_be("a finite number, without quotes"))
    }

    pub fn int(self) -> Checked<i64> {
        let exact = |number: &f64| number.fract() == 0.0 && number.abs() < 2_f64.powi(53);
        let int = match self.value {
            DeValue::Integer(int) => i64::from_str_radix(int.as_str(), int.radix()).ok(),
            _ => self.number().ok().filter(exact).map(|number| number as i64),
        };
        int.ok_or_else(|| self.must_be("a whole number of at most 18 digits, without quotes"))
    }

    pub fn numbers<const N: usize>(self) -> Checked<[f64; N]> {
        let numbers = self.items().into_iter().map(Self::number).collect::<Checked<Vec<_>>>().ok();
        numbers
            .and_then(|numbers| numbers.try_into().ok())
            .ok_or_else(|| self.must_be(&format!("a list of {N} numbers")))
    }

    /// `#rgb`, `#rrggbb` or `#rrggbbaa`, or three or four numbers from 0 to 1.
    pub fn colour(self) -> Checked<Colour> {
        let parts: Option<Vec<f64>> = match self.value.as_str() {
            Some(text) => {
                let digits = text.trim().trim_start_matches('#').chars().map(|digit| digit.to_digit(16));
                digits.collect::<Option<Vec<u32>>>().and_then(|digits| match digits.len() {
                    3 => Some(digits.iter().map(|&digit| f64::from(digit) / 15.0).collect()),
                    6 | 8 => Some(digits.chunks(2).map(|pair| f64::from(pair[0] * 16 + pair[1]) / 255.0).collect()),
                    _ => None,
                })
            }
            None => self.items().into_iter().map(|item| item.number().ok()).collect(),
        };
        match parts.filter(|parts| parts.iter().all(|part| (0.0..=1.0).contains(part))).as_deref() {
            Some(&[r, g, b]) => Ok(Colour([r, g, b, 1.0])),
            Some(&[r, g, b, a]) => Ok(Colour([r, g, b, a])),
            _ => Err(self.must_be("a colour such as \"#e0b040\", or a list of 3 or 4 numbers from 0 to 1")),
        }
    }

    /// An asset reference, whichever way its slashes lean.
    pub fn asset(self) -> Checked<Text> {
        Ok(self.text()?.replace('\\', "/").into())
    }

    /// The items of a list. Anything else is a list of one.
    pub fn items(self) -> Vec<Self> {
        match self.value {
            DeValue::Array(items) => items.iter().map(|item| Self::new(self.key, item)).collect(),
            _ => vec![self],
        }
    }

    /// The entries of a table, in the order of the file.
    pub fn entries(self) -> Checked<Vec<Self>> {
        let table = self.value.as_table().ok_or_else(|| self.must_be("a table"))?;
        let mut entries: Vec<_> =
            table.iter().map(|(key, value)| Self { at: key.span().start, ..Self::new(key.get_ref(), value) }).collect();
        entries.sort_by_key(|entry| entry.at);
        Ok(entries)
    }

    /// A table that has only `known` keys. `what` is what it describes, such as `a type`.
    pub fn table(self, what: &str, known: &[&str]) -> Checked<Table<'a>> {
        let entries = self.entries()?;
        match entries.iter().find(|entry| !known.contains(&entry.key)) {
            Some(entry) => Err(entry.mistake(format!("unknown key `{}`: {what} has {}", entry.key, known.join(", ")))),
            None => Ok(Table(entries)),
        }
    }
}

/// Entries whose keys are all known.
pub struct Table<'a>(pub Vec<Entry<'a>>);

impl<'a> Table<'a> {
    pub fn get(&self, key: &str) -> Option<Entry<'a>> {
        self.0.iter().copied().find(|entry| entry.key == key)
    }

    /// The value under `key`, if there is one, as `read` understands it.
    pub fn read<T>(&self, key: &str, read: impl FnOnce(Entry<'a>) -> Checked<T>) -> Checked<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// The items of the list under `key`, if there is one.
    pub fn items(&self, key: &str) -> Vec<Entry<'a>> {
        self.get(key).map(Entry::items).unwrap_or_default()
    }
}
