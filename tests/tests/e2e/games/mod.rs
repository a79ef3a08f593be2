//! Levels in games: the Rust crate, the C library and the three samples.

mod header;
