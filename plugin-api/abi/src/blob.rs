//! Reading and changing a blob a chunk at a time, at a cost that does not depend on its size.

use std::ffi::c_void;

use crate::{MqBytes, MqChunk, MqContext, MqId, MqStatus, MqText};

/// A chunk's key, and a number that differs whenever its bytes do. It means nothing to another run of the editor.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqChunkStamp {
    pub key: [i32; 3],
    pub stamp: u64,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqChunkStampSink {
    pub user: *mut c_void,
    pub put: Option<unsafe extern "C" fn(user: *mut c_void, stamps: *const MqChunkStamp, count: usize)>,
}

/// Receives a chunk, which is valid only until `put` returns.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqChunkSink {
    pub user: *mut c_void,
    pub put: Option<unsafe extern "C" fn(user: *mut c_void, bytes: MqBytes)>,
}

/// `mq.blob/1`. Main thread. A key is three numbers. The functions that read give `MQ_NOTHING` if the object stores no
/// blob called `name` and has no such default.
#[repr(C)]
pub struct MqBlobTable {
    pub size: u32,
    /// Gives one chunk, or `MQ_NOTHING`.
    pub chunk: unsafe extern "C" fn(
        ctx: *mut MqContext,
        id: MqId,
        name: MqText,
        key: *const i32,
        sink: MqChunkSink,
    ) -> MqStatus,
    /// Gives the stamps of the chunks in an inclusive box of keys, in order.
    pub chunk_stamps: unsafe extern "C" fn(
        ctx: *mut MqContext,
        id: MqId,
        name: MqText,
        least: *const i32,
        most: *const i32,
        sink: MqChunkStampSink,
    ) -> MqStatus,
    /// Fills `stamp` with a number that differs whenever any chunk does.
    pub stamp: unsafe extern "C" fn(ctx: *mut MqContext, id: MqId, name: MqText, stamp: *mut u64) -> MqStatus,
    /// Replaces chunks, or removes those that are given with no bytes, straight in the record. In a context that may
    /// edit.
    pub store_chunks: unsafe extern "C" fn(
        ctx: *mut MqContext,
        id: MqId,
        name: MqText,
        chunks: *const MqChunk,
        count: usize,
    ) -> MqStatus,
}
