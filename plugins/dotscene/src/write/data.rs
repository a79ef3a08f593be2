//! An object's id, type and properties as user data.

use maquette_quoting::{json, number};
use maquette_sdk::model::export::Object;
use maquette_sdk::prelude::*;

use super::Writing;
use crate::kept;
use crate::xml::Element;

impl Writing<'_> {
    /// `node_name` is the name that its node has, if it has a node.
    pub(super) fn user_data(&mut self, object: &Object, node_name: Option<&str>) -> Element {
        let (record, mut all) = (&object.record, Element::new("userData"));
        let type_id = record.properties.get(kept::OUR_TYPE).and_then(Value::as_str).unwrap_or(&record.type_id);
        let mut entries = vec![(kept::OUR_ID, "str", record.id.to_string()), (kept::OUR_TYPE, "str", type_id.into())];
        entries.extend((node_name != Some(record.name())).then(|| (kept::OUR_NAME, "str", record.name().into())));
        for (name, value) in record.properties.iter() {
            let mut has_blob = false;
            value.visit_leaves(&mut |leaf| has_blob |= leaf.kind() == Kind::Blob);
            let (kind, data) = match (name.as_str(), value) {
                (names::NAME, Value::Text(_))
                | (names::POSITION | names::SCALE, Value::Vec3(_))
                | (names::ROTATION, Value::Quat(_))
                | (kept::OUR_ID | kept::OUR_TYPE | kept::OUR_NAME, _)
                | (_, Value::Object(None)) => continue,
                (name, _) if name.starts_with(kept::PREFIX) => continue,
                _ if has_blob => {
                    self.warnings.add(format!("{}: {name:?} is bulk data, so it is left out", record.describe()));
                    continue;
                }
                (_, Value::Asset(path)) if path.is_empty() => continue,
                (_, Value::Bool(yes)) => ("bool", yes.to_string()),
                (_, Value::Int(whole)) if i32::try_from(*whole).is_ok() => ("int", whole.to_string()),
                (_, Value::Number(held)) if (*held as f32).is_finite() => ("float", number(*held)),
                (_, Value::Int(_) | Value::Number(_)) => {
                    self.warnings
                        .add(format!("{}: {name:?} is beyond OGRE's 32 bits, so it is text", record.describe()));
                    ("str", as_json(value))
                }
                (_, Value::Text(text) | Value::Asset(text)) => ("str", text.to_string()),
                (_, Value::Object(Some(path))) => ("str", path.target().to_string()),
                (_, Value::List(_) | Value::Map(_)) => {
                    self.warnings.add(format!("user data has no lists or maps, so {name:?} is JSON text"));
                    ("str", as_json(value))
                }
                // As OGRE's `StringConverter` parses vectors and colours.
                _ => ("str", floats(value).join(" ")),
            };
            entries.push((name.as_str(), kind, data));
        }
        for (name, kind, data) in entries {
            let property = Element::new("property").with("name", self.holdable(name, object)).with("type", kind);
            all.children.push(property.with("data", self.holdable(&data, object)));
        }
        all
    }
}

fn floats(value: &Value) -> Vec<String> {
    let (floats, count) = value.floats();
    floats[..count].iter().copied().map(number).collect()
}

fn as_json(value: &Value) -> String {
    match value {
        Value::Bool(_) | Value::Int(_) | Value::Number(_) => value.to_string(),
        Value::Text(text) | Value::Asset(text) => json(text),
        Value::Object(Some(path)) => json(&path.target().to_string()),
        Value::Object(None) | Value::Blob(_) => "null".into(),
        Value::List(items) => format!("[{}]", items.iter().map(as_json).collect::<Vec<_>>().join(", ")),
        Value::Map(entries) => {
            let entries = entries.iter().map(|(name, item)| format!("{}: {}", json(name), as_json(item)));
            format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
        }
        Value::Vec2(_) | Value::Vec3(_) | Value::Quat(_) | Value::Colour(_) => {
            format!("[{}]", floats(value).join(", "))
        }
    }
}
