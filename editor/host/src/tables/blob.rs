//! `mq.blob/1`.

use std::sync::Arc;

use maquette_abi::*;
use maquette_marshal::{Arena, FromAbi, Lend, Misuse, slice, text};
use maquette_model::{Blob, ChunkKey, Id, Space, Value};

use super::optional;
use crate::call::put_out;
use crate::{Error, Host, table};

table! {
    pub(super) static TABLE: MqBlobTable {
        fn chunk(call, id: MqId, name: MqText, key: *const i32, sink: MqChunkSink) {
            let (blob, key) = (blob_of(call.host()?, id, text(name)?), key_at(key)?);
            let Some(chunk) = blob.as_ref().and_then(|blob| blob.chunks.get(&key)) else { return Ok(false) };
            sink.put.inspect(|put| put(sink.user, chunk.lend(&mut Arena::default())));
            Ok(true)
        }
        fn chunk_stamps(call, id: MqId, name: MqText, least: *const i32, most: *const i32, sink: MqChunkStampSink) {
            let Some(blob) = blob_of(call.host()?, id, text(name)?) else { return Ok(false) };
            let stamps = blob.chunks.stamps(key_at(least)?, key_at(most)?);
            let stamps: Vec<_> = stamps.into_iter().map(|(key, stamp)| MqChunkStamp { key, stamp }).collect();
            sink.put.inspect(|put| put(sink.user, stamps.as_ptr(), stamps.len()));
            Ok(true)
        }
        fn stamp(call, id: MqId, name: MqText, out: *mut u64) {
            Ok(blob_of(call.host()?, id, text(name)?).map(|blob| put_out(out, blob.chunks.stamp())).is_some())
        }
        fn store_chunks(call, id: MqId, name: MqText, chunks: *const MqChunk, count: usize) {
            let (host, name, object) = (call.editor()?, text(name)?, Id::from_abi(&id)?);
            let Some(mut blob) = blob_of(host, id, name) else {
                let described = host.document().world().require(object)?.describe();
                return Err(Error::refused(format!("{described} has no blob called {name:?}")));
            };
            let held = &mut Arc::make_mut(&mut blob).chunks;
            for chunk in slice(chunks, count)? {
                match slice(chunk.bytes.ptr, chunk.bytes.len)? {
                    [] => drop(held.remove(&chunk.key)),
                    // Keeping the old one keeps its stamp, so that nothing is drawn again.
                    bytes if held.get(&chunk.key).is_some_and(|old| **old == *bytes) => {}
                    bytes => drop(held.insert(chunk.key, bytes.into())),
                }
            }
            host.edit(|document| document.store(object, name.into(), Some(Value::Blob(blob))))?;
            Ok(true)
        }
    }
}

fn blob_of(host: &Host, id: MqId, name: &str) -> Option<Arc<Blob>> {
    let (id, document) = (optional(id)?, host.document());
    host.watchers.note_value(id, Space::Local);
    match document.world().value(document.world().record(id)?, name)? {
        Value::Blob(blob) => Some(blob.clone()),
        _ => None,
    }
}

/// # Safety
///
/// Unless it is null, `key` must be valid for three numbers.
unsafe fn key_at(key: *const i32) -> Result<ChunkKey, Misuse> {
    // SAFETY: promised by the caller.
    unsafe { slice(key.cast::<ChunkKey>(), 1) }.map(|keys| keys[0])
}
