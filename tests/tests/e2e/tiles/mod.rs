//! Tile maps as objects.
