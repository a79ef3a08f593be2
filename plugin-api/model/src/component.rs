//! How a record holds components: named groups of properties that a designer adds to any object.
//!
//! An object with the component `dungeon.health` has the property `+dungeon.health`, whose value is the component's
//! version, and a property such as `dungeon.health/max` for each member. Members are always stored, defaults too, so
//! formats, merges and games need to know nothing about components.

use crate::Record;

/// The name of the property that says an object has this component.
pub fn marker(component: &str) -> String {
    format!("+{component}")
}

/// The component that a property marks, if it is a marker.
pub fn marked(name: &str) -> Option<&str> {
    name.strip_prefix('+').filter(|component| !component.is_empty())
}

/// The full name of one of a component's properties.
pub fn member(component: &str, property: &str) -> String {
    format!("{component}/{property}")
}

/// The component and the property in a member's full name.
pub fn split(name: &str) -> Option<(&str, &str)> {
    name.split_once('/')
}

/// The components that a record has, with the version of each.
pub fn of(record: &Record) -> impl Iterator<Item = (&'static str, u32)> {
    // Properties are sorted by name, and `+` comes before every letter and digit.
    let early = record.properties.iter().take_while(|(name, _)| name.as_bytes().first() <= Some(&b'+'));
    early.filter_map(|(name, value)| Some((marked(name.as_str())?, value.to::<i64>()?.try_into().ok()?)))
}
