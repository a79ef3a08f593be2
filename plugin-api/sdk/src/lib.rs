//! Safe Rust for writing Maquette plugins.
