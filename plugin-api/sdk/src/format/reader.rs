//! Handing the editor the records of a file.

use std::path::Path;

use maquette_abi::MQ_LEVEL_WARNING;
use maquette_marshal::{Arena, Lend};
use maquette_model::{Declaration, Record, SceneSink, Value};

use crate::Result;
use crate::call::{Context, tables};

/// Few enough records to stay in the cache between being made and being handed over.
const BATCH: usize = 128;

/// A file being read, and the scene that it is becoming.
pub struct SceneReader<'a> {
    ctx: Context<'a>,
    path: &'a Path,
    bytes: &'a [u8],
    batch: Vec<Record>,
}

impl<'a> SceneReader<'a> {
    pub(super) fn new(ctx: Context<'a>, path: &'a Path, bytes: &'a [u8]) -> Self {
        Self { ctx, path, bytes, batch: Vec::with_capacity(BATCH) }
    }

    /// The file's absolute path. Asset paths in records are relative to its folder.
    pub fn path(&self) -> &'a Path {
        self.path
    }

    /// The file's contents.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// Adds a type's defaults.
    pub fn declare(&mut self, declaration: &Declaration) -> Result {
        let arena = &mut Arena::default();
        // SAFETY: the context is valid, and the arena outlasts the call.
        self.ctx.done(unsafe { (tables().format.declare)(self.ctx.raw, &declaration.lend(arena)) })
    }

    /// Adds an object. Its parent may come later.
    pub fn add(&mut self, record: Record) -> Result {
        // Bulk data is handed over at once, so that only one blob at a time is held on both sides.
        let is_bulky = record.properties.iter().any(|(_, value)| matches!(value, Value::Blob(_)));
        self.batch.push(record);
        if self.batch.len() < BATCH && !is_bulky { Ok(()) } else { self.flush() }
    }

    /// Tells the designer of something in the file that was left out or guessed at.
    pub fn warn(&self, message: impl std::fmt::Display) {
        self.ctx.log(MQ_LEVEL_WARNING, &message.to_string());
    }

    pub(super) fn flush(&mut self) -> Result {
        let taken = self.hand_over(&self.batch);
        self.batch.clear();
        taken
    }

    pub(super) fn hand_over(&self, batch: &[Record]) -> Result {
        let mut arena = Arena::default();
        let (records, count) = arena.records(batch.iter());
        // SAFETY: the context is valid, and the batch and arena outlast the call.
        self.ctx.done(unsafe { (tables().format.add_records)(self.ctx.raw, records, count) })
    }
}

impl SceneSink for SceneReader<'_> {
    fn declare(&mut self, declaration: Declaration) -> Result<(), String> {
        Self::declare(self, &declaration).map_err(|error| error.to_string())
    }

    fn record(&mut self, record: Record) -> Result<(), String> {
        self.add(record).map_err(|error| error.to_string())
    }

    fn warn(&mut self, message: String) {
        Self::warn(self, message);
    }
}
