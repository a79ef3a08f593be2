//! Operations and declarations as self-contained payloads. Whoever stores them adds framing and a checksum.
//!
//! A payload is the format's version, the string table's size in bytes, the table, a count, and that many items.

use maquette_model::{Declaration, Op};

use super::VERSION;
use super::decode::Decoder;
use super::encode::{Encoder, put_bytes, put_uint};
use super::layout::op;
use super::read::until_done;
use crate::{Cause, ReadError, limit};

/// Appends `ops` to `out`. Any operation that a world accepts decodes to the same operation.
pub fn encode_ops(ops: &[Op], out: &mut Vec<u8>) {
    encode(ops, out, put_op);
}

/// The operations in exactly the bytes that one call of [`encode_ops`] appended.
pub fn decode_ops(bytes: &[u8]) -> Result<Vec<Op>, ReadError> {
    decode(bytes, take_op)
}

/// Appends `declarations` to `out`.
pub fn encode_declarations(declarations: &[Declaration], out: &mut Vec<u8>) {
    encode(declarations, out, Encoder::declaration);
}

/// The declarations in exactly the bytes that one call of [`encode_declarations`] appended.
pub fn decode_declarations(bytes: &[u8]) -> Result<Vec<Declaration>, ReadError> {
    decode(bytes, Decoder::declaration)
}

fn encode<T>(items: &[T], out: &mut Vec<u8>, put: fn(&mut Encoder, &T)) {
    let mut encoder = Encoder::default();
    encoder.count(items.len());
    items.iter().for_each(|item| put(&mut encoder, item));
    put_uint(out, VERSION.into());
    put_bytes(out, &encoder.new_strings);
    out.extend_from_slice(&encoder.body);
}

fn decode<'a, T>(bytes: &'a [u8], take: fn(&mut Decoder<'a>) -> Result<T, Cause>) -> Result<Vec<T>, ReadError> {
    let mut decoder = Decoder::default();
    decoder.enter(bytes, 0);
    let mut read_all = || {
        crate::version::check(decoder.uint()?, VERSION)?;
        let table_bytes = decoder.count(limit::FILE_BYTES)? as usize;
        let table_start = decoder.offset();
        let (table, items) = bytes[table_start..].split_at(table_bytes);
        decoder.enter(table, table_start);
        until_done(&mut decoder, Decoder::table_entry)?;
        decoder.enter(items, table_start + table_bytes);
        let items = (0..decoder.uint()?).map(|_| take(&mut decoder)).collect::<Result<_, _>>()?;
        if decoder.is_done() { Ok(items) } else { Err(Cause::Corrupt("there is data after the end")) }
    };
    read_all().map_err(|cause| decoder.locate(cause))
}

fn put_op(encoder: &mut Encoder, operation: &Op) {
    match operation {
        Op::Create(record) => encoder.tag(op::CREATE).record(record),
        Op::Delete(id) => encoder.tag(op::DELETE).id(Some(*id)),
        Op::Set { id, name, value } => {
            encoder.tag(if value.is_some() { op::SET } else { op::UNSET }).id(Some(*id));
            match value {
                Some(value) => {
                    encoder.key(*name);
                    encoder.value(value);
                }
                // A world lets any name be unset, even one that the string table could not hold.
                None => encoder.text(name),
            }
        }
        Op::Move { id, parent, order } => {
            encoder.tag(op::MOVE).id(Some(*id));
            encoder.id(*parent);
            put_bytes(&mut encoder.body, order.as_str().as_bytes());
        }
        Op::Retype { id, type_id, version } => {
            encoder.tag(op::RETYPE).id(Some(*id));
            encoder.versioned_type(*type_id, *version);
        }
    }
}

fn take_op(decoder: &mut Decoder<'_>) -> Result<Op, Cause> {
    Ok(match decoder.byte()? {
        op::CREATE => Op::Create(Box::new(decoder.record()?)),
        op::DELETE => Op::Delete(decoder.id()?),
        op::SET => Op::Set { id: decoder.id()?, name: decoder.key()?, value: Some(decoder.value(0)?) },
        op::UNSET => Op::Set { id: decoder.id()?, name: decoder.text()?.as_str().into(), value: None },
        op::MOVE => Op::Move { id: decoder.id()?, parent: decoder.optional_id()?, order: decoder.order()? },
        op::RETYPE => {
            let (id, (type_id, version)) = (decoder.id()?, decoder.versioned_type()?);
            Op::Retype { id, type_id, version }
        }
        _ => return Err(Cause::Corrupt("an operation is of no known kind")),
    })
}
