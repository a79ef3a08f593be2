//! Tile maps in the open scene.
