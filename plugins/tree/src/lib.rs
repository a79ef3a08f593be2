//! The scene tree.
