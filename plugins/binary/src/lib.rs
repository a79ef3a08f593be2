//! Scenes as compact binary.
