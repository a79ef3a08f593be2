//! Maquette scenes as JSON, XML and binary.
