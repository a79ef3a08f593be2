//! File formats: readers and writers of records.

use std::ffi::c_void;

use crate::{MqBytes, MqContext, MqEntries, MqId, MqProperty, MqStatus, MqText, MqTexts};

/// What it writes reads back exactly, so a scene can be saved in it. Without this, a file opens as an untitled import.
pub const MQ_FORMAT_LOSSLESS: u32 = 1 << 0;
/// It is offered first for a new file.
pub const MQ_FORMAT_USUAL: u32 = 1 << 1;
/// Its `export_scene` needs only the objects' values. Nothing is asked what it looks like, so the export lists no
/// models, lights or cameras, and costs no triangles.
pub const MQ_FORMAT_VALUES_ONLY: u32 = 1 << 2;
/// Its files are for another editor, so a copy that `export_scene` writes keeps editor-only objects and values.
pub const MQ_FORMAT_FOR_EDITORS: u32 = 1 << 3;
/// Its `export_scene` writes again what its `read` has read, so a merge of its files may be written in it, though it is
/// not lossless for every scene.
pub const MQ_FORMAT_WRITES_BACK: u32 = 1 << 4;

/// Its functions are optional, run on any thread, perhaps several at once, and cannot reach the open scene.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqFormat {
    pub size: u32,
    /// `MQ_FORMAT_` bits.
    pub flags: u32,
    pub id: MqText,
    pub label: MqText,
    /// How its files' names end, in lower case, such as `.mq.json`. The first is used for new files.
    pub endings: MqTexts,
    pub user: *mut c_void,
    /// Turns the file's `bytes` into records. `path` is absolute. A failure should name the place in the file.
    pub read:
        Option<unsafe extern "C" fn(user: *mut c_void, ctx: *mut MqContext, path: MqText, bytes: MqBytes) -> MqStatus>,
    /// Turns the scene into bytes. The editor puts them in place only if this succeeds.
    pub write: Option<unsafe extern "C" fn(user: *mut c_void, ctx: *mut MqContext, path: MqText) -> MqStatus>,
    /// Writes the scene for a game, from `mq.export/1`. Exports use it in place of `write`.
    pub export_scene: Option<unsafe extern "C" fn(user: *mut c_void, ctx: *mut MqContext, path: MqText) -> MqStatus>,
    /// What an export target may set for `export_scene`.
    pub options: *const MqProperty,
    pub option_count: usize,
    /// Empty, or the type of object that it exists to write. Among formats with the same ending, it is then the first
    /// choice for exporting a scene that has such an object, and the last for any other.
    pub for_type: MqText,
}

/// A type, as a scene carries it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqDeclaration {
    pub size: u32,
    pub version: u32,
    pub type_id: MqText,
    pub defaults: MqEntries,
    /// Values by the name of a fact. `identifies`, `measures`, `tied` and `weak` each list the properties that have that
    /// flag. More may come, of any kind, so a format keeps those that it does not know.
    pub facts: MqEntries,
}

/// One object as it is saved. Asset paths are relative to the file's folder.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqRecord {
    pub size: u32,
    /// The version of the type.
    pub version: u32,
    pub id: MqId,
    pub type_id: MqText,
    pub parent: MqId,
    /// Siblings sort by these bytes, and then by id.
    pub order: MqText,
    /// Only the values that the object stores.
    pub properties: MqEntries,
}

/// Receives a scene. A failure ends the listing.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqSceneSink {
    pub user: *mut c_void,
    /// Called once and first, with the types in use, sorted by id.
    pub declarations:
        Option<unsafe extern "C" fn(user: *mut c_void, declarations: *const MqDeclaration, count: usize) -> MqStatus>,
    /// Called with batches of records, sorted by id.
    pub records: Option<unsafe extern "C" fn(user: *mut c_void, records: *const MqRecord, count: usize) -> MqStatus>,
}

/// `mq.format/1`. On the thread of a format's `read` or `write`.
#[repr(C)]
pub struct MqFormatTable {
    pub size: u32,
    /// In `read`: adds a type's declaration.
    pub declare: unsafe extern "C" fn(ctx: *mut MqContext, declaration: *const MqDeclaration) -> MqStatus,
    /// In `read`: adds records, in any order.
    pub add_records: unsafe extern "C" fn(ctx: *mut MqContext, records: *const MqRecord, count: usize) -> MqStatus,
    /// In `write`: lists the scene. The sink may call `output`.
    pub scene: unsafe extern "C" fn(ctx: *mut MqContext, sink: MqSceneSink) -> MqStatus,
    /// In `write` or `export_scene`: appends to the file.
    pub output: unsafe extern "C" fn(ctx: *mut MqContext, bytes: MqBytes) -> MqStatus,
}
