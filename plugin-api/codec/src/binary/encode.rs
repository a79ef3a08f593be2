//! Turns values, records and declarations into bytes, gathering their strings into a table.

use foldhash::HashMap;
use maquette_model::{Blob, Declaration, Id, Key, Properties, Record, Text, Value, limits, names};

use super::layout::{ONE_BYTE_VARINTS, Previous, VARINT, float, implied, tag};

/// Once the table is this long, new text is written in place. Text that seldom repeats then costs no memory.
const SHARED_TEXTS: usize = 1 << 15;

#[derive(Default)]
pub(super) struct Encoder {
    /// What has been encoded since the last [`restart`](Self::restart).
    pub body: Vec<u8>,
    /// The entries that `body` added to the string table.
    pub new_strings: Vec<u8>,
    strings: HashMap<Text, usize>,
    /// The same indices, found without hashing a name's text.
    keys: HashMap<Key, usize>,
    /// The name and index of the last property in each place, which the next record mostly shares.
    recent: [Option<(Key, usize)>; 16],
    previous: Option<Previous>,
}

#[inline]
pub(super) fn put_uint(out: &mut Vec<u8>, number: u64) {
    if number < ONE_BYTE_VARINTS.into() {
        return out.push(number as u8);
    }
    let mut bytes = [0; 9];
    let size = bincode::encode_into_slice(number, &mut bytes, VARINT).expect("nine bytes hold any u64");
    out.extend_from_slice(&bytes[..size]);
}

pub(super) fn put_bytes(out: &mut Vec<u8>, bytes: &[u8]) {
    put_uint(out, bytes.len() as u64);
    out.extend_from_slice(bytes);
}

impl Encoder {
    /// Starts a new chunk, keeping the string table.
    pub(super) fn restart(&mut self) {
        self.body.clear();
        self.new_strings.clear();
        self.previous = None;
    }

    pub(super) fn declaration(&mut self, declaration: &Declaration) {
        self.versioned_type(declaration.type_id, declaration.version);
        self.properties(&declaration.defaults);
        self.properties(&declaration.facts);
    }

    pub(super) fn record(&mut self, record: &Record) {
        let current = Previous::of(record);
        let flags = self.previous.replace(current).map_or(0, |previous| {
            let bit = |is_set, bit| if is_set { bit } else { 0 };
            bit(previous.next_id() == Some(record.id), implied::NEXT_ID)
                | bit(previous.versioned_type == current.versioned_type, implied::SAME_TYPE)
                | bit(previous.parent == record.parent, implied::SAME_PARENT)
        });
        self.body.push(flags);
        if flags & implied::NEXT_ID == 0 {
            self.id(Some(record.id));
        }
        if flags & implied::SAME_TYPE == 0 {
            self.versioned_type(record.type_id, record.version);
        }
        if flags & implied::SAME_PARENT == 0 {
            self.id(record.parent);
        }
        put_bytes(&mut self.body, record.order.as_str().as_bytes());
        self.properties(&record.properties);
    }

    pub(super) fn id(&mut self, id: Option<Id>) {
        self.body.extend_from_slice(&id.map_or(0, Id::run).to_le_bytes());
        if let Some(id) = id {
            put_uint(&mut self.body, id.serial());
        }
    }

    pub(super) fn versioned_type(&mut self, type_id: Key, version: u32) {
        self.key(type_id);
        put_uint(&mut self.body, version.into());
    }

    pub(super) fn key(&mut self, key: Key) {
        let index = self.index_of(key);
        self.count(index);
    }

    fn index_of(&mut self, key: Key) -> usize {
        self.keys.get(&key).copied().unwrap_or_else(|| {
            let index = self.strings.get(key.as_str()).copied().unwrap_or_else(|| self.add_string(&key));
            self.keys.insert(key, index);
            index
        })
    }

    pub(super) fn value(&mut self, value: &Value) {
        match value {
            Value::Bool(yes) => self.body.push(if *yes { tag::TRUE } else { tag::FALSE }),
            Value::Int(whole) => self.tag(tag::INT).int(*whole),
            Value::Number(number) => self.tag(tag::NUMBER).floats([*number]),
            Value::Text(text) => self.tag(tag::TEXT).text(text),
            Value::Vec2(vector) => self.tag(tag::VEC2).floats(vector.to_array()),
            Value::Vec3(vector) => self.tag(tag::VEC3).floats(vector.to_array()),
            Value::Quat(rotation) => self.tag(tag::QUAT).floats(rotation.to_array()),
            Value::Colour(colour) => self.tag(tag::COLOUR).floats(colour.0),
            Value::Object(None) => self.tag(tag::REF).count(0),
            Value::Object(Some(path)) => {
                self.tag(tag::REF).count(1 + path.parts().len());
                self.id(Some(path.object()));
                path.parts().iter().for_each(|&part| self.id(Some(part)));
            }
            Value::Asset(path) => self.tag(tag::ASSET).text(path),
            Value::List(items) => {
                self.tag(tag::LIST).count(items.len());
                items.iter().for_each(|item| self.value(item));
            }
            Value::Map(entries) => {
                self.tag(tag::MAP).count(entries.len());
                for (name, item) in entries.iter() {
                    self.text(name);
                    self.value(item);
                }
            }
            Value::Blob(blob) => self.tag(tag::BLOB).blob(blob),
        }
    }

    pub(super) fn tag(&mut self, tag: u8) -> &mut Self {
        self.body.push(tag);
        self
    }

    pub(super) fn count(&mut self, count: usize) {
        put_uint(&mut self.body, count as u64);
    }

    fn properties(&mut self, properties: &Properties) {
        self.count(properties.len());
        for (place, (name, value)) in properties.iter().enumerate() {
            let place = place % self.recent.len();
            let index = match self.recent[place] {
                Some((last, index)) if last == name => index,
                _ => self.index_of(name),
            };
            self.recent[place] = Some((name, index));
            self.count(index);
            match value {
                // Objects' names seldom repeat, and would crowd out the text that does.
                Value::Text(text) if name.as_str() == names::NAME => self.tag(tag::TEXT).text_in_place(text),
                _ => self.value(value),
            }
        }
    }

    fn int(&mut self, whole: i64) {
        put_uint(&mut self.body, ((whole << 1) ^ (whole >> 63)) as u64);
    }

    fn floats<const N: usize>(&mut self, floats: [f64; N]) {
        let forms_at = self.body.len();
        self.body.push(0);
        let (mut forms, mut before) = (0, 0.0);
        for (place, number) in floats.into_iter().enumerate() {
            let is_exactly = |other: f64| other.to_bits() == number.to_bits();
            let form = if is_exactly(before) {
                float::REPEAT
            } else if is_exactly((number as i16).into()) {
                self.int(number as i64);
                float::WHOLE
            } else if is_exactly((number as f32).into()) {
                self.body.extend_from_slice(&(number as f32).to_le_bytes());
                float::SINGLE
            } else {
                self.body.extend_from_slice(&number.to_le_bytes());
                float::DOUBLE
            };
            forms |= form << (2 * place);
            before = number;
        }
        self.body[forms_at] = forms;
    }

    pub(super) fn text(&mut self, text: &str) {
        if !(1..=limits::NAME_BYTES).contains(&text.len()) {
            return self.text_in_place(text);
        }
        let index = match self.strings.get(text) {
            Some(&index) => index,
            None if self.strings.len() < SHARED_TEXTS => self.add_string(text),
            None => return self.text_in_place(text),
        };
        self.count(index << 1 | 1);
    }

    fn text_in_place(&mut self, text: &str) {
        self.count(text.len() << 1);
        self.body.extend_from_slice(text.as_bytes());
    }

    fn add_string(&mut self, text: &str) -> usize {
        let index = self.strings.len();
        self.strings.insert(text.into(), index);
        put_bytes(&mut self.new_strings, text.as_bytes());
        index
    }

    fn blob(&mut self, blob: &Blob) {
        put_uint(&mut self.body, blob.element_size.into());
        self.count(blob.chunks.len());
        for (at, bytes) in &blob.chunks {
            at.iter().for_each(|&coordinate| self.int(coordinate.into()));
            put_bytes(&mut self.body, bytes);
        }
    }
}
