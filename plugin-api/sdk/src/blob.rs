//! Reading and changing an object's blobs a chunk at a time.

use std::ffi::c_void;
use std::sync::Arc;

use maquette_abi::*;
use maquette_marshal::{Arena, Lend, slice};
use maquette_model::ChunkKey;

use crate::call::{lend, tables};
use crate::{Object, Result};

/// Getting a blob as a value copies all of it. These cost only the chunks that they name.
impl Object<'_> {
    /// One chunk of the blob `name`.
    pub fn chunk(self, name: &str, key: ChunkKey) -> Option<Arc<[u8]>> {
        unsafe extern "C" fn put(user: *mut c_void, bytes: MqBytes) {
            // SAFETY: `user` is `found` below, and the editor promises the bytes.
            unsafe { *user.cast::<Option<Arc<[u8]>>>() = slice(bytes.ptr, bytes.len).ok().map(Arc::from) };
        }
        let (ctx, mut found) = (self.editor().0, None::<Arc<[u8]>>);
        let sink = MqChunkSink { user: (&raw mut found).cast(), put: Some(put) };
        // SAFETY: the context is valid, and the key and the sink outlast the call.
        ctx.or_log(unsafe { (tables().blob.chunk)(ctx.raw, abi_id(self), lend(name), key.as_ptr(), sink) });
        found
    }

    /// The chunks that exist in an inclusive box of keys, each with a number that differs whenever its bytes do.
    pub fn chunk_stamps(self, name: &str, least: ChunkKey, most: ChunkKey) -> Vec<(ChunkKey, u64)> {
        unsafe extern "C" fn put(user: *mut c_void, stamps: *const MqChunkStamp, count: usize) {
            // SAFETY: `user` is `found` below, and the editor promises the stamps.
            let (found, stamps) = unsafe { (&mut *user.cast::<Vec<(ChunkKey, u64)>>(), slice(stamps, count)) };
            found.extend(stamps.unwrap_or_default().iter().map(|one| (one.key, one.stamp)));
        }
        let (ctx, mut found) = (self.editor().0, Vec::<(ChunkKey, u64)>::new());
        let sink = MqChunkStampSink { user: (&raw mut found).cast(), put: Some(put) };
        let (least, most) = (least.as_ptr(), most.as_ptr());
        // SAFETY: the context is valid, and the keys and the sink outlast the call.
        ctx.or_log(unsafe { (tables().blob.chunk_stamps)(ctx.raw, abi_id(self), lend(name), least, most, sink) });
        found
    }

    /// A number that differs whenever any chunk of the blob `name` does.
    pub fn blob_stamp(self, name: &str) -> Option<u64> {
        let (ctx, mut stamp) = (self.editor().0, 0);
        // SAFETY: the context is valid.
        ctx.or_log(unsafe { (tables().blob.stamp)(ctx.raw, abi_id(self), lend(name), &mut stamp) }).then_some(stamp)
    }

    /// Replaces chunks of the blob `name`, or removes those that are given with no bytes, straight in the record.
    pub fn store_chunks(self, name: &str, chunks: &[(ChunkKey, Option<&[u8]>)]) -> Result {
        let (ctx, arena) = (self.editor().0, &mut Arena::default());
        let chunks: Vec<_> =
            chunks.iter().map(|&(key, bytes)| MqChunk { key, bytes: bytes.unwrap_or_default().lend(arena) }).collect();
        // SAFETY: the context is valid, and the chunks outlast the call.
        ctx.done(unsafe {
            (tables().blob.store_chunks)(ctx.raw, abi_id(self), lend(name), chunks.as_ptr(), chunks.len())
        })
    }
}

fn abi_id(object: Object<'_>) -> MqId {
    Some(object.id()).lend(&mut Arena::default())
}
