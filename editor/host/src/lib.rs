//! Loads plugins and serves them the open scene.
