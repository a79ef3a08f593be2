//! The checks that every reader makes before it allocates or accepts something.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use maquette_model::{Blob, ChunkKey, Chunks, Key, Order, Properties, Text, Value, limits};

use crate::Cause;

/// One of [`limits`], with the words that a message needs.
#[derive(Clone, Copy)]
pub(crate) struct Limit(u64, &'static str);

pub(crate) const FILE_BYTES: Limit = Limit(limits::FILE_BYTES, "bytes in a file");
pub(crate) const OBJECTS: Limit = Limit(limits::OBJECTS as u64, "objects in a scene");
pub(crate) const TYPES: Limit = Limit(limits::TYPES as u64, "types in a scene");
pub(crate) const PROPERTIES: Limit = Limit(limits::PROPERTIES as u64, "properties on an object or type");
pub(crate) const ITEMS: Limit = Limit(limits::ITEMS as u64, "items in a list, map or blob");
pub(crate) const VALUE_DEPTH: Limit = Limit(limits::VALUE_DEPTH as u64, "levels of nested lists and maps");
pub(crate) const NAME_BYTES: Limit = Limit(limits::NAME_BYTES as u64, "bytes in a name or order key");
pub(crate) const TEXT_BYTES: Limit = Limit(limits::TEXT_BYTES as u64, "bytes in a text or blob chunk");
pub(crate) const PATH_IDS: Limit = Limit(limits::PATH_IDS as u64, "ids in a reference");

impl Limit {
    /// `amount`, if it is within the limit.
    #[inline]
    pub(crate) fn admit<N: TryInto<u64> + Copy>(self, amount: N) -> Result<N, Cause> {
        match amount.try_into() {
            Ok(wide) if wide <= self.0 => Ok(amount),
            _ => Err(self.exceeded()),
        }
    }

    pub(crate) fn exceeded(self) -> Cause {
        Cause::OverLimit { what: self.1, limit: self.0 }
    }
}

pub(crate) fn key(name: &str) -> Result<Key, Cause> {
    match NAME_BYTES.admit(name.len())? {
        0 => Err(Cause::malformed("the name of a type or property may not be empty")),
        _ => Ok(Key::new(name)),
    }
}

#[inline]
pub(crate) fn text(text: &str) -> Result<Text, Cause> {
    TEXT_BYTES.admit(text.len()).map(|_| text.into())
}

#[inline]
pub(crate) fn order(text: &str) -> Result<Order, Cause> {
    NAME_BYTES.admit(text.len()).map(|_| Order::new(text))
}

#[inline]
pub(crate) fn finite(number: f64) -> Result<f64, Cause> {
    if number.is_finite() { Ok(number) } else { Err(Cause::NotFinite) }
}

pub(crate) fn properties(entries: Vec<(Key, Value)>) -> Result<Properties, Cause> {
    Properties::from_entries(entries).map_err(|name| Cause::duplicate("property", &name))
}

pub(crate) fn add_fact(facts: &mut Properties, name: Key, value: Value) -> Result<(), Cause> {
    PROPERTIES.admit(facts.len() + 1)?;
    facts.set(name, Some(value)).map_or(Ok(()), |_| Err(Cause::duplicate("fact", &name)))
}

pub(crate) fn add_entry(map: &mut BTreeMap<Text, Value>, name: Text, value: Value) -> Result<(), Cause> {
    ITEMS.admit(map.len() + 1)?;
    match map.entry(name) {
        Entry::Vacant(slot) => slot.insert(value),
        Entry::Occupied(taken) => return Err(Cause::duplicate("map key", taken.key())),
    };
    Ok(())
}

pub(crate) fn add_chunk(chunks: &mut Chunks, at @ [x, y, z]: ChunkKey, bytes: Arc<[u8]>) -> Result<(), Cause> {
    ITEMS.admit(chunks.len() + 1)?;
    match chunks.insert(at, bytes) {
        Some(_) => Err(Cause::duplicate("blob chunk", &format!("{x},{y},{z}"))),
        None => Ok(()),
    }
}

pub(crate) fn blob(element_size: u32, chunks: Chunks) -> Result<Value, Cause> {
    let blob = Value::Blob(Arc::new(Blob { element_size, chunks }));
    blob.validate()?;
    Ok(blob)
}
