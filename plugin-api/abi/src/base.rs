//! The plugin's descriptor, contexts, statuses, text and ids.

use std::ffi::{c_char, c_void};

/// Changes only if old plugins could no longer work.
pub const MQ_ABI_VERSION: u32 = 1;

/// How a call went. Negative is a failure, whose message the context holds.
pub type MqStatus = i32;
/// Done, or yes.
pub const MQ_OK: MqStatus = 0;
/// No failure, but nothing to give: no such property, no hit, not handled, or no.
pub const MQ_NOTHING: MqStatus = 1;
/// It could not be done.
pub const MQ_FAILED: MqStatus = -1;
/// The call broke a rule of the ABI: a null pointer, bad UTF-8, or a function that this context does not allow.
pub const MQ_MISUSE: MqStatus = -2;
/// The callee caught a panic or an exception. A plugin that returns this is quarantined.
pub const MQ_PANICKED: MqStatus = -3;

/// UTF-8, not terminated.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqText {
    pub ptr: *const c_char,
    pub len: usize,
}

/// An array of texts. Here and in the other slices, `len` counts items.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqTexts {
    pub ptr: *const MqText,
    pub len: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqBytes {
    pub ptr: *const u8,
    pub len: usize,
}

/// Names an object. A `run` of zero means no object, or the root of the scene.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqId {
    pub run: u64,
    pub serial: u64,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqIds {
    pub ptr: *const MqId,
    pub len: usize,
}

/// Receives ids, in one or more batches.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqIdSink {
    pub user: *mut c_void,
    pub put: Option<unsafe extern "C" fn(user: *mut c_void, ids: MqIds)>,
}

/// The first argument of every function in a table. Only the editor makes one.
#[repr(C)]
pub struct MqContext {
    /// The table with this name, such as `mq.objects/1`, or null if this editor has none. Any thread.
    pub table: unsafe extern "C" fn(ctx: *mut MqContext, name: MqText) -> *const c_void,
}

/// A function of the plugin's that takes only a context.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqCallback {
    pub user: *mut c_void,
    pub call: Option<unsafe extern "C" fn(user: *mut c_void, ctx: *mut MqContext) -> MqStatus>,
}

/// What a library's `maquette_plugin` function returns. It must stay valid while the library is loaded.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqPlugin {
    pub size: u32,
    /// `MQ_ABI_VERSION`.
    pub abi_version: u32,
    /// Unique among plugins, such as `dungeon` or `core.objects`.
    pub id: MqText,
    /// For people, such as `1.2.0`.
    pub version: MqText,
    /// The ids of plugins that must be started first.
    pub dependencies: MqTexts,
    /// Says what the plugin adds, through `mq.registry/1`. If it fails, nothing is added.
    pub start: Option<unsafe extern "C" fn(ctx: *mut MqContext) -> MqStatus>,
}
