//! What a merge asks of a type, beyond the [facts](crate::Fact) in its declaration.

use crate::{Kind, Property, Value};

/// Computed. Before a merge it is set on their side, so that the type can give up a number that ours has taken too.
///
/// The value is a map whose `base` and `other` are the object in the common ancestor and on our side. Each is a map of
/// `values`, and of `children`, which has each child's values by its id. Defaults, lists, maps and blobs are left out.
pub const MAKE_WAY: &str = "editor_make_way";

/// Declares [`MAKE_WAY`].
pub fn make_way() -> Property {
    Property::new(MAKE_WAY, Kind::Map.blank()).computed().hidden()
}

/// Whether a value merges part by part, which is sound only between two sides whose values have the same
/// [measures](crate::Fact::Measures).
pub fn has_parts(value: &Value) -> bool {
    matches!(value, Value::Blob(_) | Value::Map(_))
}
