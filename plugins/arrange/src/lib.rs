//! Aligning, grouping, dropping and selecting.

mod align;
mod floor;
mod group;
mod select;
mod shape;

use maquette_sdk::prelude::*;

fn register(plugin: &mut Plugin) {
    group::register(plugin);
    floor::register(plugin);
    align::register(plugin);
    select::register(plugin);
}

/// The state of a command that needs this many selected objects.
fn with_selected(least: usize) -> impl Fn(Editor<'_>) -> CommandState {
    move |editor| CommandState { disabled: editor.selection().len() < least, checked: false }
}

export_plugin!("core.arrange", register);
