//! What a scene carries about each type that it uses.

use crate::{Key, Properties};

/// A type's properties, as their defaults. A default's kind is its property's kind.
///
/// This is all that a game needs to read a scene with no plugin. Labels, ranges and help stay in the plugin, so that
/// rewording them changes no scene.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Declaration {
    /// The type's id, such as `core.mesh`.
    pub type_id: Key,
    /// The version that these defaults belong to.
    pub version: u32,
    /// The value of each property that a record leaves out.
    pub defaults: Properties,
}
