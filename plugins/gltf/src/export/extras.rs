//! What a node's `extras` say about its object.

use maquette_sdk::Warnings;
use maquette_sdk::model::component;
use maquette_sdk::model::export::Object;
use maquette_sdk::prelude::*;
use serde_json::{Map, Value as Json, json};

/// Whether a node's `extras` were written here.
pub(crate) fn is_ours(extras: &Map<String, Json>) -> bool {
    let has = |name: &str, test: fn(&Json) -> bool| extras.get(name).is_some_and(test);
    has("id", Json::is_string) && has("type", Json::is_string) && has("properties", Json::is_object)
}

pub(super) fn of(object: &Object, warnings: &mut Warnings) -> Json {
    let record = &object.record;
    let mut extras = json!({ "id": record.id.to_string(), "type": record.type_id.as_str(), "properties": {} });
    if !object.prefab.is_empty() {
        extras["prefab"] = object.prefab.as_str().into();
    }
    let components: Vec<&str> = component::of(record).map(|(id, _)| id).collect();
    components.iter().for_each(|id| extras["components"][id] = json!({}));
    for (name, value) in record.properties.iter() {
        let is_in_node = matches!(
            (name.as_str(), value),
            (names::NAME, Value::Text(_))
                | (names::POSITION | names::SCALE, Value::Vec3(_))
                | (names::ROTATION, Value::Quat(_))
        );
        if is_in_node || component::marked(&name).is_some_and(|id| components.contains(&id)) {
            continue;
        }
        let mut has_blob = false;
        let value = plain(value, &mut has_blob);
        if has_blob {
            warnings.add(format!("`{name}` of {} is bulk data, which extras do not hold", record.describe()));
        }
        match component::split(&name).filter(|(id, _)| components.contains(id)) {
            Some((id, member)) => extras["components"][id][member] = value,
            None => extras["properties"][name.as_str()] = value,
        }
    }
    extras
}

fn plain(value: &Value, has_blob: &mut bool) -> Json {
    match value {
        Value::Bool(yes) => json!(yes),
        Value::Int(whole) => json!(whole),
        Value::Number(number) => json!(number),
        Value::Text(text) | Value::Asset(text) => json!(text.as_str()),
        Value::Object(path) => json!({ "ref": path.as_ref().map(ToString::to_string) }),
        Value::List(items) => items.iter().map(|item| plain(item, has_blob)).collect(),
        Value::Map(entries) => entries.iter().map(|(name, item)| (name.as_str(), plain(item, has_blob))).collect(),
        Value::Blob(blob) => {
            *has_blob |= !blob.chunks.is_empty();
            Json::Null
        }
        Value::Vec2(_) | Value::Vec3(_) | Value::Quat(_) | Value::Colour(_) => {
            let (floats, count) = value.floats();
            json!(floats[..count])
        }
    }
}
