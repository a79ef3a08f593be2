//! A scene held whole, as a reader found it.

use maquette_model::{Declaration, Record, SceneSink};

/// A sink that keeps everything.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Scene {
    /// The types.
    pub declarations: Vec<Declaration>,
    /// The objects.
    pub records: Vec<Record>,
    /// What the reader warned of.
    pub warnings: Vec<String>,
}

impl SceneSink for Scene {
    fn declare(&mut self, declaration: Declaration) -> Result<(), String> {
        self.declarations.push(declaration);
        Ok(())
    }

    fn record(&mut self, record: Record) -> Result<(), String> {
        self.records.push(record);
        Ok(())
    }

    fn warn(&mut self, message: String) {
        self.warnings.push(message);
    }
}
