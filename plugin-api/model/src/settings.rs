//! The settings that the editor and plugins share. Any other is its owner's alone, and may change.
//!
//! One whose name starts with `~` lasts only for this run.

/// A list of assets of any kind, by absolute path: those that are chosen, which asset commands and brushes act on.
pub const CHOSEN_ASSETS: &str = "~assets.chosen";
/// A map with `asset` and `files`: the last answer of the command `asset.find_usages`.
pub const ASSET_USAGES: &str = "~assets.usages";
/// A whole number that grows with each such answer, and is cheaper to watch.
pub const ASSET_USAGES_REVISION: &str = "~assets.usages_revision";
/// An asset, by absolute path: the material that was last made or opened for editing.
pub const EDITED_MATERIAL: &str = "~materials.edited";
/// A reference to the layer that new objects join.
pub const ACTIVE_LAYER: &str = "~objects.layer";
/// A bool, which is true if it is not set: whether drags snap.
pub const SNAP_ENABLED: &str = "snap.enabled";
/// A number: the metres that they snap to.
pub const SNAP_GRID: &str = "snap.grid";
