//! Prefabs.
