//! What stands between a writer and its file: a buffer, and the refusal to write what could not be read back.

use std::fmt::Display;
use std::io;

use maquette_model::{Declaration, Record};

use crate::limit;

/// Large enough that a write call costs little, small enough to stay in cache.
const BUFFER_BYTES: usize = 128 << 10;

pub(crate) struct Output<W> {
    out: W,
    pub(crate) buffer: Vec<u8>,
    written: u64,
    objects: usize,
}

impl<W: io::Write> Output<W> {
    pub(crate) fn new(out: W) -> Self {
        Self { out, buffer: Vec::new(), written: 0, objects: 0 }
    }

    /// How many records have been admitted.
    pub(crate) fn objects(&self) -> usize {
        self.objects
    }

    pub(crate) fn admit(&mut self, record: &Record) -> io::Result<()> {
        record.validate().map_err(|cause| refusal(format_args!("object {}: {cause}", record.describe())))?;
        self.objects = limit::OBJECTS.admit(self.objects + 1).map_err(refusal)?;
        Ok(())
    }

    pub(crate) fn drain_if_full(&mut self) -> io::Result<()> {
        if self.buffer.len() < BUFFER_BYTES { Ok(()) } else { self.drain() }
    }

    pub(crate) fn finish(mut self) -> io::Result<()> {
        self.drain()?;
        self.out.flush()
    }

    fn drain(&mut self) -> io::Result<()> {
        self.written = limit::FILE_BYTES.admit(self.written + self.buffer.len() as u64).map_err(refusal)?;
        self.out.write_all(&self.buffer)?;
        self.buffer.clear();
        Ok(())
    }
}

/// The declarations, checked, in the order that files list them.
pub(crate) fn admit_declarations(declarations: &[Declaration]) -> io::Result<Vec<&Declaration>> {
    limit::TYPES.admit(declarations.len()).map_err(refusal)?;
    let mut sorted: Vec<&Declaration> = declarations.iter().collect();
    sorted.sort_by_key(|declaration| declaration.type_id);
    if let Some(pair) = sorted.windows(2).find(|pair| pair[0].type_id == pair[1].type_id) {
        return Err(refusal(format_args!("type {:?} is declared twice", pair[0].type_id)));
    }
    for declaration @ Declaration { type_id, .. } in declarations {
        limit::key(type_id).map_err(refusal)?;
        declaration.validate().map_err(|cause| refusal(format_args!("type {type_id:?}: {cause}")))?;
    }
    Ok(sorted)
}

pub(crate) fn refusal(cause: impl Display) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, cause.to_string())
}
