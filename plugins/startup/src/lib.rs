//! The scene that the editor starts with.
