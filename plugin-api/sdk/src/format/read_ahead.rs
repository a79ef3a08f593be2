//! Parsing a large file on a second thread, while the editor takes in what has been parsed.

use std::sync::mpsc;

use maquette_model::{Declaration, Record, SceneSink, Value};

use crate::{Error, Result, SceneReader};

/// A smaller file is read sooner than a thread could help.
const LARGE: usize = 256 << 10;
const BATCH: usize = 256;
/// How many batches the parser may be ahead by.
const LEAD: usize = 4;

enum Parsed {
    Declaration(Declaration),
    Records(Vec<Record>),
    Warning(String),
}

struct Parser {
    batch: Vec<Record>,
    parsed: mpsc::SyncSender<Parsed>,
    /// Batches come back, since memory is freed soonest by the thread that took it.
    spent: mpsc::Receiver<Vec<Record>>,
}

impl Parser {
    fn send(&self, parsed: Parsed) -> Result<(), String> {
        self.parsed.send(parsed).map_err(|_| "the editor has stopped reading".into())
    }

    fn flush(&mut self) -> Result<(), String> {
        let mut next = self.spent.try_iter().last().unwrap_or_default();
        next.clear();
        let full = std::mem::replace(&mut self.batch, next);
        self.send(Parsed::Records(full))
    }
}

impl SceneSink for Parser {
    fn declare(&mut self, declaration: Declaration) -> Result<(), String> {
        self.send(Parsed::Declaration(declaration))
    }

    fn record(&mut self, record: Record) -> Result<(), String> {
        let is_bulky = record.properties.iter().any(|(_, value)| matches!(value, Value::Blob(_)));
        self.batch.push(record);
        if self.batch.len() < BATCH && !is_bulky { Ok(()) } else { self.flush() }
    }

    fn warn(&mut self, message: String) {
        // If this fails so does the next record, and the editor has its own reason to give.
        self.send(Parsed::Warning(message)).ok();
    }
}

impl SceneReader<'_> {
    /// Runs `parse` on the file's bytes. If there are many it runs on another thread, ahead of the editor.
    pub fn read_ahead(&mut self, parse: impl FnOnce(&[u8], &mut dyn SceneSink) -> Result + Send) -> Result {
        let bytes = self.bytes();
        if bytes.len() < LARGE {
            return parse(bytes, self);
        }
        let ((parsed, arriving), (returning, spent)) = (mpsc::sync_channel(LEAD), mpsc::channel());
        std::thread::scope(|scope| {
            let work = move || {
                let mut parser = Parser { batch: Vec::new(), parsed, spent };
                parse(bytes, &mut parser)?;
                parser.flush().map_err(Error::new)
            };
            let parser = std::thread::Builder::new().spawn_scoped(scope, work)?;
            let taken = arriving.into_iter().try_for_each(|parsed| match parsed {
                Parsed::Declaration(declaration) => self.declare(&declaration),
                // The parser takes no batch back once it has finished.
                Parsed::Records(batch) => self.hand_over(&batch).map(|()| drop(returning.send(batch))),
                Parsed::Warning(message) => {
                    Self::warn(self, message);
                    Ok(())
                }
            });
            let outcome = parser.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            taken.and(outcome)
        })
    }
}
