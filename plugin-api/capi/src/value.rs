//! Ids and values.

use std::collections::BTreeMap;
use std::ffi::{CStr, c_char};
use std::sync::Arc;

use maquette_game::glam::{DQuat, DVec2, DVec3};
use maquette_game::model::{Colour, Text, limits};
use maquette_game::{Id, Value};
use maquette_marshal::{Arena, abi_kind, slice};

use crate::call::{lend, string};
use crate::status::{Failure, Outcome};

/// Names an object, in the editor and in the game alike. A `run` of zero means no object.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct MqgId {
    pub run: u64,
    pub serial: u64,
}

impl MqgId {
    pub(crate) fn of(id: impl Into<Option<Id>>) -> Self {
        id.into().map_or_else(Self::default, |id| Self { run: id.run(), serial: id.serial() })
    }

    pub(crate) fn get(self) -> Option<Id> {
        Id::new(self.run, self.serial)
    }

    pub(crate) fn require(self, what: &str) -> Outcome<Id> {
        self.get().ok_or_else(|| Failure::misuse(format!("`{what}` is no object")))
    }
}

/// What a value holds, and in which of its fields.
pub type MqgKind = u32;
/// No value.
pub const MQG_KIND_NONE: MqgKind = 0;
/// In `whole`, as 0 or 1. The library gives it in `numbers[0]` too.
pub const MQG_KIND_BOOL: MqgKind = 1;
/// In `whole`. The library gives it in `numbers[0]` too.
pub const MQG_KIND_INT: MqgKind = 2;
/// In `numbers[0]`. Every number is finite.
pub const MQG_KIND_NUMBER: MqgKind = 3;
/// In `text`, of `length` bytes. Coming from the game, a `length` of zero means up to the zero byte.
pub const MQG_KIND_TEXT: MqgKind = 4;
/// In `numbers`: x, y.
pub const MQG_KIND_VEC2: MqgKind = 5;
/// In `numbers`: x, y, z.
pub const MQG_KIND_VEC3: MqgKind = 6;
/// In `numbers`: x, y, z, w.
pub const MQG_KIND_QUAT: MqgKind = 7;
/// In `numbers`: sRGB red, green, blue and alpha, from 0 to 1.
pub const MQG_KIND_COLOUR: MqgKind = 8;
/// In `object`, which may be none.
pub const MQG_KIND_OBJECT: MqgKind = 9;
/// As text is: a file for `mqg_asset_path`, a name such as `builtin:cube`, or empty for none.
pub const MQG_KIND_ASSET: MqgKind = 10;
/// In `items`, of which there are `length`.
pub const MQG_KIND_LIST: MqgKind = 11;
/// As a list is, and each item has a `name`.
pub const MQG_KIND_MAP: MqgKind = 12;
/// Bulk data, which the game can only read. `whole` is its element size, and each of its `items` is a chunk: `length`
/// bytes in `text`, at the place in `numbers`.
pub const MQG_KIND_BLOB: MqgKind = 13;

/// A value of any kind. In one from the library, `text` and `name` are never null, and unused numbers are zero.
/// There will be no other kinds, so it has no `size`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqgValue {
    pub kind: MqgKind,
    pub whole: i64,
    pub numbers: [f64; 4],
    pub object: MqgId,
    pub text: *const c_char,
    pub items: *const MqgValue,
    pub length: usize,
    /// Of an item of a map.
    pub name: *const c_char,
}

impl MqgValue {
    pub(crate) fn none() -> Self {
        let (whole, numbers, object, length) = Default::default();
        let (text, name) = (c"".as_ptr(), c"".as_ptr());
        Self { kind: MQG_KIND_NONE, whole, numbers, object, text, items: std::ptr::null(), length, name }
    }

    pub(crate) fn of(value: &Value, arena: &mut Arena) -> Self {
        let plain = Self { kind: abi_kind(value.kind()), numbers: value.floats().0, ..Self::none() };
        let counted = |whole: i64| Self { whole, numbers: [whole as f64, 0.0, 0.0, 0.0], ..plain };
        match value {
            Value::Bool(yes) => counted((*yes).into()),
            Value::Int(whole) => counted(*whole),
            Value::Text(text) | Value::Asset(text) => plain.with_bytes(text.as_bytes(), arena),
            Value::Object(_) => Self { object: MqgId::of(value.to::<Id>()), ..plain },
            Value::List(items) => plain.with_items(items.iter().map(|item| Self::of(item, arena)).collect(), arena),
            Value::Map(entries) => Self::map(entries.iter().map(|(name, value)| (name.as_str(), value)), arena),
            Value::Blob(blob) => {
                let chunk = |([x, y, z], bytes): (&[i32; 3], &Arc<[u8]>)| {
                    Self { numbers: [*x, *y, *z, 0].map(f64::from), ..plain }.with_bytes(bytes, arena)
                };
                let chunks = blob.chunks.iter().map(chunk).map(|chunk| Self { kind: MQG_KIND_TEXT, ..chunk });
                Self { whole: blob.element_size.into(), ..plain }.with_items(chunks.collect(), arena)
            }
            _ => plain,
        }
    }

    pub(crate) fn map<'a>(entries: impl Iterator<Item = (&'a str, &'a Value)>, arena: &mut Arena) -> Self {
        let items = entries.map(|(name, value)| Self { name: lend(name.as_bytes(), arena), ..Self::of(value, arena) });
        Self { kind: MQG_KIND_MAP, ..Self::none() }.with_items(items.collect(), arena)
    }

    fn with_bytes(self, bytes: &[u8], arena: &mut Arena) -> Self {
        Self { text: lend(bytes, arena), length: bytes.len(), ..self }
    }

    fn with_items(self, items: Vec<Self>, arena: &mut Arena) -> Self {
        let (items, length) = arena.keep(items);
        Self { items, length, ..self }
    }

    /// # Safety
    ///
    /// Each pointer that its kind uses must be null or valid.
    pub(crate) unsafe fn copy(&self) -> Outcome<Value> {
        // SAFETY: promised by the caller.
        unsafe { self.copy_within(limits::VALUE_DEPTH) }
    }

    unsafe fn copy_within(&self, depth: usize) -> Outcome<Value> {
        let [x, y, z, _] = self.numbers;
        // SAFETY: promised by the caller.
        Ok(unsafe {
            match self.kind {
                MQG_KIND_BOOL => Value::Bool(self.whole != 0),
                MQG_KIND_INT => Value::Int(self.whole),
                MQG_KIND_NUMBER => Value::Number(x),
                MQG_KIND_TEXT => Value::Text(self.copy_text()?),
                MQG_KIND_VEC2 => Value::Vec2(DVec2::new(x, y)),
                MQG_KIND_VEC3 => Value::Vec3(DVec3::new(x, y, z)),
                MQG_KIND_QUAT => Value::Quat(DQuat::from_array(self.numbers)),
                MQG_KIND_COLOUR => Value::Colour(Colour(self.numbers)),
                MQG_KIND_OBJECT => Value::Object(self.object.get().map(Into::into)),
                MQG_KIND_ASSET => Value::Asset(self.copy_text()?),
                MQG_KIND_LIST | MQG_KIND_MAP if depth == 0 => {
                    return Err(Failure::misuse("lists and maps are nested too deeply"));
                }
                MQG_KIND_LIST => {
                    let items = slice(self.items, self.length)?.iter().map(|item| item.copy_within(depth - 1));
                    Value::List(items.collect::<Outcome<_>>()?)
                }
                MQG_KIND_MAP => {
                    let entry = |item: &Self| Ok((string(item.name, "name")?.into(), item.copy_within(depth - 1)?));
                    let entries = slice(self.items, self.length)?.iter().map(entry);
                    Value::Map(Arc::new(entries.collect::<Outcome<BTreeMap<Text, Value>>>()?))
                }
                kind => return Err(Failure::misuse(format!("a game cannot give a value of the kind {kind}"))),
            }
        })
    }

    unsafe fn copy_text(&self) -> Outcome<Text> {
        // SAFETY: promised by the caller.
        unsafe {
            if self.length == 0 {
                return string(self.text, "text").map(Text::new);
            }
            let text = std::str::from_utf8(slice(self.text.cast(), self.length)?);
            text.map(Text::new).map_err(|_| Failure::misuse("`text` is not UTF-8"))
        }
    }
}

/// The item of a map that has this name. It is never null: where there is none, it is a value of no kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqg_entry(map: *const MqgValue, name: *const c_char) -> *const MqgValue {
    struct Shared(MqgValue);
    // SAFETY: it points only at constants.
    unsafe impl Sync for Shared {}
    // SAFETY: as above.
    unsafe impl Send for Shared {}
    static NONE: std::sync::LazyLock<Shared> = std::sync::LazyLock::new(|| Shared(MqgValue::none()));
    // SAFETY: the game promises its pointers.
    unsafe {
        let map = map.as_ref().filter(|map| map.kind == MQG_KIND_MAP && !name.is_null());
        let items = map.and_then(|map| slice(map.items, map.length).ok()).unwrap_or_default();
        let is_named = |item: &&MqgValue| !item.name.is_null() && CStr::from_ptr(item.name) == CStr::from_ptr(name);
        items.iter().find(is_named).unwrap_or(&NONE.0)
    }
}
