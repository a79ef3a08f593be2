//! Values as plain JSON, as calls and settings have them. Scene files have their own, self-describing form.

use maquette_model::glam::{DQuat, DVec2, DVec3};
use maquette_model::{Colour, Kind, Value};
use serde_json::{Value as Json, json};

use crate::{Error, Result};

/// A value as plain JSON. A reference is `{"ref": ID}`, and a blob only gives its size.
pub fn to_json(value: &Value) -> Json {
    match value {
        Value::Bool(yes) => json!(yes),
        Value::Int(whole) => json!(whole),
        Value::Number(number) => json!(number),
        Value::Text(text) | Value::Asset(text) => json!(text.as_str()),
        Value::Object(path) => json!({ "ref": path.as_ref().map(ToString::to_string) }),
        Value::List(items) => items.iter().map(to_json).collect(),
        Value::Map(entries) => entries.iter().map(|(name, item)| (name.as_str(), to_json(item))).collect(),
        Value::Blob(blob) => json!({ "element_size": blob.element_size, "chunks": blob.chunks.len() }),
        Value::Vec2(_) | Value::Vec3(_) | Value::Quat(_) | Value::Colour(_) => {
            let (floats, count) = value.floats();
            json!(floats[..count])
        }
    }
}

/// Plain JSON as the kind that it looks like. [`convert`] then makes that the kind that a property declares.
pub fn from_json(json: &Json) -> Result<Value> {
    Ok(match json {
        Json::Null => Value::Object(None),
        Json::Bool(yes) => Value::Bool(*yes),
        Json::Number(number) if number.is_u64() && !number.is_i64() => {
            return Err(Error::refused(format!("{number} is too large for a whole number")));
        }
        Json::Number(number) => number.as_i64().map_or(Value::Number(number.as_f64().unwrap_or(f64::NAN)), Value::Int),
        Json::String(text) => text.as_str().into(),
        Json::Array(items) => Value::List(items.iter().map(from_json).collect::<Result<_>>()?),
        Json::Object(entries) => match entries.get("ref").filter(|_| entries.len() == 1) {
            Some(Json::String(path)) => Value::Object(Some(path.parse().map_err(Error::refused)?)),
            Some(Json::Null) => Value::Object(None),
            _ => {
                let entries = entries.iter().map(|(name, item)| Ok((name.as_str(), from_json(item)?)));
                Value::map(entries.collect::<Result<Vec<_>>>()?)
            }
        },
    })
}

/// The value as another kind, where that loses nothing: `1` as a number, `[1, 2, 3]` as a vector, text as an asset.
pub fn convert(value: &Value, kind: Kind) -> Option<Value> {
    let number = |value: &Value| match *value {
        Value::Int(whole) => Some(whole as f64),
        _ => value.to::<f64>(),
    };
    Some(match (value, kind) {
        _ if value.kind() == kind => value.clone(),
        (Value::Int(_), Kind::Number) => number(value)?.into(),
        (Value::Number(number), Kind::Int) if number.fract() == 0.0 && number.abs() < 9e15 => (*number as i64).into(),
        (Value::Text(text), Kind::Asset) => Value::Asset(text.clone()),
        (Value::Text(text), Kind::Object) => Value::Object(Some(text.parse().ok()?)),
        (Value::Vec3(rgb), Kind::Colour) => Colour([rgb.x, rgb.y, rgb.z, 1.0]).into(),
        (Value::List(items), _) => match (kind, items.iter().map(number).collect::<Option<Vec<f64>>>()?.as_slice()) {
            (Kind::Vec2, &[x, y]) => DVec2::new(x, y).into(),
            (Kind::Vec3, &[x, y, z]) => DVec3::new(x, y, z).into(),
            (Kind::Quat, &[x, y, z, w]) => DQuat::from_xyzw(x, y, z, w).into(),
            (Kind::Colour, &[r, g, b]) => Colour([r, g, b, 1.0]).into(),
            (Kind::Colour, &[r, g, b, a]) => Colour([r, g, b, a]).into(),
            _ => return None,
        },
        _ => return None,
    })
}
