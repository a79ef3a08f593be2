//! Scenes as JSON text.
