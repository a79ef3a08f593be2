//! The fields of entities and levels, as properties.

use maquette_sdk::prelude::*;
use maquette_tiles::Values;
use serde_json::Value as Json;

use super::Reading;
use super::file::Field;
use crate::{beside, import};

impl Reading<'_> {
    pub(super) fn entity_id(&self, iid: &str) -> Id {
        self.import.id(&format!("entity/{iid}"), 1)
    }

    /// A field that is null is left out, unless it is a reference.
    pub(super) fn fields(&mut self, fields: &[Field]) -> Values {
        let given = fields.iter().filter(|field| !field.value.is_null() || field.kind == "EntityRef");
        given.map(|field| (field.name.as_str().into(), self.value(&field.name, &field.kind, &field.value))).collect()
    }

    fn value(&mut self, name: &str, kind: &str, value: &Json) -> Value {
        let number = |key: &str| value[key].as_f64().unwrap_or_default();
        match (kind, value) {
            (_, Json::Array(items)) => {
                let inner = kind.strip_prefix("Array<").and_then(|rest| rest.strip_suffix('>')).unwrap_or_default();
                Value::list(items.iter().map(|item| self.value(name, inner, item)))
            }
            ("EntityRef", _) => match value["entityIid"].as_str() {
                Some(iid) if self.entities.contains(iid) => self.entity_id(iid).into(),
                Some(iid) => {
                    self.import.warn(format!("the field {name:?} refers to the entity {iid}, which is not there"));
                    Value::Object(None)
                }
                None => Value::Object(None),
            },
            ("Point", Json::Object(_)) => DVec2::new(number("cx"), number("cy")).into(),
            ("Tile", Json::Object(_)) => {
                let image = value["tilesetUid"].as_i64().and_then(|uid| self.tilesets.get(uid));
                let image = Value::Asset(image.map(|tileset| tileset.image.0.clone()).unwrap_or_default());
                let [corner, size] = [["x", "y"], ["w", "h"]].map(|keys| DVec2::from(keys.map(number)).into());
                Value::map([("image", image), ("corner", corner), ("size", size)])
            }
            ("Color", Json::String(text)) if let Some(colour) = import::colour(text) => colour.into(),
            ("FilePath", Json::String(path)) => Value::asset(beside::join("", path)),
            (_, Json::Number(number)) => match number.as_i64().filter(|_| kind != "Float") {
                Some(whole) => whole.into(),
                None => number.as_f64().unwrap_or_default().into(),
            },
            (_, Json::Bool(yes)) => (*yes).into(),
            (_, Json::String(text)) => text.as_str().into(),
            (_, Json::Null) => "".into(),
            (_, Json::Object(members)) => {
                Value::map(members.iter().map(|(key, member)| (key, self.value(name, "", member))))
            }
        }
    }
}
