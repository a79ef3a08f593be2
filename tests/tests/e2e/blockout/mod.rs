//! Blockout.
