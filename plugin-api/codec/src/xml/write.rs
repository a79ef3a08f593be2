//! Writes XML laid out for git. Values are attributes, which survive any re-indentation.

use std::io;

use maquette_model::{Blob, Declaration, Properties, Record, Value};

use super::VERSION;
use super::escape::put_escaped;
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
        text.put("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
        text.put(&format!("<{SIGNATURE} version=\"{VERSION}\">\n  <types>\n"));
        for declaration in admit_declarations(declarations)? {
            text.put("    <type");
            put_attribute(text, "id", |text| put_escaped(text, &declaration.type_id));
            put_attribute(text, "version", |text| text.put_int(declaration.version));
            put_properties(text, &declaration.defaults);
            if !declaration.facts.is_empty() {
                text.put("      <facts>");
                declaration.facts.iter().for_each(|(name, value)| put_value(text, Some(&name), value));
                text.put("</facts>\n");
            }
            text.put("    </type>\n");
        }
        text.put("  </types>\n  <objects>\n");
        Ok(Self(output))
    }

    /// Adds an object. Call it in order of id.
    pub fn record(&mut self, record: &Record) -> io::Result<()> {
        self.0.admit(record)?;
        let text = &mut self.0.buffer;
        text.put("    <object");
        put_attribute(text, "id", |text| text.put_id(record.id));
        put_attribute(text, "type", |text| put_escaped(text, &record.type_id));
        if record.version != 1 {
            put_attribute(text, "version", |text| text.put_int(record.version));
        }
        if let Some(parent) = record.parent {
            put_attribute(text, "parent", |text| text.put_id(parent));
        }
        put_attribute(text, "order", |text| put_escaped(text, record.order.as_str()));
        put_properties(text, &record.properties);
        text.put("    </object>\n");
        self.0.drain_if_full()
    }

    /// Ends the scene and flushes it.
    pub fn finish(mut self) -> io::Result<()> {
        self.0.buffer.put(&format!("  </objects>\n</{SIGNATURE}>\n"));
        self.0.finish()
    }
}

fn put_attribute(text: &mut Vec<u8>, name: &str, put_content: impl FnOnce(&mut Vec<u8>)) {
    text.put(" ");
    text.put(name);
    text.put("=\"");
    put_content(text);
    text.put("\"");
}

/// Ends the open tag first. It is never self-closing, so that a first property is one new line.
fn put_properties(text: &mut Vec<u8>, properties: &Properties) {
    text.put(">\n");
    for (name, value) in name_first(properties) {
        text.put("      ");
        put_value(text, Some(&name), value);
        text.put("\n");
    }
}

fn put_value(text: &mut Vec<u8>, name: Option<&str>, value: &Value) {
    text.put("<");
    text.put(value.kind().name());
    if let Some(name) = name {
        put_attribute(text, "name", |text| put_escaped(text, name));
    }
    match value {
        Value::Bool(yes) => put_leaf(text, |text| text.put(if *yes { "true" } else { "false" })),
        Value::Int(whole) => put_leaf(text, |text| text.put_int(*whole)),
        Value::Text(string) | Value::Asset(string) => put_leaf(text, |text| put_escaped(text, string)),
        Value::Number(_) | Value::Vec2(_) | Value::Vec3(_) | Value::Quat(_) | Value::Colour(_) => {
            let (floats, count) = value.floats();
            put_leaf(text, |text| text.put_floats(&floats[..count], " "));
        }
        Value::Object(path) => put_leaf(text, |text| path.iter().for_each(|path| text.put_path(path))),
        Value::List(items) => {
            text.put(">");
            items.iter().for_each(|item| put_value(text, None, item));
            text.put("</list>");
        }
        Value::Map(entries) => {
            text.put(">");
            entries.iter().for_each(|(name, item)| put_value(text, Some(name), item));
            text.put("</map>");
        }
        Value::Blob(blob) => put_blob(text, blob),
    }
}

fn put_leaf(text: &mut Vec<u8>, put_content: impl FnOnce(&mut Vec<u8>)) {
    put_attribute(text, "value", put_content);
    text.put("/>");
}

fn put_blob(text: &mut Vec<u8>, blob: &Blob) {
    put_attribute(text, "element_size", |text| text.put_int(blob.element_size));
    text.put(">\n");
    for (&at, bytes) in &blob.chunks {
        text.put("        <chunk");
        put_attribute(text, "at", |text| text.put_chunk_key(at));
        put_leaf(text, |text| text.put_base64(bytes));
        // Git takes changes to lines that touch for a conflict.
        text.put("\n\n");
    }
    text.put("      </blob>");
}
