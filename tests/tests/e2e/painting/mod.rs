//! The tools that paint tiles.
