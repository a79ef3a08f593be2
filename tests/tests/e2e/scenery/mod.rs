//! Visuals that depend on the view and the time.
