//! Reading and writing blobs a chunk at a time.

mod map;
mod strokes;
