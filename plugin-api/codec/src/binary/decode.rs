//! Turns bytes into values, records and declarations, trusting no length or count.

use std::collections::BTreeMap;
use std::sync::Arc;

use maquette_model::glam::{DQuat, DVec2, DVec3};
use maquette_model::{Chunks, Colour, Declaration, Id, Key, ObjectPath, Order, Properties, Record, Text, Value};

use super::layout::{ONE_BYTE_VARINTS, Previous, VARINT, float, implied, tag};
use crate::limit::{self, Limit};
use crate::{Cause, Place, ReadError};

const OVERRUN: Cause = Cause::Corrupt("a length or count runs past the end of its data");

/// Reads a chunk or payload. After an error, [`locate`](Self::locate) gives the place.
#[derive(Default)]
pub(super) struct Decoder<'a> {
    rest: &'a [u8],
    /// Where `rest` ends in the file.
    end: usize,
    /// Each string is interned the first time that it is used as a name.
    strings: Vec<(Text, Option<Key>)>,
    previous: Option<Previous>,
}

impl<'a> Decoder<'a> {
    /// Moves on to `bytes`, which lie at `offset` in the file, keeping the string table.
    pub(super) fn enter(&mut self, bytes: &'a [u8], offset: usize) {
        (self.rest, self.end, self.previous) = (bytes, offset + bytes.len(), None);
    }

    pub(super) fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    pub(super) fn offset(&self) -> usize {
        self.end - self.rest.len()
    }

    pub(super) fn locate(&self, cause: Cause) -> ReadError {
        cause.at(Place::Byte(self.offset()))
    }

    /// Adds the next string to the table. Entries are short, so that a small file cannot name a vast amount of text.
    pub(super) fn table_entry(&mut self) -> Result<(), Cause> {
        let size = self.count(limit::NAME_BYTES)?;
        if size == 0 {
            return Err(Cause::Corrupt("the string table has an empty entry"));
        }
        let text = self.utf8(size)?;
        self.strings.push((text.into(), None));
        Ok(())
    }

    pub(super) fn declaration(&mut self) -> Result<Declaration, Cause> {
        let (type_id, version) = self.versioned_type()?;
        Ok(Declaration { type_id, version, defaults: self.properties()?, facts: self.properties()? })
    }

    pub(super) fn record(&mut self) -> Result<Record, Cause> {
        let (flags, previous) = (self.byte()?, self.previous);
        if flags & !implied::ALL != 0 || (flags != 0 && previous.is_none()) {
            return Err(Cause::Corrupt("an object's flags are not valid"));
        }
        let implied_by = |bit: u8| previous.filter(|_| flags & bit != 0);
        let id = match implied_by(implied::NEXT_ID) {
            Some(previous) => previous.next_id().ok_or(Cause::Corrupt("an id is out of range"))?,
            None => self.id()?,
        };
        let (type_id, version) = match implied_by(implied::SAME_TYPE) {
            Some(previous) => previous.versioned_type,
            None => self.versioned_type()?,
        };
        let parent = match implied_by(implied::SAME_PARENT) {
            Some(previous) => previous.parent,
            None => self.optional_id()?,
        };
        let record = Record { id, type_id, version, parent, order: self.order()?, properties: self.properties()? };
        self.previous = Some(Previous::of(&record));
        Ok(record)
    }

    pub(super) fn optional_id(&mut self) -> Result<Option<Id>, Cause> {
        match u64::from_le_bytes(self.array()?) {
            0 => Ok(None),
            run => Ok(Id::new(run, self.uint()?)),
        }
    }

    pub(super) fn id(&mut self) -> Result<Id, Cause> {
        self.optional_id()?.ok_or(Cause::Corrupt("an id is zero"))
    }

    pub(super) fn versioned_type(&mut self) -> Result<(Key, u32), Cause> {
        Ok((self.key()?, narrow(self.uint()?)?))
    }

    pub(super) fn order(&mut self) -> Result<Order, Cause> {
        let size = self.count(limit::NAME_BYTES)?;
        self.utf8(size).map(Order::new)
    }

    #[inline]
    pub(super) fn key(&mut self) -> Result<Key, Cause> {
        let index = self.uint()?;
        let (text, key) = self.string(index)?;
        Ok(*key.get_or_insert_with(|| Key::new(text)))
    }

    /// `depth` is how many lists and maps the value is inside.
    pub(super) fn value(&mut self, depth: usize) -> Result<Value, Cause> {
        Ok(match self.byte()? {
            tag::FALSE => Value::Bool(false),
            tag::TRUE => Value::Bool(true),
            tag::INT => Value::Int(self.int()?),
            tag::NUMBER => Value::Number(self.floats::<1>()?[0]),
            tag::TEXT => Value::Text(self.text()?),
            tag::VEC2 => Value::Vec2(DVec2::from_array(self.floats()?)),
            tag::VEC3 => Value::Vec3(DVec3::from_array(self.floats()?)),
            tag::QUAT => Value::Quat(DQuat::from_array(self.floats()?)),
            tag::COLOUR => Value::Colour(Colour(self.floats()?)),
            tag::REF => Value::Object(self.path()?),
            tag::ASSET => Value::Asset(self.text()?),
            tag::LIST => self.list(limit::VALUE_DEPTH.admit(depth + 1)?)?,
            tag::MAP => self.map(limit::VALUE_DEPTH.admit(depth + 1)?)?,
            tag::BLOB => self.blob()?,
            _ => return Err(Cause::Corrupt("a value is of no known kind")),
        })
    }

    #[inline]
    pub(super) fn byte(&mut self) -> Result<u8, Cause> {
        self.array().map(|[byte]| byte)
    }

    #[inline]
    pub(super) fn array<const N: usize>(&mut self) -> Result<[u8; N], Cause> {
        let Some((bytes, rest)) = self.rest.split_first_chunk() else { return Err(OVERRUN) };
        self.rest = rest;
        Ok(*bytes)
    }

    #[inline]
    pub(super) fn uint(&mut self) -> Result<u64, Cause> {
        match self.rest.first() {
            Some(..ONE_BYTE_VARINTS) => self.byte().map(u64::from),
            _ => self.wide_uint(),
        }
    }

    #[inline]
    fn take(&mut self, size: u64) -> Result<&'a [u8], Cause> {
        let split = usize::try_from(size).ok().and_then(|size| self.rest.split_at_checked(size));
        let Some((bytes, rest)) = split else { return Err(OVERRUN) };
        self.rest = rest;
        Ok(bytes)
    }

    /// A number of things that each take at least a byte, so no more of them than there are bytes left.
    #[inline]
    pub(super) fn count(&mut self, limit: Limit) -> Result<u64, Cause> {
        let count = limit.admit(self.uint()?)?;
        if count <= self.rest.len() as u64 { Ok(count) } else { Err(OVERRUN) }
    }

    fn wide_uint(&mut self) -> Result<u64, Cause> {
        let (number, size) = bincode::decode_from_slice(self.rest, VARINT).map_err(|error| match error {
            bincode::error::DecodeError::UnexpectedEnd { .. } => OVERRUN,
            _ => Cause::Corrupt("an integer is not valid"),
        })?;
        self.rest = &self.rest[size..];
        Ok(number)
    }

    #[inline]
    fn int(&mut self) -> Result<i64, Cause> {
        self.uint().map(|zigzag| (zigzag >> 1) as i64 ^ -((zigzag & 1) as i64))
    }

    #[inline]
    fn utf8(&mut self, size: u64) -> Result<&'a str, Cause> {
        std::str::from_utf8(self.take(size)?).map_err(|_| Cause::Corrupt("a text is not UTF-8"))
    }

    #[inline]
    fn string(&mut self, index: u64) -> Result<&mut (Text, Option<Key>), Cause> {
        match usize::try_from(index).ok().and_then(|index| self.strings.get_mut(index)) {
            Some(entry) => Ok(entry),
            None => Err(Cause::Corrupt("a string is not in the table")),
        }
    }

    pub(super) fn text(&mut self) -> Result<Text, Cause> {
        match self.uint()? {
            odd if odd & 1 == 1 => Ok(self.string(odd >> 1)?.0.clone()),
            even => self.utf8(limit::TEXT_BYTES.admit(even >> 1)?).map(Text::new),
        }
    }

    #[inline]
    fn floats<const N: usize>(&mut self) -> Result<[f64; N], Cause> {
        let forms = self.byte()?;
        let (mut floats, mut number) = ([0.0; N], 0.0);
        for (place, slot) in floats.iter_mut().enumerate() {
            number = match forms >> (2 * place) & 3 {
                float::REPEAT => number,
                float::WHOLE => self.int()? as f64,
                float::SINGLE => f32::from_le_bytes(self.array()?).into(),
                _ => f64::from_le_bytes(self.array()?),
            };
            *slot = limit::finite(number)?;
        }
        Ok(floats)
    }

    fn properties(&mut self) -> Result<Properties, Cause> {
        let count = self.count(limit::PROPERTIES)?;
        let mut entries = Vec::with_capacity(count as usize);
        for _ in 0..count {
            entries.push((self.key()?, self.value(0)?));
        }
        limit::properties(entries)
    }

    fn path(&mut self) -> Result<Option<ObjectPath>, Cause> {
        let Some(parts) = self.count(limit::PATH_IDS)?.checked_sub(1) else { return Ok(None) };
        let object = self.id()?;
        let parts: Vec<Id> = (0..parts).map(|_| self.id()).collect::<Result<_, _>>()?;
        Ok(Some(ObjectPath::new(object, &parts)))
    }

    /// The list grows as items arrive: each of several nested lists could claim all the bytes that are left.
    fn list(&mut self, depth: usize) -> Result<Value, Cause> {
        let items: Result<Vec<Value>, Cause> = (0..self.count(limit::ITEMS)?).map(|_| self.value(depth)).collect();
        Ok(Value::List(items?.into()))
    }

    fn map(&mut self, depth: usize) -> Result<Value, Cause> {
        let mut entries = BTreeMap::new();
        for _ in 0..self.count(limit::ITEMS)? {
            limit::add_entry(&mut entries, self.text()?, self.value(depth)?)?;
        }
        Ok(Value::Map(Arc::new(entries)))
    }

    fn blob(&mut self) -> Result<Value, Cause> {
        let element_size = narrow(self.uint()?)?;
        let mut chunks = Chunks::new();
        for _ in 0..self.count(limit::ITEMS)? {
            let at = [narrow(self.int()?)?, narrow(self.int()?)?, narrow(self.int()?)?];
            let size = self.count(limit::TEXT_BYTES)?;
            limit::add_chunk(&mut chunks, at, self.take(size)?.into())?;
        }
        limit::blob(element_size, chunks)
    }
}

fn narrow<T>(wide: impl TryInto<T>) -> Result<T, Cause> {
    wide.try_into().map_err(|_| Cause::Corrupt("an integer does not fit in 32 bits"))
}
