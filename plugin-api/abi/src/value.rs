//! Values that describe themselves.
//!
//! The kinds are those that scene files can hold, so there will be no others, and none of these structs will grow.
//! What more there is to say about a value is said by its property.

use std::ffi::c_void;

use crate::{MqBytes, MqIds, MqText};

pub type MqKind = u32;
/// No value. Where a kind is asked for, any kind.
pub const MQ_KIND_NONE: MqKind = 0;
/// In `whole`, as 0 or 1.
pub const MQ_KIND_BOOL: MqKind = 1;
/// In `whole`.
pub const MQ_KIND_INT: MqKind = 2;
/// In `numbers[0]`. Every number must be finite.
pub const MQ_KIND_NUMBER: MqKind = 3;
/// In `text`.
pub const MQ_KIND_TEXT: MqKind = 4;
/// In `numbers`: x, y.
pub const MQ_KIND_VEC2: MqKind = 5;
/// In `numbers`: x, y, z.
pub const MQ_KIND_VEC3: MqKind = 6;
/// In `numbers`: x, y, z, w.
pub const MQ_KIND_QUAT: MqKind = 7;
/// In `numbers`: sRGB red, green, blue and alpha, from 0 to 1.
pub const MQ_KIND_COLOUR: MqKind = 8;
/// In `path`: an object's id, then those of the parts inside it. Empty for no object.
pub const MQ_KIND_OBJECT: MqKind = 9;
/// In `text`: a path relative to the scene's folder, or a name such as `builtin:cube`.
pub const MQ_KIND_ASSET: MqKind = 10;
/// In `list`.
pub const MQ_KIND_LIST: MqKind = 11;
/// In `map`.
pub const MQ_KIND_MAP: MqKind = 12;
/// In `blob`.
pub const MQ_KIND_BLOB: MqKind = 13;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqValues {
    pub ptr: *const MqValue,
    pub len: usize,
}

/// Entries with different names.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqEntries {
    pub ptr: *const MqEntry,
    pub len: usize,
}

/// A part of a blob, which is undone, merged and saved apart from the others. The key means what the type wants it to.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqChunk {
    pub key: [i32; 3],
    pub bytes: MqBytes,
}

/// Bulk data: chunks with different keys, each a whole number of elements.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqBlob {
    pub chunks: *const MqChunk,
    pub len: usize,
    /// In bytes.
    pub element_size: u32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union MqData {
    pub numbers: [f64; 4],
    pub whole: i64,
    pub text: MqText,
    pub path: MqIds,
    pub list: MqValues,
    pub map: MqEntries,
    pub blob: MqBlob,
}

/// `kind` says which member of `data` is set.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqValue {
    pub kind: MqKind,
    pub data: MqData,
}

/// A named value: a property, or an item of a map.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqEntry {
    pub name: MqText,
    pub value: MqValue,
}

/// Receives values. Each is valid only until `put` returns.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqValueSink {
    pub user: *mut c_void,
    pub put: Option<unsafe extern "C" fn(user: *mut c_void, value: *const MqValue)>,
}
