//! An open scene: transactions, undo, selection, journal, diff and merge.
