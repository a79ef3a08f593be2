//! A call's parameters, by name.

use std::cell::RefCell;
use std::path::Path;

use maquette_host::plain_json::from_json;
use maquette_model::{Id, ObjectPath, Space, Value};
use serde_json::Value as Json;

use super::{Failure, INVALID_PARAMETERS};

pub(super) struct Parameters<'a> {
    given: &'a Json,
    /// The names given that the method has not asked for.
    unread: RefCell<Vec<&'a str>>,
}

fn invalid(name: &str, cause: impl std::fmt::Display) -> Failure {
    Failure::new(INVALID_PARAMETERS, format!("parameter `{name}`: {cause}"))
}

/// A reference will do as an id, and so will the path in one to a prefab's part.
fn parse_id(name: &str, json: &Json) -> Result<Id, Failure> {
    let text = json.get("ref").unwrap_or(json).as_str().ok_or_else(|| invalid(name, "an id is a string"))?;
    text.parse().map(|path: ObjectPath| path.target()).map_err(|error| invalid(name, error))
}

impl<'a> Parameters<'a> {
    pub(super) fn new(given: &'a Json) -> Result<Self, Failure> {
        let names = match given {
            Json::Object(entries) => entries.keys().map(String::as_str).collect(),
            Json::Null => Vec::new(),
            Json::Array(list) if list.is_empty() => Vec::new(),
            _ => return Err(Failure::new(INVALID_PARAMETERS, "parameters are given by name, in an object")),
        };
        Ok(Self { given, unread: RefCell::new(names) })
    }

    /// The names that the method never asked for, which are probably misspelt.
    pub(super) fn into_unread(self) -> Vec<&'a str> {
        self.unread.into_inner()
    }

    fn read(&self, name: &str) -> Option<&'a Json> {
        self.unread.borrow_mut().retain(|unread| *unread != name);
        self.given.get(name)
    }

    /// A parameter that is neither left out nor null.
    fn optional(&self, name: &str) -> Option<&'a Json> {
        self.read(name).filter(|json| !json.is_null())
    }

    fn required(&self, name: &str) -> Result<&'a Json, Failure> {
        self.read(name).ok_or_else(|| invalid(name, "it is missing"))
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
