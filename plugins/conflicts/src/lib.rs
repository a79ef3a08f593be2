//! Resolves the conflicts that a merge left.
