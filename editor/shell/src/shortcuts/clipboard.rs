//! The bridge between the system's clipboard and the editor's.
//!
//! The window never sees Ctrl+X, C or V as keys, and can read the clipboard only by asking for a paste event.

use egui::text_selection::LabelSelectionState;
use egui::{Event, Key, Modifiers, ViewportCommand};
use maquette_host::Host;
use maquette_model::Text;

/// The commands that read the clipboard.
const PASTES: [&str; 2] = ["edit.paste", "edit.paste_here"];
/// A clipboard with no text gives no answer, so the wait for one ends after this many frames.
const PATIENCE: u64 = 3;

#[derive(Default)]
pub struct Clipboard {
    /// What was held when the last frame's events ended.
    modifiers: Modifiers,
    /// The frame on which the host was last told what the system's clipboard holds.
    read_on: Option<u64>,
    /// A command that is waiting for the clipboard, and the frame on which it asked.
    waiting: Option<(Text, u64)>,
}

impl Clipboard {
    /// Unless text is being typed, turns the frame's clipboard events back into key presses, so that they are shortcuts
    /// like any other. Gives the command that has been waiting for the clipboard, once it can run.
    pub fn receive(&mut self, ctx: &egui::Context, host: &Host, typing: bool) -> Option<Text> {
        let frame = ctx.cumulative_frame_nr();
        let label_selected = ctx.with_plugin(|labels: &mut LabelSelectionState| labels.has_selection()) == Some(true);
        let mut pasted = None;
        ctx.input_mut(|input| {
            input.events.retain_mut(|event| {
                let key = match event {
                    Event::ModifiersChanged(held) => {
                        self.modifiers = *held;
                        return true;
                    }
                    Event::Paste(text) if self.waiting.is_some() => {
                        pasted = Some(std::mem::take(text));
                        return false;
                    }
                    Event::Paste(text) if !typing => {
                        pasted = Some(std::mem::take(text));
                        Key::V
                    }
                    Event::Cut if !typing => Key::X,
                    Event::Copy if !typing && !label_selected => Key::C,
                    _ => return true,
                };
                // Some keyboards have keys of their own for these, and Windows has Shift+Insert.
                let modifiers = if self.modifiers.command { self.modifiers } else { Modifiers::COMMAND };
                *event = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
                true
            });
        });
        let answered = pasted.map(|text| host.set_clipboard(text)).is_some();
        if answered || self.waiting.as_ref().is_some_and(|(_, since)| frame >= since + PATIENCE) {
            self.read_on = Some(frame);
            return self.waiting.take().map(|(command, _)| command);
        }
        if self.waiting.is_some() {
            ctx.request_repaint();
        }
        None
    }

    /// Whether a command has to wait for the clipboard. If so [`receive`](Self::receive) gives it back.
    pub fn defers(&mut self, ctx: &egui::Context, command: &Text) -> bool {
        let frame = ctx.cumulative_frame_nr();
        let must_wait = PASTES.contains(&command.as_str()) && self.read_on != Some(frame);
        if must_wait {
            self.waiting = Some((command.clone(), frame));
            ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
        }
        must_wait
    }

    /// Hands the system whatever has been copied.
    pub fn send(ctx: &egui::Context, host: &Host) {
        if let Some(text) = host.take_copied() {
            ctx.copy_text(text);
        }
    }
}
