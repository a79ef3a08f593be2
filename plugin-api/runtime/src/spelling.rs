//! Values as recordings and traces spell them: readable, on one line, and exact.

use std::fmt::{self, Write};
use std::sync::Arc;

use maquette_model::glam::{DQuat, DVec2, DVec3};
use maquette_model::{Blob, Colour, Text, Value, limits};
use maquette_pack::Outcome;

/// Text in quotes. Its escapes are written out here so that they never vary with the Unicode version.
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for letter in self.0.chars() {
            match letter {
                '"' | '\\' => write!(f, "\\{letter}"),
                '\n' => f.write_str("\\n"),
                _ if letter.is_control() => write!(f, "\\u{:04x}", u32::from(letter)),
                _ => f.write_char(letter),
            }?;
        }
        f.write_char('"')
    }
}

/// A value, to be written.
pub struct Spelled<'a>(pub &'a Value);

impl fmt::Display for Spelled<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = |index| if index == 0 { "" } else { " " };
        match self.0 {
            Value::Bool(_) | Value::Int(_) | Value::Number(_) | Value::Object(_) => write!(f, "{}", self.0),
            Value::Text(text) => write!(f, "{}", Quoted(text)),
            Value::Asset(path) => write!(f, "asset({})", Quoted(path)),
            Value::Vec2(_) | Value::Vec3(_) | Value::Quat(_) | Value::Colour(_) => {
                let (floats, count) = self.0.floats();
                write!(f, "{}(", self.0.kind())?;
                floats[..count].iter().enumerate().try_for_each(|(at, float)| write!(f, "{}{float:?}", gap(at)))?;
                f.write_char(')')
            }
            Value::List(items) => {
                f.write_str("list(")?;
                items.iter().enumerate().try_for_each(|(at, item)| write!(f, "{}{}", gap(at), Spelled(item)))?;
                f.write_char(')')
            }
            Value::Map(entries) => {
                f.write_str("map(")?;
                for (at, (name, item)) in entries.iter().enumerate() {
                    write!(f, "{}{} {}", gap(at), Quoted(name), Spelled(item))?;
                }
                f.write_char(')')
            }
            Value::Blob(blob) => {
                write!(f, "blob({}", blob.element_size)?;
                for (key, bytes) in &blob.chunks {
                    key.iter().try_for_each(|coordinate| write!(f, " {coordinate}"))?;
                    f.write_str(" x")?;
                    bytes.iter().try_for_each(|byte| write!(f, "{byte:02x}"))?;
                }
                f.write_char(')')
            }
        }
    }
}

/// What is left of a line.
pub struct Reader<'a>(pub &'a str);

impl<'a> Reader<'a> {
    /// The next run of characters, up to a space or a bracket.
    pub fn word(&mut self) -> &'a str {
        let rest = self.0.trim_start();
        let (word, rest) =
            rest.split_at(rest.find(|c: char| c.is_whitespace() || "()".contains(c)).unwrap_or(rest.len()));
        self.0 = rest;
        word
    }

    /// The next word as `what`, such as "a number".
    pub fn parse<T: std::str::FromStr>(&mut self, what: &str) -> Outcome<T> {
        let word = self.word();
        word.parse().map_err(|_| expected(what, word))
    }

    /// Steps over `mark` if it is next.
    pub fn eat(&mut self, mark: &str) -> bool {
        self.0.trim_start().strip_prefix(mark).map(|rest| self.0 = rest).is_some()
    }

    /// The next text in quotes.
    pub fn text(&mut self) -> Outcome<Text> {
        if !self.eat("\"") {
            return Err(expected("text in quotes", self.word()));
        }
        let (mut text, mut letters) = (String::new(), self.0.chars());
        loop {
            text.push(match letters.next().ok_or("a quote is not closed")? {
                '"' => break,
                '\\' => match letters.next() {
                    Some(letter @ ('"' | '\\')) => letter,
                    Some('n') => '\n',
                    Some('u') => {
                        let code = u32::from_str_radix(&letters.by_ref().take(4).collect::<String>(), 16);
                        code.ok().and_then(char::from_u32).ok_or("\\u needs four hexadecimal digits")?
                    }
                    _ => return Err("a backslash must come before a quote, a backslash, n or u".into()),
                },
                letter => letter,
            });
        }
        self.0 = letters.as_str();
        Ok(text.into())
    }

    /// The next value, if a scene could hold it.
    pub fn value(&mut self) -> Outcome<Value> {
        let value = self.value_within(limits::VALUE_DEPTH)?;
        value.validate().map(|()| value).map_err(|cause| cause.to_string())
    }

    fn value_within(&mut self, depth: usize) -> Outcome<Value> {
        if self.0.trim_start().starts_with('"') {
            return self.text().map(Value::Text);
        }
        if self.eat("#") {
            return self.parse("an object's id").map(|path| Value::Object(Some(path)));
        }
        let word = self.word();
        if !self.eat("(") {
            let plain = word.parse().map(Value::Bool).ok().or_else(|| (word == "none").then_some(Value::Object(None)));
            let number = || word.parse().map(Value::Int).or_else(|_| word.parse().map(Value::Number)).ok();
            return plain.or_else(number).ok_or_else(|| expected("a value", word));
        }
        let inner = depth.checked_sub(1).ok_or("lists and maps are nested too deeply");
        let value = match word {
            "vec2" => DVec2::from_array(self.floats()?).into(),
            "vec3" => DVec3::from_array(self.floats()?).into(),
            "quat" => DQuat::from_array(self.floats()?).into(),
            "colour" => Colour(self.floats()?).into(),
            "asset" => Value::Asset(self.text()?),
            "list" => return self.items(|reader| reader.value_within(inner?)).map(Value::list),
            "map" => return self.items(|reader| Ok((reader.text()?, reader.value_within(inner?)?))).map(Value::map),
            "blob" => return self.blob(),
            _ => return Err(expected("a kind of value", word)),
        };
        if self.eat(")") { Ok(value) } else { Err(expected("a closing bracket", self.word())) }
    }

    fn floats<const N: usize>(&mut self) -> Outcome<[f64; N]> {
        let mut floats = [0.0; N];
        floats.iter_mut().try_for_each(|float| self.parse("a number").map(|read| *float = read))?;
        Ok(floats)
    }

    fn items<T>(&mut self, item: impl Fn(&mut Self) -> Outcome<T>) -> Outcome<Vec<T>> {
        std::iter::from_fn(|| (!self.eat(")")).then(|| item(self))).collect()
    }

    fn blob(&mut self) -> Outcome<Value> {
        let element_size = self.parse("an element's size")?;
        let chunks = self.items(|reader| {
            let mut key = maquette_model::ChunkKey::default();
            key.iter_mut().try_for_each(|coordinate| reader.parse("a coordinate").map(|read| *coordinate = read))?;
            let word = reader.word();
            let byte =
                |pair: &[u8]| u8::from_str_radix(str::from_utf8(pair).ok().filter(|pair| pair.len() == 2)?, 16).ok();
            let bytes =
                word.strip_prefix('x').and_then(|hex| hex.as_bytes().chunks(2).map(byte).collect::<Option<Vec<_>>>());
            Ok((key, bytes.ok_or_else(|| expected("bytes in hexadecimal", word))?.into()))
        })?;
        Ok(Value::Blob(Arc::new(Blob { element_size, chunks: chunks.into_iter().collect() })))
    }
}

/// Says what was expected, and the start of what was found.
pub fn expected(what: &str, found: &str) -> String {
    match found.chars().take(40).collect::<String>() {
        found if found.is_empty() => format!("expected {what}"),
        found => format!("expected {what}, and found {found:?}"),
    }
}
