//! Other tools' tile maps.
