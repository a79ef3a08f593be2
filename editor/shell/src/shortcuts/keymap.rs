//! Which shortcuts each command has: its own, unless the designer has chosen others.
//!
//! A choice is the setting `shortcuts.` followed by the command's id, so it outlasts the command's plugin.

use std::rc::Rc;

use egui::KeyboardShortcut;
use maquette_host::{Command, Host, Level, Result};

use super::{parse, spell};

fn setting(command: &Command) -> String {
    format!("shortcuts.{}", command.id)
}

fn read(text: &str) -> Vec<KeyboardShortcut> {
    text.split_whitespace().filter_map(parse).collect()
}

fn chosen(host: &Host, command: &Command) -> Option<Vec<KeyboardShortcut>> {
    Some(read(host.setting(&setting(command))?.as_str()?))
}

pub fn bindings(host: &Host, command: &Command) -> Vec<KeyboardShortcut> {
    chosen(host, command).unwrap_or_else(|| read(&command.shortcut))
}

pub fn is_changed(host: &Host, command: &Command) -> bool {
    host.setting(&setting(command)).is_some()
}

pub fn bind(host: &Host, command: &Command, shortcuts: &[KeyboardShortcut]) -> Result {
    if shortcuts == read(&command.shortcut) {
        return reset(host, command);
    }
    let text = shortcuts.iter().map(|&shortcut| spell(shortcut)).collect::<Vec<_>>().join(" ");
    host.set_setting(&setting(command), Some(&text.as_str().into()))
}

pub fn reset(host: &Host, command: &Command) -> Result {
    host.set_setting(&setting(command), None)
}

/// The commands that a designer can run by hand, each with its shortcuts.
pub struct Keymap(pub Vec<(Rc<Command>, Vec<KeyboardShortcut>)>);

impl Keymap {
    pub fn of(host: &Host) -> Self {
        let commands = host.commands().into_iter().filter(|command| !command.needs_arguments);
        Self(commands.map(|command| (command.clone(), bindings(host, &command))).collect())
    }

    pub fn holders(&self, shortcut: KeyboardShortcut) -> impl Iterator<Item = &Rc<Command>> {
        self.0.iter().filter(move |(_, shortcuts)| shortcuts.contains(&shortcut)).map(|(command, _)| command)
    }

    /// The other commands that have one of `command`'s shortcuts. A tool's own keys borrow the usual ones, and are in
    /// conflict only with each other.
    pub fn rivals<'a>(
        &'a self,
        command: &'a Command,
        shortcut: KeyboardShortcut,
    ) -> impl Iterator<Item = &'a Rc<Command>> {
        self.holders(shortcut).filter(|other| other.id != command.id && circle(other) == circle(command))
    }
}

/// Shortcuts are in conflict only among commands for which this is the same.
fn circle(command: &Command) -> (maquette_model::Text, bool) {
    (command.tool.clone(), command.borrows_shortcut)
}

/// Warns of the shortcuts that cannot be read, and of those that a plugin asks for and cannot have.
pub fn warn_of_mistakes(host: &Host) {
    let mut taken = std::collections::HashMap::new();
    for command in host.commands() {
        let stored = host.setting(&setting(&command));
        let source =
            if stored.is_some() { format!("The setting {}", setting(&command)) } else { command.id.to_string() };
        let warn = |cause: String| host.console().write(Level::Warning, format!("{source}: {cause}"));
        let Some(shortcuts) = stored.as_ref().map_or(Some(command.shortcut.as_str()), |value| value.as_str()) else {
            warn("it must be a text, such as \"Ctrl+Shift+D\"".into());
            continue;
        };
        for text in shortcuts.split_whitespace() {
            match parse(text) {
                None => warn(format!("{text:?} is not a shortcut, such as Ctrl+Shift+D")),
                Some(_) if stored.is_some() => {}
                Some(shortcut) => match taken.entry((shortcut, circle(&command))).or_insert(command.id.clone()) {
                    owner if *owner != command.id => warn(format!("its shortcut {text} belongs to {owner}")),
                    _ => {}
                },
            }
        }
    }
}
