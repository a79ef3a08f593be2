//! The largest scene that Maquette accepts. Readers refuse anything past these before allocating for it.

/// Bytes in one scene or model file.
pub const FILE_BYTES: u64 = 4 << 30;
/// Objects in one scene.
pub const OBJECTS: usize = 16_000_000;
/// Levels of parents and children. An object at the root is at level 1.
pub const TREE_DEPTH: usize = 1_000;
/// Levels of lists and maps inside one value.
pub const VALUE_DEPTH: usize = 32;
/// Properties on one object or type.
pub const PROPERTIES: usize = 10_000;
/// Items in one list or map, and chunks in one blob.
pub const ITEMS: usize = 4_000_000;
/// Bytes in the name of a type or property, or in an order key.
pub const NAME_BYTES: usize = 1_024;
/// Bytes in one text value or blob chunk.
pub const TEXT_BYTES: usize = 64 << 20;
/// Ids in one object path, which is one more than the levels of nested prefabs.
pub const PATH_IDS: usize = 64;
/// Types declared by one scene.
pub const TYPES: usize = 100_000;
/// Objects in one prefab, counting those of the prefabs inside it.
pub const PARTS: usize = 1_000_000;
/// Levels of prefabs inside prefabs.
pub const PREFAB_DEPTH: usize = 24;
