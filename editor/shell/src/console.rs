//! The console, and the status bar that shows its latest line.

use std::collections::VecDeque;

use egui::{Align, Label, Layout, RichText, Sense, Ui};
use maquette_host::{Host, Level, Message};

use crate::desk::{Desk, Request};
use crate::shortcuts::worded;
use crate::tabs::CONSOLE;
use crate::{menus, theme};

const LINES_KEPT: usize = 500;
/// How many of the latest lines a new one is compared with, to count it instead of repeating it.
const REPEAT_WINDOW: usize = 4;
const STATUS_SECONDS: f64 = 8.0;
const HINT: &str = "Middle button: orbit   Shift+middle: pan   Wheel: zoom   Right button with WASD: fly   F: frame";
const FLAT_HINT: &str = "Middle button or Space+drag: pan   Wheel: zoom   Home: 100%   F: frame   Alt+0: 3D";

#[derive(Default)]
pub struct Console {
    /// With how many times each came.
    lines: VecDeque<(Message, usize)>,
    /// When the last line came.
    latest: f64,
    /// Warnings and errors that came while the console was out of sight.
    unseen: usize,
}

impl Console {
    /// Takes the host's new messages, and says whether any line is new.
    pub fn collect(&mut self, ctx: &egui::Context, host: &Host) -> bool {
        let mut any = false;
        for message in host.console().take() {
            self.latest = ctx.input(|input| input.time);
            let repeated = self.lines.iter().rev().take(REPEAT_WINDOW).position(|(line, _)| *line == message);
            let earlier = repeated.and_then(|back| self.lines.remove(self.lines.len() - 1 - back));
            any |= earlier.is_none();
            self.unseen += usize::from(earlier.is_none() && message.level > Level::Info);
            self.lines.push_back((message, earlier.map_or(1, |(_, count)| count + 1)));
            if self.lines.len() > LINES_KEPT {
                self.lines.pop_front();
            }
        }
        any
    }

    pub fn show(&mut self, ui: &mut Ui) {
        self.unseen = 0;
        if self.lines.is_empty() {
            ui.centered_and_justified(|ui| ui.weak("Warnings and errors will be listed here."));
            return;
        }
        ui.horizontal(|ui| {
            if ui.button("Clear").clicked() {
                self.lines.clear();
            }
            if ui.button("Copy all").clicked() {
                ui.ctx()
                    .copy_text(self.lines.iter().map(|(line, _)| format!("{}: {}\n", line.level, line.text)).collect());
            }
        });
        egui::ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            for (line, count) in &self.lines {
                let (glyph, colour) = theme::level(line.level);
                let times = if *count > 1 { format!("  ({count} times)") } else { String::new() };
                ui.horizontal_top(|ui| {
                    ui.label(RichText::new(glyph).color(colour));
                    ui.add(Label::new(format!("{}{times}", line.text)).wrap().selectable(true));
                });
            }
        });
    }

    pub fn status_bar(&self, ui: &mut Ui, host: &Host, desk: &Desk) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let (objects, selected) = (host.document().world().len(), host.document().selection().len());
            let count = if objects == 1 { "1 object".into() } else { format!("{objects} objects") };
            ui.weak(if selected == 0 { count } else { format!("{selected} selected of {count}") });
            let mut open_console = false;
            if self.unseen > 0 {
                ui.separator();
                let badge =
                    RichText::new(format!("{} {}", theme::icon("warning"), self.unseen)).color(theme::warning());
                let name = format!("Show the console: {} new", self.unseen);
                open_console |= crate::captions::named(ui.add(egui::Button::new(badge).frame(false)), &name).clicked();
            }
            crate::progress::tasks(ui, host);
            crate::progress::models(ui, host);
            ui.add_space(8.0);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let left = self.latest + STATUS_SECONDS - ui.input(|input| input.time);
                let text = match self.lines.back().filter(|_| left > 0.0) {
                    Some((line, _)) => {
                        ui.ctx().request_repaint_after_secs(left as f32);
                        let (glyph, colour) = theme::level(line.level);
                        let colour = if line.level == Level::Info { theme::text() } else { colour };
                        RichText::new(format!("{glyph} {}", line.text.replace('\n', " "))).color(colour)
                    }
                    None => RichText::new(worded(ui.ctx(), &hint(ui, host, desk))).weak(),
                };
                open_console |= ui.add(Label::new(text).truncate().sense(Sense::CLICK)).clicked();
            });
            if open_console {
                desk.request(Request::Show(CONSOLE.into()));
            }
        });
    }
}

/// What the mouse and keys do where the pointer is.
fn hint(ui: &Ui, host: &Host, desk: &Desk) -> String {
    if let Some(keys) = desk.key_pointer.borrow().hint(ui.ctx(), host) {
        keys
    } else if host.level_test_progress().is_some() {
        "Esc: cancel".into()
    } else if crate::graph::is_under_pointer(ui.ctx(), desk) {
        "Middle or right button: pan   Wheel: zoom   F: fit   Drag from a pin: connect".into()
    } else if host.play_state().is_some_and(|state| !state.ejected) {
        "F5: stop   F6: pause   F7: step   F8: look around   F4: show logic".into()
    } else {
        let is_flat = || host.command("view.flat").is_some_and(|command| command.state(host).checked);
        tool_help(host).unwrap_or_else(|| if is_flat() { FLAT_HINT } else { HINT }.into())
    }
}

/// What the modal tool in hand says of itself.
fn tool_help(host: &Host) -> Option<String> {
    let tool = menus::tool_in_hand(host)?;
    (!tool.help.is_empty()).then(|| format!("{}: {}", tool.label, tool.help))
}
