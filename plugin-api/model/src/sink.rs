//! Where a reader puts what it finds.

use crate::{Declaration, Record};

/// Receives a scene piece by piece: every declaration first, then the records in the file's order.
///
/// Each piece is valid and within the limits, but the tree is not checked: see [`crate::WorldBuilder`].
/// An error ends the read, and the reader adds its place in the file.
pub trait SceneSink {
    /// Takes one type's declaration.
    fn declare(&mut self, declaration: Declaration) -> Result<(), String>;
    /// Takes one object.
    fn record(&mut self, record: Record) -> Result<(), String>;
    /// Hears of something in the file that does not stop it from opening.
    fn warn(&mut self, message: String);
}
