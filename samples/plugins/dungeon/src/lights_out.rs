//! A command, in a menu of its own and with a shortcut. It is one undo step, and scripts can run it by its id.

use maquette_sdk::prelude::*;

use crate::torch;

pub const COMMAND: &str = "dungeon.lights_out";

pub fn register(plugin: &mut Plugin) {
    plugin
        .command(COMMAND, "Snuff or light torches", |editor, _| {
            let torches = torch::all(editor);
            let any_lit = torches.iter().any(|&id| editor.object(id).get("lit") == Some(true));
            editor.set(&torches, "lit", !any_lit, Space::Local)
        })
        .menu("Dungeon")
        .icon("moon")
        .shortcut("Ctrl+L")
        .help("Puts out every torch, or lights them all if none is lit");
}
