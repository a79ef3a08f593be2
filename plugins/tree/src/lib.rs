//! The scene tree.

mod keys;
mod outline;
mod panel;
mod row;
mod search;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use maquette_sdk::prelude::*;

use crate::panel::Panel;

fn register(plugin: &mut Plugin) {
    let panel = Rc::new(RefCell::new(Panel::default()));
    // Apart from the panel, since the panel's own menu runs the command.
    let to_rename = Rc::new(Cell::new(None));

    plugin
        .command("tree.rename", "Rename", {
            let to_rename = to_rename.clone();
            move |editor, _| {
                let id = editor.selection().pop().ok_or_else(|| Error::new("select an object to rename"))?;
                let no_window =
                    |_| Error::new("renaming in the tree needs the window. Set the property `name` instead");
                editor.run_command("window.core.tree", &[]).map_err(no_window)?;
                to_rename.set(Some(id));
                Ok(())
            }
        })
        .menu("Edit")
        .icon("pencil-simple")
        .shortcut("F2")
        .help("Renames the object that was selected last")
        .state(|editor| CommandState { disabled: editor.selection().is_empty(), checked: false });

    plugin.on_changes({
        let panel = panel.clone();
        move |_, changes| panel.borrow_mut().hear(changes)
    });
    plugin
        .window("core.tree", "Scene", move |ui| panel.borrow_mut().draw(ui, to_rename.take()))
        .icon("tree-view")
        .place(Place::Left);
}

export_plugin!("core.tree", register);
