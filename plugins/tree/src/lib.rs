//! The scene tree.

mod groups;
mod keys;
mod marks;
mod menu;
mod outline;
mod panel;
mod row;
mod search;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use maquette_sdk::prelude::*;

use crate::panel::Panel;

const SHOW_PANEL: &str = "window.tree";

fn register(plugin: &mut Plugin) {
    let panel = Rc::new(RefCell::new(Panel::default()));
    // Apart from the panel, since the panel's own menu runs the command.
    let to_rename = Rc::new(Cell::new(None));

    plugin
        .command("tree.rename", "Rename", {
            let to_rename = to_rename.clone();
            move |editor, _| {
                let id = editor.selection().pop().ok_or_else(|| Error::new("select an object to rename"))?;
                if !editor.has_command(SHOW_PANEL) {
                    return Err(Error::new("renaming in the tree needs the window. Set the property `name` instead"));
                }
                editor.run_command(SHOW_PANEL, &[])?;
                to_rename.set(Some(id));
                Ok(())
            }
        })
        .menu("Edit")
        .icon("pencil-simple")
        .shortcut("F2")
        .help("Renames the object that was selected last")
        .state(|editor| CommandState { disabled: editor.selection().is_empty(), checked: false });

    plugin
        .command("tree.group_by_type", "Group the scene tree by type", |editor, _| {
            editor.set_setting(groups::SETTING, !groups::is_wanted(editor))
        })
        .help("Lists objects under their type instead of their parent")
        .menu("View")
        .icon("shapes")
        .state(|editor| CommandState { disabled: false, checked: groups::is_wanted(editor) });

    plugin.on_changes({
        let panel = panel.clone();
        move |editor, changes| panel.borrow_mut().hear(editor, changes)
    });
    plugin
        .window("tree", "Scene", move |ui| panel.borrow_mut().draw(ui, to_rename.take()))
        .icon("tree-view")
        .place(Place::Left)
        .in_front();
}

export_plugin!("core.tree", register);
