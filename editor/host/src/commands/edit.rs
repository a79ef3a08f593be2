//! The commands of the Edit and Create menus.

use maquette_document::Document;
use maquette_model::{Arguments, Id, Space, Text, Value, names};

use crate::{Command, Error, Host, ObjectType, Result};

impl Host {
    /// The selected objects, with the most recently selected last.
    pub fn selection(&self) -> Vec<Id> {
        self.document().selection().iter().copied().collect()
    }

    /// Replaces the selection with those of `ids` that exist.
    pub fn select(&self, ids: &[Id]) {
        self.edit(|document| document.select(ids.iter().copied()));
    }

    pub(crate) fn add_edit_commands(&self) {
        let has_selection = |host: &Host| !host.document().selection().is_empty();
        let travel = |step: fn(&mut Document) -> bool| {
            move |host: &Host, _: &Value| {
                host.edit(step);
                Ok(())
            }
        };
        let commands = [
            Command::new("edit.undo", "Undo", travel(Document::undo))
                .listed("Edit", "history", "arrow-u-up-left", "Ctrl+Z")
                .with_subject(|host| host.document().next_undo().map(str::to_lowercase))
                .needing("an edit to undo")
                .enabled_if(|host| host.document().next_undo().is_some() || host.document().gesture().is_some()),
            Command::new("edit.redo", "Redo", travel(Document::redo))
                .listed("Edit", "history", "arrow-u-up-right", "Ctrl+Shift+Z Ctrl+Y")
                .with_subject(|host| host.document().next_redo().map(str::to_lowercase))
                .needing("an edit that was undone")
                .enabled_if(|host| host.document().next_redo().is_some()),
            Command::new("edit.repeat", "Repeat last step", repeat)
                .listed("Edit", "history", "repeat", "Ctrl+R")
                .needing("a step to repeat")
                .with_help("Does the last move, turn or command again, to whatever is selected now")
                .enabled_if(|host| host.repeatable.borrow().is_some()),
            Command::new("edit.duplicate", "Duplicate", duplicate)
                .with_help("Copies the selection where it stands, and selects the copies")
                .listed("Edit", "objects", "copy", "Ctrl+D")
                .enabled_if(has_selection)
                .needing("a selection"),
            Command::new("edit.delete", "Delete", delete)
                .listed("Edit", "objects", "trash", "Delete")
                .enabled_if(has_selection)
                .needing("a selection"),
            Command::new("edit.select_all", "Select all", select_all).listed(
                "Edit",
                "selection",
                "selection-all",
                "Ctrl+A",
            ),
            Command::new("edit.deselect", "Deselect", deselect)
                .listed("Edit", "selection", "selection-slash", "Ctrl+Shift+A")
                .enabled_if(has_selection)
                .needing("a selection"),
        ];
        commands.into_iter().for_each(|command| self.add_command(command));
    }
}

fn repeat(host: &Host, _: &Value) -> Result {
    let last = host.repeatable.borrow().clone().filter(|(id, _)| id != "edit.repeat");
    let (id, arguments) = last.ok_or_else(|| Error::refused("there is no step to repeat yet"))?;
    host.run_command(&id, Some(arguments))
}

fn duplicate(host: &Host, _: &Value) -> Result {
    let selection = host.selection();
    host.transact("Duplicate", || {
        host.select(&host.duplicate(&selection)?);
        Ok(())
    })
}

fn delete(host: &Host, _: &Value) -> Result {
    let selection = host.selection();
    host.delete(&selection)
}

fn select_all(host: &Host, _: &Value) -> Result {
    let all = host.within_reach(host.document().world());
    host.select(&all);
    Ok(())
}

fn deselect(host: &Host, _: &Value) -> Result {
    host.select(&[]);
    Ok(())
}

/// The command that creates an object of a type. It takes a map of `properties`.
pub(crate) fn create_command(object_type: &ObjectType) -> Command {
    let (type_id, label) = (object_type.id, object_type.label.clone());
    let create = move |host: &Host, arguments: &Value| {
        let given = Arguments::of(arguments).map("properties")?;
        host.transact(&format!("Create {label}"), || {
            let id = host.create(&type_id, None, &[(names::NAME, label.clone().into())])?;
            let put = |(name, value): (&Text, &Value)| host.set(&[id], name, Some(value.clone()), Space::Local);
            // How it stands depends on what it shows.
            given.iter().try_for_each(put)?;
            host.present(id)?;
            given.iter().filter(|(name, _)| *name == names::POSITION).try_for_each(put)
        })
    };
    let mut command = Command::new(&format!("create.{type_id}"), &object_type.label, create)
        .taking(&["properties"])
        .with_help(&object_type.help);
    command.plugin = Some(object_type.plugin.clone());
    command.listed("Create", &format!("types of {}", object_type.plugin.id), &object_type.icon, "")
}
