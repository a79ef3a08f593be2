//! The C ABI between Maquette and its plugins.
