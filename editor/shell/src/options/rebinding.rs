//! The page of the options where shortcuts are changed.

use std::rc::Rc;

use egui::{Button, Color32, Key, KeyboardShortcut, RichText, Ui, WidgetInfo, WidgetType};
use maquette_host::{Command, Host, Result};
use maquette_model::Text;

use crate::shortcuts::{self, keymap, keymap::Keymap};
use crate::{menus, theme};

/// Pressing one of these only begins a shortcut.
const MODIFIER_KEYS: std::ops::RangeInclusive<Key> = Key::ShiftLeft..=Key::SuperRight;

#[derive(Default)]
pub struct Rebinding {
    search: String,
    only_conflicts: bool,
    /// The command that the next key press is for, and which of its shortcuts. One past the last is a new one.
    listening: Option<(Text, usize)>,
}

impl Rebinding {
    pub fn is_listening(&self) -> bool {
        self.listening.is_some()
    }

    pub fn stop_listening(&mut self) {
        self.listening = None;
    }

    pub fn show(&mut self, ui: &mut Ui, host: &Host) -> Result {
        super::heading(ui, super::SHORTCUTS);
        self.listen(ui, host)?;
        let mut keymap = Keymap::of(host);
        keymap.0.sort_by_cached_key(|(command, _)| (command.tool.clone(), menus::rank(&command.menu)));
        let is_conflicted = |command: &Command, keys: &[KeyboardShortcut]| {
            keys.iter().any(|&key| keymap.rivals(command, key).next().is_some())
        };
        let conflicts = keymap.0.iter().filter(|(command, keys)| is_conflicted(command, keys)).count();
        self.header(ui, host, &keymap, conflicts)?;
        let search = self.search.to_lowercase();
        let mut shown: Vec<_> = keymap.0.iter().collect();
        shown.retain(|(command, keys)| {
            let written: Vec<String> = keys.iter().map(|&key| shortcuts::written(ui.ctx(), key)).collect();
            let text =
                format!("{} {} {} {}", command.menu, command.label, command.id, written.join(" ")).to_lowercase();
            search.split_whitespace().all(|word| text.contains(word))
                && (!self.only_conflicts || is_conflicted(command, keys))
        });
        if shown.is_empty() {
            ui.weak("No command has such a name or shortcut.");
        }
        let list = egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let mut group = String::new();
            shown.into_iter().enumerate().try_for_each(|(index, (command, keys))| {
                if std::mem::replace(&mut group, menus::group(host, command)) != group {
                    ui.add_space(8.0);
                    ui.colored_label(theme::accent(), &group);
                }
                let stripe = if index % 2 == 0 { theme::well().gamma_multiply(0.5) } else { Color32::TRANSPARENT };
                let band = egui::Frame::NONE.fill(stripe).inner_margin(egui::Margin::symmetric(6, 1));
                let body = |ui: &mut Ui| {
                    self.row(ui, host, command, keys)?;
                    conflicts_of(ui, host, &keymap, command, keys)
                };
                ui.push_id(command.id.as_str(), |ui| band.show(ui, body).inner).inner
            })
        });
        list.inner
    }

    fn header(&mut self, ui: &mut Ui, host: &Host, keymap: &Keymap, conflicts: usize) -> Result {
        self.only_conflicts &= conflicts > 0;
        let reset = ui.horizontal(|ui| {
            let field = egui::TextEdit::singleline(&mut self.search).hint_text("Search by name or keys");
            let field = ui.add(field.margin(egui::vec2(6.0, 3.0)).desired_width(240.0));
            field.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, "Search shortcuts"));
            let any_changed = keymap.0.iter().any(|(command, _)| keymap::is_changed(host, command));
            let reset = ui.add_enabled(any_changed, Button::new("Reset all")).clicked();
            if conflicts > 0 {
                let count = RichText::new(format!("{conflicts} in conflict")).color(theme::warning());
                ui.toggle_value(&mut self.only_conflicts, count).on_hover_text("Show only those");
            }
            reset
        });
        ui.weak(match self.listening {
            Some(_) => "Press the new keys. Backspace removes the shortcut, and Esc leaves it as it was.",
            None => "Click a shortcut to change it, or + to add one.",
        });
        keymap.0.iter().filter(|_| reset.inner).try_for_each(|(command, _)| keymap::reset(host, command))
    }

    fn listen(&mut self, ui: &Ui, host: &Host) -> Result {
        if self.listening.is_none() {
            return Ok(());
        }
        let pressed = ui.input_mut(|input| {
            let keys =
                input.events.extract_if(.., |event| matches!(event, egui::Event::Key { .. } | egui::Event::Text(_)));
            let presses: Vec<_> = keys.filter_map(|event| shortcuts::readings(&event).first().copied()).collect();
            presses.into_iter().find(|shortcut| !MODIFIER_KEYS.contains(&shortcut.logical_key))
        });
        let ended = pressed.is_some() || ui.input(|input| input.pointer.any_pressed());
        let Some(((id, place), pressed)) = self.listening.take_if(|_| ended).zip(pressed) else { return Ok(()) };
        let Some(command) = host.command(&id).filter(|_| pressed.logical_key != Key::Escape) else { return Ok(()) };
        let mut keys = keymap::bindings(host, &command);
        let is_removal = pressed.logical_key == Key::Backspace && pressed.modifiers.is_none();
        if place < keys.len() {
            keys.remove(place);
        }
        if !is_removal && !keys.contains(&pressed) {
            keys.insert(place.min(keys.len()), pressed);
        }
        keymap::bind(host, &command, &keys)
    }

    fn row(&mut self, ui: &mut Ui, host: &Host, command: &Command, keys: &[KeyboardShortcut]) -> Result {
        let name = |ui: &mut Ui| {
            ui.label(command.label.as_str());
            if let Some((_, submenu)) = command.menu.split_once('/') {
                ui.add_space(6.0);
                ui.weak(submenu);
            }
        };
        let buttons = |ui: &mut Ui| {
            ui.add_space(12.0);
            let reset = Button::new(theme::icon("arrow-counter-clockwise")).frame(false);
            let reset = ui.add_visible(keymap::is_changed(host, command), reset).on_hover_text("Reset");
            reset.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Reset {}", command.label)));
            for place in (0..=keys.len()).rev() {
                let is_listening = self.listening == Some((command.id.clone(), place));
                let written = keys.get(place).map(|&key| shortcuts::written(ui.ctx(), key));
                let face =
                    if is_listening { "Press keys…" } else { written.as_deref().unwrap_or(theme::icon("plus")) };
                let response = ui.add(
                    Button::new(face).selected(is_listening).frame_when_inactive(written.is_some() || is_listening),
                );
                let name = || format!("{}: {}", command.label, written.as_deref().unwrap_or("add a shortcut"));
                response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name()));
                let response = response.on_hover_text(if written.is_some() { "Change it" } else { "Add a shortcut" });
                if response.clicked() {
                    response.surrender_focus();
                    self.listening = Some((command.id.clone(), place));
                }
            }
            reset.clicked()
        };
        let ((), reset) = egui::Sides::new().height(theme::ROW).shrink_left().truncate().show(ui, name, buttons);
        if reset { keymap::reset(host, command) } else { Ok(()) }
    }
}

/// A line for each other command that has one of these keys, with a button that takes the key from it.
fn conflicts_of(ui: &mut Ui, host: &Host, keymap: &Keymap, command: &Rc<Command>, keys: &[KeyboardShortcut]) -> Result {
    for (key, rival) in keys.iter().flat_map(|&key| keymap.rivals(command, key).map(move |rival| (key, rival))) {
        let line = ui.horizontal(|ui| {
            let (written, label) = (shortcuts::written(ui.ctx(), key), rival.label.trim_end_matches('…'));
            ui.add_space(14.0);
            ui.colored_label(theme::warning(), format!("{} {written} is also for {label}", theme::icon("warning")));
            ui.button(format!("Take it from {label}")).clicked()
        });
        if line.inner {
            let mut left = keymap::bindings(host, rival);
            left.retain(|&other| other != key);
            keymap::bind(host, rival, &left)?;
        }
    }
    Ok(())
}
