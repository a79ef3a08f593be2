//! What a type says may be done with its objects, so that a tool can work on them without knowing what they are.
//!
//! These are the ones that the stock tools ask for. One of a plugin's own starts with that plugin's id and a dot.

/// Gizmos and commands may change its `position`.
pub const MOVE: &str = "move";
/// The same for `rotation`.
pub const ROTATE: &str = "rotate";
/// The same for `scale`.
pub const SCALE: &str = "scale";
/// It is a box about its origin, whose 3D vector `size` gets a handle on each face. It needs [`MOVE`] too.
pub const RESIZE: &str = "resize";
/// It does nothing but hold others, so it may be dissolved.
pub const UNGROUP: &str = "ungroup";
/// Each of its `points` gets a handle.
pub const MOVE_POINTS: &str = "move_points";
/// It can also gain and lose points.
pub const ADD_POINTS: &str = "add_points";
/// Its points stay in its own XZ plane.
pub const FLAT_POINTS: &str = "flat_points";
/// Props that are scattered on it belong inside it.
pub const HOLD_PROPS: &str = "hold_props";
/// It has the properties of a [`Mapping`](crate::visual::Mapping), and draws its texture by them.
pub const MAP_TEXTURE: &str = "map_texture";
