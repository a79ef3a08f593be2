//! Shortcuts as commands spell them, such as `Ctrl+Shift+D`.

use egui::{Event, Key, KeyboardShortcut, Modifiers};
use maquette_host::Host;

use crate::desk::{Desk, Request};

pub fn parse(text: &str) -> Option<KeyboardShortcut> {
    let mut parts = text.rsplit('+');
    let key = Key::from_name(parts.next()?)?;
    let modifiers = parts.try_fold(Modifiers::NONE, |all, part| match part {
        "Ctrl" => Some(all | Modifiers::COMMAND),
        "Shift" => Some(all | Modifiers::SHIFT),
        "Alt" => Some(all | Modifiers::ALT),
        _ => None,
    })?;
    Some(KeyboardShortcut::new(modifiers, key))
}

/// The first of a command's shortcuts, as this platform writes it.
pub fn shown(ctx: &egui::Context, shortcuts: &str) -> String {
    let Some(shortcut) = shortcuts.split(' ').next().and_then(parse) else { return String::new() };
    let (text, key) = (ctx.format_shortcut(&shortcut), shortcut.logical_key);
    let is_punctuation = key.symbol_or_name().chars().all(|symbol| symbol.is_ascii_punctuation());
    if is_punctuation { text.replace(key.name(), key.symbol_or_name()) } else { text }
}

fn is_press(event: &Event, shortcut: KeyboardShortcut) -> bool {
    matches!(event, Event::Key { key, pressed: true, modifiers, .. }
        if *key == shortcut.logical_key && modifiers.matches_exact(shortcut.modifiers))
}

/// Takes each press of exactly this shortcut out of the frame's input, and counts them.
pub fn take_presses(ctx: &egui::Context, shortcut: KeyboardShortcut) -> usize {
    ctx.input_mut(|input| {
        let before = input.events.len();
        input.events.retain(|event| !is_press(event, shortcut));
        before - input.events.len()
    })
}

/// Asks for the commands whose shortcuts were pressed, in order. While text is being typed only the File menu's work,
/// and they end the typing.
pub fn dispatch(ctx: &egui::Context, host: &Host, desk: &Desk) {
    if !ctx.input(|input| input.events.iter().any(|event| matches!(event, Event::Key { pressed: true, .. }))) {
        return;
    }
    let mut commands = host.commands();
    commands.retain(|command| !desk.keys_taken.get() || command.menu == "File");
    let any = ctx.input_mut(|input| {
        let before = input.events.len();
        input.events.retain(|event| {
            let answers = |shortcuts: &str| shortcuts.split(' ').filter_map(parse).any(|one| is_press(event, one));
            let command = commands.iter().find(|command| answers(&command.shortcut));
            command.inspect(|command| desk.request(Request::Run(command.id.clone()))).is_none()
        });
        input.events.len() < before
    });
    if any {
        ctx.memory_mut(egui::Memory::stop_text_input);
    }
}
