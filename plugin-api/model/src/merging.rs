//! What a type tells a merge about its values. Each is a hidden property that the type declares.

use crate::{Kind, Property, Value};

/// A list of the type's properties that other values are measured by, as heights are by a resolution.
///
/// Setting one must restate those values, in the object and inside it. If one side of a merge changes it, the editor
/// sets it on the other side too. Where that cannot be done, it is a conflict along with the object's blobs and maps.
pub const UNITS: &str = "editor_units";

/// The name of the property that tells an object from its siblings of the same type. If both sides of a merge add one
/// with the same value there, they have added the same object.
pub const KEY: &str = "editor_key";

/// Computed. Before a merge it is set on their side, so that the type can give up a number that ours has taken too.
///
/// The value is a map whose `base` and `other` are the object in the common ancestor and on our side. Each is a map of
/// `values`, and of `children`, which has each child's values by its id. Defaults, lists, maps and blobs are left out.
pub const MAKE_WAY: &str = "editor_make_way";

/// Declares [`UNITS`].
pub fn units(names: &[&str]) -> Property {
    Property::new(UNITS, Value::list(names.iter().copied())).hidden()
}

/// Declares [`KEY`].
pub fn key(name: &str) -> Property {
    Property::text(KEY, name).hidden()
}

/// Declares [`MAKE_WAY`].
pub fn make_way() -> Property {
    Property::new(MAKE_WAY, Kind::Map.blank()).computed().hidden()
}

/// The names in a value of [`UNITS`].
pub fn unit_names(units: Option<&Value>) -> impl Iterator<Item = &str> {
    let items: &[Value] = if let Some(Value::List(items)) = units { items } else { &[] };
    items.iter().filter_map(Value::as_str)
}

/// Whether a value merges part by part, which is sound only between two sides that have the same [`UNITS`].
pub fn has_parts(value: &Value) -> bool {
    matches!(value, Value::Blob(_) | Value::Map(_))
}
