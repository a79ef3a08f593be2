//! Writes JSON laid out for git.
//!
//! Every record, declaration and blob ends with a field that is always there. So each line before it has its comma,
//! and adding or removing one touches no other.

use std::io;

use maquette_model::{Blob, Declaration, Properties, Record, Value};

use super::VERSION;
use crate::format::SIGNATURE;
use crate::output::{Output, admit_declarations};
use crate::spelling::{Spell, name_first};

/// Writes one scene. The file is incomplete until [`finish`](Self::finish).
pub struct Writer<W: io::Write>(Output<W>);

impl<W: io::Write> Writer<W> {
    /// Starts a scene that uses these types.
    pub fn new(out: W, declarations: &[Declaration]) -> io::Result<Self> {
        let mut output = Output::new(out);
        let text = &mut output.buffer;
        text.put(&format!("{{\n  \"format\": \"{SIGNATURE}\",\n  \"version\": {VERSION},\n  \"types\": ["));
        for (index, declaration) in admit_declarations(declarations)?.into_iter().enumerate() {
            put_comma(text, index);
            text.put("\n    {\n      \"@type\": ");
            put_string(text, &declaration.type_id)?;
            put_properties(text, &declaration.defaults)?;
            if !declaration.facts.is_empty() {
                text.put(",\n      \"@facts\": ");
                put_entries(text, declaration.facts.iter().map(|(name, value)| (name.as_str(), value)))?;
            }
            text.put(",\n      \"@version\": ");
            text.put_int(declaration.version);
            text.put("\n    }");
        }
        text.put("\n  ],\n  \"objects\": [");
        Ok(Self(output))
    }

    /// Adds an object. Call it in order of id.
    pub fn record(&mut self, record: &Record) -> io::Result<()> {
        let index = self.0.objects();
        self.0.admit(record)?;
        let text = &mut self.0.buffer;
        put_comma(text, index);
        text.put("\n    {\n      \"@id\": \"");
        text.put_id(record.id);
        text.put("\",\n      \"@type\": ");
        put_string(text, &record.type_id)?;
        if record.version != 1 {
            text.put(",\n      \"@version\": ");
            text.put_int(record.version);
        }
        put_properties(text, &record.properties)?;
        if let Some(parent) = record.parent {
            text.put(",\n      \"@parent\": \"");
            text.put_id(parent);
            text.put("\"");
        }
        text.put(",\n      \"@order\": ");
        put_string(text, record.order.as_str())?;
        text.put("\n    }");
        self.0.drain_if_full()
    }

    /// Ends the scene and flushes it.
    pub fn finish(mut self) -> io::Result<()> {
        self.0.buffer.put("\n  ]\n}\n");
        self.0.finish()
    }
}

fn put_comma(text: &mut Vec<u8>, index: usize) {
    if index > 0 {
        text.push(b',');
    }
}

fn put_string(text: &mut Vec<u8>, string: &str) -> io::Result<()> {
    // Without a branch for each byte, this is quicker than finding nothing to escape.
    if string.bytes().fold(false, |any, byte| any | (byte < b' ') | (byte == b'"') | (byte == b'\\')) {
        return Ok(serde_json::to_writer(text, string)?);
    }
    text.push(b'"');
    text.put(string);
    text.push(b'"');
    Ok(())
}

fn put_properties(text: &mut Vec<u8>, properties: &Properties) -> io::Result<()> {
    for (name, value) in name_first(properties) {
        text.put(",\n      ");
        match name.starts_with('@') {
            true => put_string(text, &format!("@{name}"))?,
            false => put_string(text, &name)?,
        }
        text.put(": ");
        put_value(text, value)?;
    }
    Ok(())
}

fn put_value(text: &mut Vec<u8>, value: &Value) -> io::Result<()> {
    let tagged = !matches!(value, Value::Bool(_) | Value::Int(_) | Value::Number(_) | Value::Text(_) | Value::Vec3(_));
    if tagged {
        text.put("{\"");
        text.put(value.kind().name());
        text.put("\": ");
    }
    match value {
        Value::Bool(yes) => text.put(if *yes { "true" } else { "false" }),
        Value::Int(whole) => text.put_int(*whole),
        Value::Number(number) => text.put_floats(&[*number], ""),
        Value::Text(string) | Value::Asset(string) => put_string(text, string)?,
        Value::Vec2(_) | Value::Vec3(_) | Value::Quat(_) | Value::Colour(_) => {
            let (floats, count) = value.floats();
            text.put("[");
            text.put_floats(&floats[..count], ", ");
            text.put("]");
        }
        Value::Object(None) => text.put("null"),
        Value::Object(Some(path)) => {
            text.put("\"");
            text.put_path(path);
            text.put("\"");
        }
        Value::List(items) => {
            text.put("[");
            for (index, item) in items.iter().enumerate() {
                text.put(if index > 0 { ", " } else { "" });
                put_value(text, item)?;
            }
            text.put("]");
        }
        Value::Map(entries) => put_entries(text, entries.iter().map(|(name, item)| (name.as_str(), item)))?,
        Value::Blob(blob) => put_blob(text, blob),
    }
    if tagged {
        text.put("}");
    }
    Ok(())
}

fn put_entries<'a>(text: &mut Vec<u8>, entries: impl Iterator<Item = (&'a str, &'a Value)>) -> io::Result<()> {
    text.put("{");
    for (index, (name, item)) in entries.enumerate() {
        text.put(if index > 0 { ", " } else { "" });
        put_string(text, name)?;
        text.put(": ");
        put_value(text, item)?;
    }
    text.put("}");
    Ok(())
}

fn put_blob(text: &mut Vec<u8>, blob: &Blob) {
    text.put("{");
    for (&at, bytes) in &blob.chunks {
        text.put("\n        \"");
        text.put_chunk_key(at);
        text.put("\": \"");
        text.put_base64(bytes);
        // Git takes changes to lines that touch for a conflict.
        text.put("\",\n");
    }
    text.put("\n        \"element_size\": ");
    text.put_int(blob.element_size);
    text.put("\n      }");
}
