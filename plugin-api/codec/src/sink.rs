//! Where a reader puts what it finds.

use maquette_model::{Declaration, Record};

/// Receives a scene piece by piece: every declaration first, then the records in the file's order.
///
/// Each piece is valid and within the limits, but the tree is not checked: see [`maquette_model::WorldBuilder`].
/// An error ends the read, and comes back with its place as [`Cause::Refused`](crate::Cause::Refused).
pub trait SceneSink {
    /// Takes one type's declaration.
    fn declare(&mut self, declaration: Declaration) -> Result<(), String>;
    /// Takes one object.
    fn record(&mut self, record: Record) -> Result<(), String>;
    /// Hears of something in the file that does not stop it from opening.
    fn warn(&mut self, message: String);
}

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
