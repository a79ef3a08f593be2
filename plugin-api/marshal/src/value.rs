//! Ids and values, and the sinks that carry them.

use std::ffi::c_void;
use std::sync::Arc;

use maquette_abi::*;
use maquette_model::glam::{DQuat, DVec2, DVec3};
use maquette_model::{Blob, Colour, Id, Kind, ObjectPath, Text, Value, limits};

use crate::{Arena, FromAbi, Lend, Misuse, slice};

impl Lend for Option<Id> {
    type Abi = MqId;

    #[inline]
    fn lend(&self, _: &mut Arena) -> MqId {
        self.map_or(MqId { run: 0, serial: 0 }, |id| MqId { run: id.run(), serial: id.serial() })
    }
}

impl Lend for [Id] {
    type Abi = MqIds;

    fn lend(&self, arena: &mut Arena) -> MqIds {
        let ids = self.iter().map(|&id| Some(id).lend(arena)).collect();
        let (ptr, len) = arena.keep(ids);
        MqIds { ptr, len }
    }
}

impl FromAbi<MqId> for Id {
    #[inline]
    unsafe fn from_abi(abi: &MqId) -> Result<Self, Misuse> {
        Id::new(abi.run, abi.serial).ok_or(Misuse("an id is zero"))
    }
}

impl FromAbi<MqIds> for Vec<Id> {
    unsafe fn from_abi(abi: &MqIds) -> Result<Self, Misuse> {
        // SAFETY: promised by the caller.
        unsafe { slice(abi.ptr, abi.len)?.iter().map(|id| Id::from_abi(id)).collect() }
    }
}

/// The ABI's number for a kind.
#[inline]
pub fn abi_kind(kind: Kind) -> MqKind {
    kind as MqKind + 1
}

/// The kind with this number, or `None` for `MQ_KIND_NONE` and for one that we do not know.
pub fn model_kind(kind: MqKind) -> Option<Kind> {
    Kind::ALL.get((kind as usize).checked_sub(1)?).copied()
}

impl Lend for Value {
    type Abi = MqValue;

    #[inline]
    fn lend(&self, arena: &mut Arena) -> MqValue {
        let mut data = MqData { numbers: self.floats().0 };
        match self {
            Value::Bool(yes) => data.whole = i64::from(*yes),
            Value::Int(whole) => data.whole = *whole,
            Value::Text(text) | Value::Asset(text) => data.text = text.lend(arena),
            Value::Object(Some(path)) => data.path = [&[path.object()], path.parts()].concat().lend(arena),
            Value::List(items) => {
                let items = items.iter().map(|item| item.lend(arena)).collect();
                let (ptr, len) = arena.keep(items);
                data.list = MqValues { ptr, len };
            }
            Value::Map(entries) => data.map = arena.entries(entries.iter().map(|(name, item)| (name.as_str(), item))),
            Value::Blob(blob) => {
                let chunks =
                    blob.chunks.iter().map(|(&key, bytes)| MqChunk { key, bytes: bytes.lend(arena) }).collect();
                let (chunks, len) = arena.keep(chunks);
                data.blob = MqBlob { chunks, len, element_size: blob.element_size };
            }
            _ => {}
        }
        MqValue { kind: abi_kind(self.kind()), data }
    }
}

impl Arena {
    /// Lends named values.
    pub fn entries<'a>(&mut self, entries: impl Iterator<Item = (&'a str, &'a Value)>) -> MqEntries {
        let entries = entries.map(|(name, value)| MqEntry { name: name.lend(self), value: value.lend(self) }).collect();
        let (ptr, len) = self.keep(entries);
        MqEntries { ptr, len }
    }

    /// Lends a value by address, or null for none.
    pub fn optional(&mut self, value: Option<&Value>) -> *const MqValue {
        value.map_or(std::ptr::null(), |value| {
            let value = value.lend(self);
            self.keep(vec![value]).0
        })
    }
}

impl FromAbi<MqValue> for Value {
    #[inline]
    unsafe fn from_abi(abi: &MqValue) -> Result<Self, Misuse> {
        // SAFETY: promised by the caller.
        unsafe { copy_within(abi, limits::VALUE_DEPTH) }
    }
}

/// A null pointer, like `MQ_KIND_NONE`, is no value.
impl FromAbi<*const MqValue> for Option<Value> {
    #[inline]
    unsafe fn from_abi(abi: &*const MqValue) -> Result<Self, Misuse> {
        // SAFETY: promised by the caller.
        unsafe {
            abi.as_ref().filter(|value| value.kind != MQ_KIND_NONE).map(|value| Value::from_abi(value)).transpose()
        }
    }
}

/// The kinds that are only numbers. It is inlined, so that a get of one need never build the value in memory.
#[inline(always)]
unsafe fn plain_value(abi: &MqValue) -> Option<Value> {
    let data = &abi.data;
    // SAFETY: `kind` says which field of the union is set.
    Some(unsafe {
        match abi.kind {
            MQ_KIND_BOOL => Value::Bool(data.whole != 0),
            MQ_KIND_INT => Value::Int(data.whole),
            MQ_KIND_NUMBER => Value::Number(data.numbers[0]),
            MQ_KIND_VEC2 => Value::Vec2(DVec2::new(data.numbers[0], data.numbers[1])),
            MQ_KIND_VEC3 => Value::Vec3(DVec3::new(data.numbers[0], data.numbers[1], data.numbers[2])),
            MQ_KIND_QUAT => Value::Quat(DQuat::from_array(data.numbers)),
            MQ_KIND_COLOUR => Value::Colour(Colour(data.numbers)),
            _ => return None,
        }
    })
}

/// Makes `value` a copy of `abi`. Text that is already the same is neither checked nor copied again.
#[inline]
pub(crate) unsafe fn overwrite(value: &mut Value, abi: &MqValue) -> Result<(), Misuse> {
    // SAFETY: `kind` says which field of the union is set, and the caller promises its pointers.
    unsafe {
        match (&*value, abi.kind) {
            (Value::Text(text), MQ_KIND_TEXT) | (Value::Asset(text), MQ_KIND_ASSET)
                if text.as_bytes() == slice::<u8>(abi.data.text.ptr.cast(), abi.data.text.len)? => {}
            _ => match plain_value(abi) {
                Some(plain) => *value = plain,
                None => *value = Value::from_abi(abi)?,
            },
        }
    }
    Ok(())
}

unsafe fn copy_within(abi: &MqValue, depth: usize) -> Result<Value, Misuse> {
    let data = &abi.data;
    // SAFETY: `kind` says which field of the union is set, and the caller promises its pointers.
    Ok(unsafe {
        match abi.kind {
            MQ_KIND_TEXT => Value::Text(Text::from_abi(&data.text)?),
            MQ_KIND_OBJECT => {
                let ids = Vec::<Id>::from_abi(&data.path)?;
                Value::Object(ids.split_first().map(|(&object, parts)| ObjectPath::new(object, parts)))
            }
            MQ_KIND_ASSET => Value::Asset(Text::from_abi(&data.text)?),
            MQ_KIND_LIST | MQ_KIND_MAP if depth == 0 => return Err(Misuse("lists and maps are nested too deeply")),
            MQ_KIND_LIST => {
                let items = slice(data.list.ptr, data.list.len)?.iter().map(|item| copy_within(item, depth - 1));
                Value::List(items.collect::<Result<_, _>>()?)
            }
            MQ_KIND_MAP => {
                let entry = |entry: &MqEntry| Ok((Text::from_abi(&entry.name)?, copy_within(&entry.value, depth - 1)?));
                Value::Map(Arc::new(slice(data.map.ptr, data.map.len)?.iter().map(entry).collect::<Result<_, _>>()?))
            }
            MQ_KIND_BLOB => {
                let chunk = |chunk: &MqChunk| Ok((chunk.key, slice(chunk.bytes.ptr, chunk.bytes.len)?.into()));
                let chunks = slice(data.blob.chunks, data.blob.len)?.iter().map(chunk).collect::<Result<_, _>>()?;
                Value::Blob(Arc::new(Blob { element_size: data.blob.element_size, chunks }))
            }
            _ => plain_value(abi).ok_or(Misuse("a value has no known kind"))?,
        }
    })
}

/// A sink that passes each value to `receive`, which must not panic. It is valid while `receive` is borrowed.
#[inline]
pub fn value_sink<F: FnMut(Result<Value, Misuse>)>(receive: &mut F) -> MqValueSink {
    unsafe extern "C" fn put<F: FnMut(Result<Value, Misuse>)>(user: *mut c_void, value: *const MqValue) {
        // SAFETY: `user` is the borrow below, and the ABI promises the value.
        unsafe {
            if let Some(value) = Option::<Value>::from_abi(&value).transpose() {
                (*user.cast::<F>())(value);
            }
        }
    }
    MqValueSink { user: std::ptr::from_mut(receive).cast(), put: Some(put::<F>) }
}

/// A sink that leaves its value in `out`, if that is of the kind that `T` is. It is valid while `out` is borrowed.
#[inline]
pub fn typed_sink<T: for<'v> TryFrom<&'v Value>>(out: &mut Option<T>) -> MqValueSink {
    unsafe extern "C" fn put<T: for<'v> TryFrom<&'v Value>>(user: *mut c_void, value: *const MqValue) {
        // SAFETY: `user` is the borrow below, and the ABI promises the value.
        unsafe {
            let Some(value) = value.as_ref() else { return };
            *user.cast::<Option<T>>() = match plain_value(value) {
                // It owns nothing, so there is nothing to drop.
                Some(plain) => std::mem::ManuallyDrop::new(plain).to(),
                None => Value::from_abi(value).ok().and_then(|value| value.to()),
            };
        }
    }
    MqValueSink { user: std::ptr::from_mut(out).cast(), put: Some(put::<T>) }
}

/// A sink that appends to `ids`. It is valid while `ids` is borrowed.
pub fn id_sink(ids: &mut Vec<Id>) -> MqIdSink {
    unsafe extern "C" fn put(user: *mut c_void, ids: MqIds) {
        // SAFETY: `user` is the borrow below, and the ABI promises the ids.
        let (list, ids) = unsafe { (&mut *user.cast::<Vec<Id>>(), slice(ids.ptr, ids.len).unwrap_or_default()) };
        list.extend(ids.iter().filter_map(|id| Id::new(id.run, id.serial)));
    }
    MqIdSink { user: std::ptr::from_mut(ids).cast(), put: Some(put) }
}

/// Gives a value to the other side's sink. A sink with no function wants nothing.
///
/// # Safety
///
/// The sink must still be valid.
#[inline]
pub unsafe fn put_value(sink: MqValueSink, value: &Value) {
    if let Some(put) = sink.put {
        let mut arena = Arena::default();
        // SAFETY: promised by the caller.
        unsafe { put(sink.user, &value.lend(&mut arena)) }
    }
}

/// Gives ids to the other side's sink.
///
/// # Safety
///
/// The sink must still be valid.
pub unsafe fn put_ids(sink: MqIdSink, ids: &[Id]) {
    if let Some(put) = sink.put {
        let mut arena = Arena::default();
        // SAFETY: promised by the caller.
        unsafe { put(sink.user, ids.lend(&mut arena)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_crosses_the_abi_and_back() {
        let id = Id::new(7, 9).unwrap();
        let blob = Blob { element_size: 2, chunks: [([1, -2, 3], Arc::from([1, 2, 3, 4]))].into() };
        let mut values: Vec<Value> = Kind::ALL.map(Kind::blank).into();
        values.extend([true.into(), i64::MIN.into(), (-0.0).into(), "é\0".into(), Value::asset("a.glb")]);
        values.extend([DVec2::new(1.0, 2.0).into(), DVec3::new(1.0, 2.0, 3.0).into(), Colour::hex(0x102030).into()]);
        values.extend([Value::Object(Some(ObjectPath::new(id, &[id]))), Value::Blob(Arc::new(blob))]);
        let value = Value::map([("all", Value::list(values))]);
        let mut arena = Arena::default();
        // SAFETY: the value and the arena outlive the copy.
        assert_eq!(unsafe { Value::from_abi(&value.lend(&mut arena)) }, Ok(value));
    }

    #[test]
    fn a_list_that_contains_itself_is_refused() {
        let mut value = MqValue { kind: MQ_KIND_LIST, data: MqData { whole: 0 } };
        value.data.list = MqValues { ptr: &raw const value, len: 1 };
        // SAFETY: the list's one item is `value`.
        assert!(unsafe { Value::from_abi(&value) }.is_err());
    }
}
