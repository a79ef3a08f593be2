//! Who gets a key press: the window that is listening for it, or else a command.

use std::collections::HashMap;
use std::rc::Rc;

use egui::{Event, Key, KeyboardShortcut};
use maquette_host::{Command, Host};

use super::keymap::{self, Keymap};
use super::{is_letter, readings};
use crate::desk::{Desk, Request};
use crate::{focus, palette};

/// The frame on which each shortcut was last listened for.
#[derive(Clone, Default)]
struct Listened(HashMap<KeyboardShortcut, u64>);

fn listened<T>(ctx: &egui::Context, body: impl FnOnce(&mut HashMap<KeyboardShortcut, u64>, u64) -> T) -> T {
    let frame = ctx.cumulative_frame_nr();
    ctx.data_mut(|data| body(&mut data.get_temp_mut_or_default::<Listened>(egui::Id::NULL).0, frame))
}

/// Takes each press of this shortcut out of the frame's input, and counts them. On the next frame no command takes it
/// first, unless the pointer is over the viewport.
pub fn take_presses(ctx: &egui::Context, shortcut: KeyboardShortcut) -> usize {
    listened(ctx, |listened, frame| listened.insert(shortcut, frame));
    ctx.input_mut(|input| input.events.extract_if(.., |event| readings(event).contains(&shortcut)).count())
}

/// Whether a window listened for this shortcut on the last frame.
pub fn is_listened_for(ctx: &egui::Context, shortcut: KeyboardShortcut) -> bool {
    listened(ctx, |listened, frame| listened.get(&shortcut).is_some_and(|last| last + 1 >= frame))
}

/// Asks for the commands whose shortcuts were pressed, in order. While text is being typed only the File menu's, the
/// palette and those that move the focus work, and they end the typing.
pub fn dispatch(ctx: &egui::Context, host: &Host, desk: &Desk) {
    let is_press = |event: &&Event| matches!(event, Event::Key { pressed: true, .. });
    let presses: Vec<Event> = ctx.input(|input| input.events.iter().filter(is_press).cloned().collect());
    if presses.is_empty() {
        return;
    }
    let keymap = Keymap::of(host);
    let is_for_a_window = |shortcut: &KeyboardShortcut| {
        let activates = shortcut.modifiers.is_none() && [Key::Enter, Key::Space].contains(&shortcut.logical_key);
        (activates && focus::is_on_a_control(ctx)) || (!desk.over_viewport.get() && is_listened_for(ctx, *shortcut))
    };
    for press in presses {
        let readings = readings(&press);
        let found = readings.iter().find_map(|&shortcut| Some((shortcut, holder(host, desk, &keymap, shortcut)?)));
        let Some((shortcut, command)) = found.filter(|(shortcut, _)| !is_for_a_window(shortcut)) else { continue };
        if !matches!(press, Event::Key { repeat: true, .. }) || repeats(command, shortcut) {
            desk.request(Request::Run(command.id.clone()));
        }
        ctx.input_mut(|input| input.events.retain(|event| *event != press && !is_text_of(event, shortcut)));
        if ctx.text_edit_focused() {
            ctx.memory_mut(egui::Memory::stop_text_input);
        }
    }
}

/// Of the commands with a shortcut: that of the tool in hand, then one that is enabled, then one that borrows it,
/// then the designer's choice.
fn holder<'a>(host: &Host, desk: &Desk, keymap: &'a Keymap, shortcut: KeyboardShortcut) -> Option<&'a Rc<Command>> {
    let tool = host.active_tool();
    let types_nothing = shortcut.modifiers.command || (Key::F1..=Key::F35).contains(&shortcut.logical_key);
    let is_live = |command: &&Rc<Command>| {
        let interrupts =
            types_nothing && (["File", focus::MENU].contains(&command.menu.as_str()) || command.id == palette::COMMAND);
        (!desk.keys_taken.get() || interrupts) && (command.tool.is_empty() || tool.as_ref() == Some(&command.tool))
    };
    let rank = |command: &&Rc<Command>| {
        let disabled = command.state(host).disabled;
        (command.tool.is_empty(), disabled, !command.borrows_shortcut, !keymap::is_changed(host, command))
    };
    keymap.holders(shortcut).filter(is_live).min_by_key(rank)
}

/// Holding a key repeats an undo or a nudge, but does not flicker a toggle or close every tab.
fn repeats(command: &Command, shortcut: KeyboardShortcut) -> bool {
    let is_a_mode = command.toolbar || (is_letter(shortcut.logical_key) && !shortcut.modifiers.command);
    !is_a_mode && command.menu != "File"
}

/// The letter that a shortcut's key also types must not land in a field that its command opens.
fn is_text_of(event: &Event, shortcut: KeyboardShortcut) -> bool {
    matches!(event, Event::Text(text) if text.eq_ignore_ascii_case(shortcut.logical_key.symbol_or_name()))
}
