//! What JSON and XML spell alike: numbers, ids, blob chunks and the order of properties.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use maquette_model::{ChunkKey, Id, Key, ObjectPath, Properties, Value, limits, names};

use crate::{Cause, limit};

/// Appends to a text file's buffer.
pub(crate) trait Spell {
    fn put(&mut self, text: &str);

    fn put_int(&mut self, whole: impl itoa::Integer) {
        self.put(itoa::Buffer::new().format(whole));
    }

    /// Each is the shortest text that reads back exactly, and has a point or an exponent.
    fn put_floats(&mut self, floats: &[f64], separator: &str) {
        for (index, &float) in floats.iter().enumerate() {
            if index > 0 {
                self.put(separator);
            }
            // Most numbers in a level are whole, and those are far quicker to spell.
            match float as i32 {
                whole if f64::from(whole).to_bits() == float.to_bits() => {
                    self.put_int(whole);
                    self.put(".0");
                }
                _ => self.put(zmij::Buffer::new().format_finite(float)),
            }
        }
    }

    /// The same text as the id's `Display`, at a fraction of the cost.
    fn put_id(&mut self, id: Id);

    fn put_path(&mut self, path: &ObjectPath) {
        self.put_id(path.object());
        for &part in path.parts() {
            self.put("/");
            self.put_id(part);
        }
    }

    fn put_chunk_key(&mut self, [x, y, z]: ChunkKey) {
        self.put(&format!("{x},{y},{z}"));
    }

    fn put_base64(&mut self, bytes: &[u8]) {
        self.put(&STANDARD.encode(bytes));
    }
}

impl Spell for Vec<u8> {
    #[inline]
    fn put(&mut self, text: &str) {
        self.extend_from_slice(text.as_bytes());
    }

    fn put_id(&mut self, id: Id) {
        let hex = |half: u64| -> [u8; 16] {
            std::array::from_fn(|place| b"0123456789abcdef"[(half >> (60 - 4 * place)) as usize & 15])
        };
        self.extend_from_slice(&hex(id.run()));
        self.push(b'-');
        self.extend_from_slice(&hex(id.serial())[(id.serial() | 1).leading_zeros() as usize / 4..]);
    }
}

/// `name` leads, so that a diff's context shows which object changed.
pub(crate) fn name_first(properties: &Properties) -> impl Iterator<Item = (Key, &Value)> {
    let is_name = |entry: &(Key, &Value)| entry.0.as_str() == names::NAME;
    properties.iter().find(is_name).into_iter().chain(properties.iter().filter(move |entry| !is_name(entry)))
}

pub(crate) fn parse_path(text: &str) -> Result<ObjectPath, Cause> {
    limit::PATH_IDS.admit(text.split('/').count())?;
    Ok(text.parse()?)
}

pub(crate) fn parse_chunk_key(text: &str) -> Result<ChunkKey, Cause> {
    let mut parts = text.split(',').map(|part| part.trim().parse().ok());
    match [parts.next(), parts.next(), parts.next(), parts.next()] {
        [Some(Some(x)), Some(Some(y)), Some(Some(z)), None] => Ok([x, y, z]),
        _ => Err(Cause::expected("a blob chunk's place, such as \"0,-1,0\"", text)),
    }
}

pub(crate) fn parse_base64(text: &str) -> Result<Arc<[u8]>, Cause> {
    if text.len() > limits::TEXT_BYTES.div_ceil(3) * 4 {
        return Err(limit::TEXT_BYTES.exceeded());
    }
    let bytes = STANDARD.decode(text).map_err(|cause| Cause::malformed(format_args!("bad base64: {cause}")))?;
    Ok(bytes.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_are_spelt_as_any_other() {
        for float in [0.0, -0.0, 1.0, -7.0, 0.5, 1e9, -2147483648.0, 2147483647.0, 2147483648.0, 1e300] {
            let mut text = Vec::new();
            text.put_floats(&[float], "");
            assert_eq!(text, zmij::Buffer::new().format_finite(float).as_bytes());
        }
    }
}
