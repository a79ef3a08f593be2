//! What an import keeps in `extra`, so that its file can be written as it was.

use maquette_sdk::prelude::*;
use maquette_tiles::{About, Object, Shape, Values};

/// Tiled's number for a layer or an object.
pub const ID: &str = "tiled_id";
/// A map's next numbers, which Tiled never uses twice. Each is a [`counter`].
pub const NEXT_LAYER: &str = "tiled_next_layer";
pub const NEXT_OBJECT: &str = "tiled_next_object";
/// How a map's cells were packed, unless they were CSV.
pub const ENCODING: &str = "tiled_encoding";
/// The custom types of properties, by their paths. Tiled's own lists have an empty one.
pub const TYPES: &str = "tiled_types";
/// The file of an external tileset, or of an object's template.
pub const SOURCE: &str = "tiled_source";
/// A tileset's [fingerprint] when it was read from its file.
pub const PRINT: &str = "tiled_print";
/// How many tile numbers a tileset had, if that is more than its tiles.
pub const SPAN: &str = "tiled_span";
/// A tileset's grid and background, which only Tiled's own views use.
pub const GRID: &str = "tiled_grid";
pub const BACKGROUND: &str = "tiled_background";
/// A layer's blend mode.
pub const MODE: &str = "tiled_mode";
/// The [`traits`] that an object takes from its template.
pub const INHERITS: &str = "tiled_inherits";
/// Goes before a property's name among the traits.
pub const PROPERTY: &str = "property ";

pub fn number(about: &About, key: &str) -> Option<u32> {
    about.extra.get(key)?.to::<i64>()?.try_into().ok()
}

/// A number that only rises. It is the key of a map, so that a merge keeps both sides' with no conflict.
pub fn counter(number: u32) -> Value {
    Value::map([(number.to_string(), true.into())])
}

/// The greatest number of a [`counter`].
pub fn counted(about: &About, key: &str) -> Option<u32> {
    let Value::Map(numbers) = about.extra.get(key)? else { return None };
    numbers.keys().filter_map(|number| number.parse().ok()).max()
}

/// Stands for some bytes, to tell later whether they are the same.
pub fn fingerprint(bytes: &[u8]) -> i64 {
    // Short enough for any JSON library.
    (Id::derived(bytes, 1).run() >> 11) as i64
}

/// Paths change as a scene moves, and its files' names do not.
pub fn last_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// A fingerprint of each thing that an object may take from a template.
pub fn traits(object: &Object) -> Values {
    let shape = match &object.shape {
        Shape::Tile(cell) => cell.0.to_string(),
        shape => format!("{shape:?}"),
    };
    let own = [
        ("name", object.about.name.to_string()),
        ("type", object.about.class.to_string()),
        ("size", object.size.to_string()),
        ("rotation", format!("{:.5}", object.rotation + 0.0)),
        ("visible", object.visible.to_string()),
        ("opacity", object.opacity.to_string()),
        ("kind", kind_of(&object.shape).into()),
        ("shape", shape),
    ];
    let mut unmoved = |leaf: &Value| if let Value::Asset(path) = leaf { Some(last_name(path).into()) } else { None };
    let properties = object.about.properties.iter().map(|(name, value)| {
        (format!("{PROPERTY}{name}"), value.replace_leaves(&mut unmoved).as_ref().unwrap_or(value).to_string())
    });
    let all = own.into_iter().map(|(name, text)| (name.to_owned(), text)).chain(properties);
    all.map(|(name, text)| (name.into(), fingerprint(text.as_bytes()).into())).collect()
}

/// What Tiled calls a shape.
pub fn kind_of(shape: &Shape) -> &'static str {
    match shape {
        Shape::Rectangle => "rectangle",
        Shape::Ellipse => "ellipse",
        Shape::Capsule => "capsule",
        Shape::Point => "point",
        Shape::Polygon(_) => "polygon",
        Shape::Polyline(_) => "polyline",
        Shape::Text(_) => "text",
        Shape::Tile(_) => "tile",
    }
}
