//! Shortcuts as commands spell them, such as `Ctrl+Shift+D`, and the key presses that mean them.

mod clipboard;
mod dispatch;
pub mod keymap;
mod wording;

use egui::{Event, Key, KeyboardShortcut, Modifiers};
use maquette_host::{Command, Host};

pub use clipboard::Clipboard;
pub use dispatch::{dispatch, is_listened_for, take_presses};
pub use wording::worded;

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

/// What [`parse`] reads back.
fn spell(shortcut: KeyboardShortcut) -> String {
    let Modifiers { command, alt, shift, .. } = shortcut.modifiers;
    let held = [(command, "Ctrl+"), (alt, "Alt+"), (shift, "Shift+")].into_iter().filter(|(down, _)| *down);
    held.map(|(_, name)| name).chain([shortcut.logical_key.name()]).collect()
}

/// A shortcut as this platform writes it.
pub fn written(ctx: &egui::Context, mut shortcut: KeyboardShortcut) -> String {
    if shortcut.logical_key == Key::Tab {
        shortcut.modifiers.ctrl = std::mem::take(&mut shortcut.modifiers.command);
    }
    let (text, key) = (ctx.format_shortcut(&shortcut), shortcut.logical_key);
    if is_symbol(key) { text.replace(key.name(), key.symbol_or_name()) } else { text }
}

/// The first of the shortcuts that a command now has, or nothing.
pub fn shown_for(ctx: &egui::Context, host: &Host, command: &Command) -> String {
    keymap::bindings(host, command).first().map_or_else(String::new, |&shortcut| written(ctx, shortcut))
}

fn is_symbol(key: Key) -> bool {
    matches!(key, Key::Minus | Key::Quote) || key.symbol_or_name().chars().all(|symbol| symbol.is_ascii_punctuation())
}

fn is_digit(key: Key) -> bool {
    matches!(key.name().as_bytes(), [b'0'..=b'9'])
}

fn is_letter(key: Key) -> bool {
    matches!(key.name().as_bytes(), [b'A'..=b'Z'])
}

/// The shortcuts that a key press could mean, the likeliest first. None if the event is anything else.
///
/// A letter is the one printed on the key, wherever the layout puts it; on a layout with no Latin letters egui has
/// already named the key by its place. The row of digits always gives digits, though AZERTY needs Shift to type them.
/// A symbol counts with or without the Shift that it takes to type, and failing that as its place on a US keyboard.
pub fn readings(event: &Event) -> Vec<KeyboardShortcut> {
    let &Event::Key { key, physical_key, pressed: true, modifiers, .. } = event else { return Vec::new() };
    // On a Mac this is Control, which goes only with Tab, since Cmd+Tab is the system's.
    if modifiers.ctrl && !modifiers.command && key != Key::Tab && cfg!(target_os = "macos") {
        return Vec::new();
    }
    let command = modifiers.command || modifiers.ctrl;
    let held = Modifiers { command, alt: modifiers.alt, shift: modifiers.shift, ..Modifiers::NONE };
    let place = physical_key.filter(|&place| place != key && is_symbol(key));
    let readings = [
        place.filter(|&place| is_digit(place)).map(|digit| (held, digit)),
        Some((held, key)),
        place.filter(|_| held.shift).map(|_| (Modifiers { shift: false, ..held }, key)),
        place.filter(|&place| is_symbol(place)).map(|symbol| (held, symbol)),
    ];
    readings.into_iter().flatten().map(|(modifiers, key)| KeyboardShortcut::new(modifiers, key)).collect()
}
