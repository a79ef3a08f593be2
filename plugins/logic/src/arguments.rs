//! Arguments that name an object, which must be in the scene.

use maquette_sdk::pack::Objects;
use maquette_sdk::prelude::*;

fn present(editor: Editor<'_>, name: &str, id: Id) -> Result<Id> {
    let wrong = || Error::new(format!("`{name}` must be an object of the scene, and {id} is not"));
    editor.type_of(id).map(|_| id).ok_or_else(wrong)
}

pub fn object(editor: Editor<'_>, given: Arguments<'_>, name: &str) -> Result<Option<Id>> {
    given.optional(name)?.map(|id| present(editor, name, id)).transpose()
}

pub fn required_object(editor: Editor<'_>, given: Arguments<'_>, name: &str) -> Result<Id> {
    present(editor, name, given.required(name)?)
}
