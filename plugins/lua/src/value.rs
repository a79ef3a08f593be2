//! A property's value in Lua.

use maquette_quoting::lua;
use maquette_sdk::prelude::*;

use crate::table::{Lua, Table};

/// `depth` is how many tables it is inside.
pub fn value(of: &Value, depth: usize) -> Lua {
    match of {
        Value::Bool(yes) => Lua::literal(yes),
        Value::Int(whole) => Lua::literal(lua::integer(*whole)),
        Value::Number(number) => Lua::number(*number),
        Value::Text(text) | Value::Asset(text) => Lua::text(text),
        Value::Vec2(_) | Value::Vec3(_) | Value::Quat(_) => {
            let (floats, count) = of.floats();
            Lua::vector(&floats[..count])
        }
        Value::Colour(colour) => Lua::numbers(colour.0),
        Value::Object(Some(path)) => Lua::text(&path.target().to_string()),
        // A nil would leave a hole in a list.
        Value::Object(None) => Lua::literal(false),
        Value::List(items) => Table::list(depth, items.iter().map(|item| value(item, depth + 1))),
        Value::Map(entries) => {
            Table::map(depth, entries.iter().map(|(name, item)| (name.as_str(), value(item, depth + 1))))
        }
        Value::Blob(blob) => {
            let chunks = blob.chunks.iter().map(|(at, bytes)| {
                let (at, data) = (Lua::vector(&at.map(f64::from)), Lua::literal(lua::bytes(bytes)));
                Table::map(depth + 2, [("at", at), ("data", data)])
            });
            let (size, chunks) = (Lua::literal(blob.element_size), Table::list(depth + 1, chunks));
            Table::map(depth, [("element_size", size), ("chunks", chunks)])
        }
    }
}

/// Sixteen numbers, row by row, as LÖVE takes them.
pub fn matrix(matrix: DAffine3) -> Lua {
    let rows = maquette_sdk::model::glam::DMat4::from(matrix).transpose();
    Lua::numbers(rows.to_cols_array().map(|number| number + 0.0))
}
