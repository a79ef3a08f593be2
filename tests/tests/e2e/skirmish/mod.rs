//! The strategy sample.
