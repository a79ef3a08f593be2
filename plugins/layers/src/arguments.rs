//! What the commands are about.

use maquette_sdk::prelude::*;

/// An object, given as a reference or as its id in text.
pub fn object(editor: Editor<'_>, argument: &str, value: &Value) -> Result<Id> {
    let id = value.to().or_else(|| value.as_str()?.parse().ok());
    let id = id.filter(|&id| editor.object(id).info().is_some());
    id.ok_or_else(|| Error::new(format!("`{argument}`: {value} is not an object in the scene")))
}

/// The objects that the argument `ids` lists, or else the selection.
pub fn objects(editor: Editor<'_>, arguments: &Value) -> Result<Vec<Id>> {
    match arguments.entry("ids") {
        None => Ok(editor.selection()),
        Some(Value::List(ids)) => ids.iter().map(|id| object(editor, "ids", id)).collect(),
        Some(_) => Err(Error::new("`ids` must be a list of objects")),
    }
}

/// The argument `name`, if it is given.
pub fn name(arguments: &Value) -> Result<Option<&str>> {
    let text = |name| Value::as_str(name).map(str::trim).filter(|name| !name.is_empty());
    arguments
        .entry("name")
        .map(|name| text(name).ok_or_else(|| Error::new("`name` must be text, and not blank")))
        .transpose()
}

pub fn with_a_selection(editor: Editor<'_>) -> CommandState {
    CommandState { disabled: editor.selection().is_empty(), checked: false }
}
