//! An open scene: transactions, undo and selection. It knows nothing of plugins or files.

mod arrange;
mod changes;
mod document;
mod file_change;
mod history;
mod instances;
mod past;
mod space;
mod step;

pub use changes::{Change, Changes};
pub use document::{Document, GestureId, Savepoint, Selection};
pub use file_change::FileChange;
pub use history::State;
pub use instances::{redirected, without_references};
pub use past::Past;
pub use space::{to_local, value_in};
