//! The commonest calls, in short. Each must succeed.

use serde_json::{Value as Json, json};

use crate::Rpc;

impl Rpc {
    /// Opens a file.
    #[track_caller]
    pub fn open(&mut self, path: &str) {
        self.call("open", json!({ "path": path }));
    }

    /// Saves to a path.
    #[track_caller]
    pub fn save_as(&mut self, path: &str) {
        self.call("save", json!({ "path": path }));
    }

    /// Makes a call that has no parameters.
    #[track_caller]
    pub fn ask(&mut self, method: &str) -> Json {
        self.call(method, json!({}))
    }

    /// Runs a command.
    #[track_caller]
    pub fn command(&mut self, id: &str, arguments: Json) {
        self.call("command", json!({ "id": id, "arguments": arguments }));
    }

    /// Adds an object at the root, and gives its id.
    #[track_caller]
    pub fn create(&mut self, type_id: &str, name: &str, properties: Json) -> String {
        let id = self.call("create", json!({ "type": type_id, "name": name, "properties": properties }));
        id.as_str().expect("an id is a string").into()
    }

    /// A property in local space.
    #[track_caller]
    pub fn get(&mut self, id: &str, property: &str) -> Json {
        self.call("get", json!({ "id": id, "property": property }))
    }

    /// Sets a property in local space.
    #[track_caller]
    pub fn set(&mut self, id: &str, property: &str, value: Json) {
        self.call("set", json!({ "ids": [id], "property": property, "value": value }));
    }

    /// Moves an object into another.
    #[track_caller]
    pub fn reparent(&mut self, id: &str, parent: &str) {
        self.call("reparent", json!({ "ids": [id], "parent": parent }));
    }

    /// Deletes an object.
    #[track_caller]
    pub fn delete(&mut self, id: &str) {
        self.call("delete", json!({ "ids": [id] }));
    }

    /// Every object, in tree order.
    #[track_caller]
    pub fn objects(&mut self) -> Vec<Json> {
        serde_json::from_value(self.ask("objects")).expect("objects come in a list")
    }

    /// Every object's name, in tree order.
    #[track_caller]
    pub fn names(&mut self) -> Vec<String> {
        self.objects().iter().map(|object| object["name"].as_str().unwrap_or_default().into()).collect()
    }
}
