//! Converts Maquette's model to and from its C ABI.
