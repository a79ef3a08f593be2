//! Turns `extras` into custom properties.

use gltf::json::Extras;
use maquette_sdk::model::{Record, Value, limits, names};
use serde_json::Value as Json;

use crate::transform::decimal;

/// Adds each plain value whose name is free, and returns the names of the rest. `declared` are the type's own names.
pub(crate) fn add(extras: &Extras, record: &mut Record, declared: &[&str]) -> Vec<String> {
    // Extras may be any JSON, but only an object gives its values names.
    let Some(Ok(Json::Object(entries))) = extras.as_ref().map(|raw| serde_json::from_str(raw.get())) else {
        return Vec::new();
    };
    let (mut left_out, read) = (Vec::new(), if crate::export::is_ours(&entries) { nested } else { plain });
    for (name, json) in entries.into_iter().filter(|(_, json)| !json.is_null()) {
        let is_free = (1..=limits::NAME_BYTES).contains(&name.len())
            && !names::has_meaning(&name)
            && !declared.contains(&name.as_str())
            && record.properties.get(&name).is_none()
            && record.properties.len() < limits::PROPERTIES;
        match read(&json).filter(|value| is_free && value.validate().is_ok()) {
            Some(value) => drop(record.properties.set(name.as_str().into(), Some(value))),
            // Some exporters repeat the object's name here.
            None if name == names::NAME && json.as_str() == Some(record.name()) => {}
            None => left_out.push(name),
        }
    }
    left_out
}

fn plain(json: &Json) -> Option<Value> {
    match json {
        Json::Bool(yes) => Some(Value::Bool(*yes)),
        Json::String(text) => Some(text.as_str().into()),
        Json::Number(number) => number.as_i64().map(Value::Int).or(number.as_f64().map(|x| Value::Number(meant(x)))),
        Json::Array(items) => items.iter().map(plain).collect::<Option<Vec<_>>>().map(Value::list),
        Json::Null | Json::Object(_) => None,
    }
}

/// The same for what an export of ours has written, whose properties and components come back as maps.
fn nested(json: &Json) -> Option<Value> {
    match json {
        Json::Null => Some(Value::Object(None)),
        Json::Array(items) => items.iter().map(nested).collect::<Option<Vec<_>>>().map(Value::list),
        Json::Object(entries) => {
            let entries = entries.iter().map(|(name, item)| Some((name.as_str(), nested(item)?)));
            entries.collect::<Option<Vec<_>>>().map(Value::map)
        }
        _ => plain(json),
    }
}

/// A number with more digits than anyone types, which is exactly an `f32`, was widened by the exporter.
fn meant(number: f64) -> f64 {
    let was_widened = f64::from(number as f32) == number && number.fract() != 0.0 && number.to_string().len() > 14;
    if was_widened { decimal(number as f32) } else { number }
}
