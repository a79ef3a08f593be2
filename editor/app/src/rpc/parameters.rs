//! A call's parameters, by name.

use std::path::Path;

use maquette_host::plain_json::from_json;
use maquette_model::{Id, ObjectPath, Space, Value};
use serde_json::Value as Json;

use super::{Failure, INVALID_PARAMETERS};

pub(super) struct Parameters<'a>(&'a Json);

fn invalid(name: &str, cause: impl std::fmt::Display) -> Failure {
    Failure::new(INVALID_PARAMETERS, format!("parameter `{name}`: {cause}"))
}

/// A reference will do as an id, and so will the path in one to a prefab's part.
fn parse_id(name: &str, json: &Json) -> Result<Id, Failure> {
    let text = json.get("ref").unwrap_or(json).as_str().ok_or_else(|| invalid(name, "an id is a string"))?;
    text.parse().map(|path: ObjectPath| path.target()).map_err(|error| invalid(name, error))
}

impl<'a> Parameters<'a> {
    /// Refuses any that is not `known`, so that a misspelt one is not ignored.
    pub(super) fn only(given: &'a Json, known: &[&str]) -> Result<Self, Failure> {
        let unknown = match given {
            Json::Object(entries) => entries.keys().find(|name| !known.contains(&name.as_str())),
            Json::Null => None,
            Json::Array(list) if list.is_empty() => None,
            _ => return Err(Failure::new(INVALID_PARAMETERS, "parameters are given by name, in an object")),
        };
        let Some(name) = unknown else { return Ok(Self(given)) };
        let others =
            if known.is_empty() { "the call takes none".into() } else { format!("there are {}", known.join(", ")) };
        Err(Failure::new(INVALID_PARAMETERS, format!("there is no parameter `{name}`; {others}")))
    }

    /// A parameter that is neither left out nor null.
    fn optional(&self, name: &str) -> Option<&'a Json> {
        self.0.get(name).filter(|json| !json.is_null())
    }

    fn required(&self, name: &str) -> Result<&'a Json, Failure> {
        self.0.get(name).ok_or_else(|| invalid(name, "it is missing"))
    }

    pub(super) fn text(&self, name: &str) -> Result<&'a str, Failure> {
        self.required(name)?.as_str().ok_or_else(|| invalid(name, "it must be a string"))
    }

    pub(super) fn optional_text(&self, name: &str) -> Result<Option<&'a str>, Failure> {
        self.optional(name).map(|_| self.text(name)).transpose()
    }

    pub(super) fn optional_path(&self) -> Result<Option<&'a Path>, Failure> {
        Ok(self.optional_text("path")?.map(Path::new))
    }

    pub(super) fn flag(&self, name: &str) -> Result<bool, Failure> {
        self.optional(name)
            .map_or(Ok(false), |json| json.as_bool().ok_or_else(|| invalid(name, "it must be true or false")))
    }

    pub(super) fn id(&self) -> Result<Id, Failure> {
        parse_id("id", self.required("id")?)
    }

    pub(super) fn optional_id(&self, name: &str) -> Result<Option<Id>, Failure> {
        self.optional(name).map(|json| parse_id(name, json)).transpose()
    }

    pub(super) fn ids(&self) -> Result<Vec<Id>, Failure> {
        let list = self.required("ids")?.as_array().ok_or_else(|| invalid("ids", "it must be a list"))?;
        list.iter().map(|json| parse_id("ids", json)).collect()
    }

    pub(super) fn space(&self) -> Result<Space, Failure> {
        match self.optional_text("space")? {
            None | Some("local") => Ok(Space::Local),
            Some("world") => Ok(Space::World),
            Some(_) => Err(invalid("space", r#"it must be "local" or "world""#)),
        }
    }

    /// The parameter `value`, where null is none.
    pub(super) fn value(&self) -> Result<Option<Value>, Failure> {
        self.required("value")?;
        self.optional("value").map(|json| from_json(json).map_err(|error| invalid("value", error))).transpose()
    }

    /// An object of values by name, which may be left out.
    pub(super) fn named_values(&self, name: &str) -> Result<Vec<(&'a str, Value)>, Failure> {
        let Some(json) = self.optional(name) else { return Ok(Vec::new()) };
        let entries = json.as_object().ok_or_else(|| invalid(name, "it must be an object"))?;
        entries
            .iter()
            .map(|(key, json)| Ok((key.as_str(), from_json(json).map_err(|error| invalid(name, error))?)))
            .collect()
    }
}
