//! Writes a binary scene's header and chunks.

use std::io;

use maquette_model::{Declaration, Record};

use super::VERSION;
use super::encode::Encoder;
use super::layout::{MAGIC, chunk};
use crate::limit;
use crate::output::{Output, admit_declarations, refusal};

/// A chunk of objects ends with the record that takes it to this size.
const CHUNK_BYTES: usize = 128 << 10;

/// Writes one scene. The file is incomplete until [`finish`](Self::finish).
pub struct Writer<W: io::Write> {
    output: Output<W>,
    encoder: Encoder,
    types: usize,
}

impl<W: io::Write> Writer<W> {
    /// Starts a scene that uses these types.
    pub fn new(out: W, declarations: &[Declaration]) -> io::Result<Self> {
        let mut writer = Self { output: Output::new(out), encoder: Encoder::default(), types: declarations.len() };
        writer.output.buffer.extend_from_slice(MAGIC);
        writer.output.buffer.extend_from_slice(&VERSION.to_le_bytes());
        admit_declarations(declarations)?.into_iter().for_each(|declaration| writer.encoder.declaration(declaration));
        writer.end_chunk(chunk::TYPES)?;
        Ok(writer)
    }

    /// Adds an object. Call it in order of id.
    pub fn record(&mut self, record: &Record) -> io::Result<()> {
        self.output.admit(record)?;
        self.encoder.record(record);
        if self.encoder.body.len() < CHUNK_BYTES { Ok(()) } else { self.end_chunk(chunk::OBJECTS) }
    }

    /// Ends the scene and flushes it.
    pub fn finish(mut self) -> io::Result<()> {
        self.end_chunk(chunk::OBJECTS)?;
        let counts = [self.types, self.output.objects()].map(|count| (count as u32).to_le_bytes());
        put_chunk(&mut self.output.buffer, chunk::END, counts.as_flattened())?;
        self.output.finish()
    }

    /// Writes what has been encoded, after the strings that it is the first to use.
    fn end_chunk(&mut self, tag: [u8; 4]) -> io::Result<()> {
        for (tag, payload) in [(chunk::STRINGS, &self.encoder.new_strings), (tag, &self.encoder.body)] {
            if !payload.is_empty() {
                put_chunk(&mut self.output.buffer, tag, payload)?;
            }
        }
        self.encoder.restart();
        self.output.drain_if_full()
    }
}

fn put_chunk(out: &mut Vec<u8>, tag: [u8; 4], payload: &[u8]) -> io::Result<()> {
    let size = u32::try_from(payload.len()).map_err(|_| refusal(limit::FILE_BYTES.exceeded()))?;
    let start = out.len();
    out.extend_from_slice(&tag);
    out.extend_from_slice(&size.to_le_bytes());
    out.extend_from_slice(payload);
    let checksum = crc32fast::hash(&out[start..]);
    out.extend_from_slice(&checksum.to_le_bytes());
    Ok(())
}
