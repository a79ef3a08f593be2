//! An open scene: transactions, undo and selection.
