//! What the commands are about.

use maquette_sdk::prelude::*;

/// Refuses an id that is not in the scene.
pub fn object(editor: Editor<'_>, argument: &str, id: Id) -> Result<Id> {
    let found = editor.object(id).info().map(|_| id);
    found.ok_or_else(|| Error::new(format!("`{argument}`: {id} is not an object in the scene")))
}

/// The objects that the argument `ids` lists, or else the selection.
pub fn objects(editor: Editor<'_>, arguments: &Value) -> Result<Vec<Id>> {
    match Arguments::of(arguments).optional::<Vec<Id>>("ids")? {
        None => Ok(editor.selection()),
        Some(ids) => ids.into_iter().map(|id| object(editor, "ids", id)).collect(),
    }
}

/// The argument `name`, if it is given.
pub fn name(arguments: &Value) -> Result<Option<&str>> {
    match Arguments::of(arguments).text("name")?.map(str::trim) {
        Some("") => Err(Error::new("`name` must be text, and not blank")),
        name => Ok(name),
    }
}

pub fn with_a_selection(editor: Editor<'_>) -> CommandState {
    CommandState { disabled: editor.selection().is_empty(), checked: false }
}
