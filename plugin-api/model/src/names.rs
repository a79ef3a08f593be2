//! The property names that the editor itself reads. They are conventions that any type may follow.
//!
//! The list is closed: every name that is added to it starts with [`RESERVED_PREFIX`].

use crate::{component, prefab, rig};

/// Text shown in the scene tree.
pub const NAME: &str = "name";
/// A 3D vector in metres, relative to the parent.
pub const POSITION: &str = "position";
/// A quaternion, relative to the parent.
pub const ROTATION: &str = "rotation";
/// A 3D vector, relative to the parent.
pub const SCALE: &str = "scale";
/// A scene, whose objects appear inside this one. See [`crate::prefab`].
pub const INSTANCE_OF: &str = "instance_of";
/// A bool: the editor does not draw the object, what is inside it, or what has it as its layer.
pub const HIDDEN: &str = "editor_hidden";
/// A bool: the same objects cannot be picked or moved in a viewport.
pub const LOCKED: &str = "editor_locked";
/// A reference to the object that is its layer.
pub const LAYER: &str = "editor_layer";
/// A bool: exports leave out the object and what is inside it. A type may declare it, with a default of true.
pub const EDITOR_ONLY: &str = "editor_only";
/// A number: how many pixels of flat art make a metre, in the object and inside it. The 2D view's 100%.
pub const PIXELS_PER_METRE: &str = "pixels_per_metre";
/// A computed map of what `maquette info` should say. `warnings` is a list of texts. Any other entry is a map,
/// which joins the report's list of that name, with the object's name added.
pub const SUMMARY: &str = "editor_summary";
/// How the name of a property starts if exports leave it out.
pub const EDITOR_PREFIX: &str = "editor_";
/// How every name that Maquette adds starts. No designer or plugin may make one.
pub const RESERVED_PREFIX: &str = "mq.";

/// Whether a name means something to the editor on an object of any type, or may come to. An importer must not give
/// it to another tool's data.
pub fn has_meaning(name: &str) -> bool {
    [NAME, POSITION, ROTATION, SCALE, INSTANCE_OF, PIXELS_PER_METRE, rig::CUES].contains(&name)
        || [RESERVED_PREFIX, EDITOR_PREFIX].iter().any(|prefix| name.starts_with(prefix))
        || component::marked(name).is_some()
        || prefab::overridden(name).is_some()
}

/// `stem` if it is free, or else the first that is of `stem 2`, `stem 3` and so on.
pub fn unused(stem: &str, is_taken: impl Fn(&str) -> bool) -> crate::Text {
    let numbered = (2..u64::MAX).map(|number| format!("{stem} {number}"));
    std::iter::once(stem.to_owned()).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default().into()
}
