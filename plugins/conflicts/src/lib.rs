//! Resolves the conflicts that a merge left.

mod crossed;
mod deletion;
mod measured;
mod panel;
mod resolve;
mod stored;
mod wording;

use maquette_sdk::model::conflict::{self, Conflict};
use maquette_sdk::prelude::*;

fn register(plugin: &mut Plugin) {
    panel::register(plugin);
    resolve::register(plugin);
    plugin.check("conflicts", check);
}

fn check(editor: Editor<'_>) -> Result {
    for id in editor.descendants(None) {
        let Some(value) = editor.object(id).value(conflict::PROPERTY) else { continue };
        let messages = match Conflict::read_all(&value) {
            Some(conflicts) => conflicts.iter().map(|conflict| wording::problem(editor.object(id), conflict)).collect(),
            None => vec![format!("{} is not a list of merge conflicts: remove it", conflict::PROPERTY)],
        };
        messages.into_iter().try_for_each(|message| editor.report(Level::Error, Some(id), message))?;
    }
    Ok(())
}

/// Selects an object and brings it into view.
fn visit(editor: Editor<'_>, id: Id) -> Result {
    editor.select(&[id])?;
    editor.run_command("view.frame", &[])
}

export_plugin!("core.conflicts", register);
