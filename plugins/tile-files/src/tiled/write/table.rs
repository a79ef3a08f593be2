//! What is to be written, as tables that each syntax prints in its own way.

use std::rc::Rc;

use maquette_sdk::prelude::*;

use super::cells::Area;

pub enum Item<'a> {
    Bool(bool),
    Whole(i64),
    Number(f64),
    Text(String),
    Path(String),
    Colour(Colour),
    List(Vec<Item<'a>>),
    Table(Table<'a>),
    Properties(Vec<Custom<'a>>),
    Cells(Area<'a>),
    /// A tile layer, made when its turn comes so that only one is in memory at a time.
    Later(Rc<dyn Fn() -> Result<Table<'a>> + 'a>),
}

/// A designer's property. The value of a class or a list is [`Item::Properties`].
pub struct Custom<'a> {
    pub name: String,
    pub kind: &'static str,
    /// The name of its class or enum, or nothing.
    pub custom_type: String,
    pub value: Item<'a>,
}

pub struct Entry<'a> {
    /// In XML, an empty key is the element's text.
    pub key: &'static str,
    pub item: Item<'a>,
    /// XML leaves it out.
    pub is_usual: bool,
}

pub struct Table<'a> {
    /// Its element in XML.
    pub tag: &'static str,
    pub entries: Vec<Entry<'a>>,
}

impl<'a> Table<'a> {
    pub fn new(tag: &'static str) -> Self {
        Self { tag, entries: Vec::new() }
    }

    pub fn set(&mut self, key: &'static str, item: impl Into<Item<'a>>) -> &mut Self {
        self.entries.push(Entry { key, item: item.into(), is_usual: false });
        self
    }

    pub fn with(mut self, key: &'static str, item: impl Into<Item<'a>>) -> Self {
        self.set(key, item);
        self
    }

    /// A value that JSON and Lua always have, and XML has unless it is `usual`.
    pub fn usually<T: PartialEq + Into<Item<'a>>>(&mut self, key: &'static str, value: T, usual: T) -> &mut Self {
        self.entries.push(Entry { key, is_usual: value == usual, item: value.into() });
        self
    }

    /// A value that is left out if it is `usual`.
    pub fn unless<T: PartialEq + Into<Item<'a>>>(&mut self, key: &'static str, value: T, usual: T) -> &mut Self {
        if value == usual { self } else { self.set(key, value) }
    }

    pub fn maybe(&mut self, key: &'static str, item: Option<impl Into<Item<'a>>>) -> &mut Self {
        self.entries.extend(item.map(|item| Entry { key, item: item.into(), is_usual: false }));
        self
    }
}

macro_rules! items {
    ($($rust:ty => $variant:ident),*) => {$(
        impl<'a> From<$rust> for Item<'a> {
            fn from(inner: $rust) -> Self {
                Self::$variant(inner.into())
            }
        }
    )*};
}

items!(bool => Bool, i64 => Whole, i32 => Whole, u32 => Whole, u8 => Whole, f64 => Number, &str => Text, String => Text);
items!(Colour => Colour, Table<'a> => Table, Area<'a> => Cells);

impl<'a, T: Into<Item<'a>>> From<Vec<T>> for Item<'a> {
    fn from(items: Vec<T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

/// Red, green, blue and alpha, from 0 to 255.
pub fn channels(colour: Colour) -> [u8; 4] {
    colour.0.map(|channel| (channel * 255.0).round() as u8)
}

/// `#AARRGGBB`, or `#RRGGBB` if it is opaque and need not be `whole`.
pub fn hex(colour: Colour, whole: bool) -> String {
    match channels(colour) {
        [r, g, b, 255] if !whole => format!("#{r:02x}{g:02x}{b:02x}"),
        [r, g, b, a] => format!("#{a:02x}{r:02x}{g:02x}{b:02x}"),
    }
}

/// Whole numbers have no point, and zero has no sign.
pub fn number(number: f64) -> String {
    maquette_quoting::number(number + 0.0)
}
