//! One step as bytes, leaving out the declarations and blob chunks that the journal already holds.

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use maquette_codec::binary;
use maquette_model::{Blob, ChunkKey, Declaration, Id, Key, Op, Record, Value, World};

use super::entry::{Fields, put_block};

/// What a replay of the journal so far would hold, as far as that lets a step be shorter.
#[derive(Default)]
pub(super) struct Held {
    declarations: HashMap<Key, Declaration>,
    blobs: HashMap<Id, HashMap<Key, Arc<Blob>>>,
}

impl Held {
    /// Whether `declaration` has to be written. One that could not be read back would cost the edits too.
    pub(super) fn admit(&mut self, declaration: &Declaration) -> bool {
        let is_new = self.declarations.get(&declaration.type_id) != Some(declaration);
        let is_wanted = is_new && declaration.validate().is_ok();
        if is_wanted {
            self.declarations.insert(declaration.type_id, declaration.clone());
        }
        is_wanted
    }

    pub(super) fn note(&mut self, record: &Record) {
        for (name, value) in record.properties.iter() {
            self.swap_blob(record.id, name, Some(value));
        }
    }

    /// Appends the payload of a step that led to `world`.
    pub(super) fn encode(&mut self, ops: &[Op], world: &World, out: &mut Vec<u8>) {
        let mut seen = HashSet::default();
        let types = ops.iter().filter_map(|op| match op {
            Op::Create(record) => Some(record.type_id),
            Op::Retype { type_id, .. } => Some(*type_id),
            // Whether a value is stored depends on its default, which a reloaded plugin may have changed.
            Op::Set { id, .. } => world.record(*id).map(|record| record.type_id),
            Op::Delete(_) | Op::Move { .. } => None,
        });
        let declared = types.filter(|&type_id| seen.insert(type_id)).filter_map(|type_id| world.declaration(type_id));
        let declarations: Vec<Declaration> = declared.filter(|declaration| self.admit(declaration)).cloned().collect();

        let (mut shortened, mut patches) = (Cow::Borrowed(ops), Vec::new());
        for (index, op) in ops.iter().enumerate() {
            match op {
                Op::Create(record) => self.note(record),
                Op::Delete(id) => drop(self.blobs.remove(id)),
                &Op::Set { id, name, ref value } => {
                    if let (Some(old), Some(Value::Blob(new))) = (self.swap_blob(id, name, value.as_ref()), value) {
                        patches.extend_from_slice(&(index as u64).to_le_bytes());
                        let removed = old.chunks.differences(&new.chunks).filter(|(_, [_, now])| now.is_none());
                        put_block(&mut patches, |out| {
                            out.extend(removed.flat_map(|(key, _)| key).flat_map(i32::to_le_bytes))
                        });
                        shortened.to_mut()[index] = Op::Set { id, name, value: Some(changed_chunks(&old, new)) };
                    }
                }
                Op::Move { .. } | Op::Retype { .. } => {}
            }
        }
        put_block(out, |out| binary::encode_declarations(&declarations, out));
        put_block(out, |out| binary::encode_ops(&shortened, out));
        out.extend(patches);
    }

    /// Notes a property's new value, and returns the blob that it held.
    fn swap_blob(&mut self, id: Id, name: Key, value: Option<&Value>) -> Option<Arc<Blob>> {
        match value {
            Some(Value::Blob(blob)) => self.blobs.entry(id).or_default().insert(name, blob.clone()),
            _ => self.blobs.get_mut(&id)?.remove(&name),
        }
    }
}

fn changed_chunks(old: &Blob, new: &Blob) -> Value {
    let chunks = old.chunks.differences(&new.chunks).filter_map(|(key, [_, now])| Some((key, now?.clone()))).collect();
    Value::Blob(Arc::new(Blob { element_size: new.element_size, chunks }))
}

/// Applies the step in `payload` wholly, or not at all.
pub(super) fn replay(payload: &[u8], world: &mut World) -> Result<(), String> {
    const MALFORMED: &str = "a step is malformed";
    let mut fields = Fields(payload);
    let declarations = binary::decode_declarations(fields.block().ok_or(MALFORMED)?);
    let declarations = declarations.map_err(|error| error.cause.to_string())?;
    let ops = binary::decode_ops(fields.block().ok_or(MALFORMED)?).map_err(|error| error.cause.to_string())?;
    let mut patches = HashMap::default();
    while !fields.0.is_empty() {
        patches.insert(fields.u64().ok_or(MALFORMED)?, fields.block().ok_or(MALFORMED)?);
    }

    let mut inverses = Vec::with_capacity(ops.len());
    let applied = ops.into_iter().zip(0..).try_for_each(|(mut op, index)| {
        if let Some(removed) = patches.get(&index) {
            restore_chunks(&mut op, removed, world).ok_or("a step changes a blob that is not there")?;
        }
        inverses.push(world.apply(op).map_err(|error| error.to_string())?);
        Ok(())
    });
    match applied {
        Ok(()) => declarations.into_iter().for_each(|declaration| world.declare(declaration)),
        Err(_) => {
            for inverse in inverses.into_iter().rev() {
                world.apply(inverse).map_err(|error| error.to_string())?;
            }
        }
    }
    applied
}

fn restore_chunks(op: &mut Op, removed: &[u8], world: &World) -> Option<()> {
    let Op::Set { id, name, value: Some(Value::Blob(blob)) } = op else { return None };
    let Value::Blob(old) = world.record(*id)?.properties.get(name)? else { return None };
    let (mut chunks, mut removed) = (old.chunks.clone(), Fields(removed));
    while !removed.0.is_empty() {
        let key: ChunkKey = [removed.array()?, removed.array()?, removed.array()?].map(i32::from_le_bytes);
        chunks.remove(&key);
    }
    let blob = Arc::make_mut(blob);
    chunks.extend(blob.chunks.iter().map(|(key, bytes)| (*key, bytes.clone())));
    blob.chunks = chunks;
    Some(())
}
