//! What dialogs are made of.

use std::time::SystemTime;

use egui::{Align, Button, Layout, RichText, Ui};

use crate::theme;

/// What `body` gives, or `None` if Esc was pressed.
pub fn dialog<T>(ctx: &egui::Context, title: &str, body: impl FnOnce(&mut Ui) -> T) -> Option<T> {
    let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(18);
    let shown = egui::Modal::new(egui::Id::new(("question", title))).frame(frame).show(ctx, |ui| {
        ui.set_width(440.0);
        ui.spacing_mut().item_spacing = egui::vec2(8.0, 10.0);
        ui.label(RichText::new(title).heading().color(theme::strong()));
        body(ui)
    });
    (!ctx.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Escape))).then_some(shown.inner)
}

/// How tall a part that scrolls may be, for the dialog's words and buttons to stay in the window.
pub fn room(ui: &Ui) -> f32 {
    (ui.ctx().content_rect().height() - 220.0).max(2.0 * theme::ROW)
}

/// The choice that was made, which is empty for Esc. Enter makes the first.
pub fn choose(ctx: &egui::Context, title: &str, text: &str, choices: &[&'static str]) -> Option<&'static str> {
    let choice = dialog(ctx, title, |ui| {
        ui.add(egui::Label::new(text).selectable(true));
        buttons(ui, choices)
    });
    choice.unwrap_or(Some(""))
}

/// Whether Enter was pressed, and not on a button.
pub fn take_enter(ui: &Ui) -> bool {
    ui.memory(|memory| memory.focused().is_none())
        && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Enter))
}

pub fn buttons(ui: &mut Ui, choices: &[&'static str]) -> Option<&'static str> {
    let entered = take_enter(ui);
    let row = ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), 26.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            let press = |(index, label): (usize, &&'static str)| {
                let button =
                    Button::new((egui::Atom::grow(), *label, egui::Atom::grow())).min_size(egui::vec2(84.0, 26.0));
                let response =
                    ui.add(if index == 0 && choices.len() > 1 { button.fill(theme::selected()) } else { button });
                response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, label));
                (response.clicked() || (index == 0 && entered)).then_some(*label)
            };
            choices.iter().enumerate().rev().map(press).fold(None, Option::or)
        },
    );
    row.inner
}

/// Rows of a name and a detail, each with the same buttons. Gives the row and the button that was clicked.
pub fn list(
    ui: &mut Ui,
    rows: impl Iterator<Item = (String, String)>,
    actions: &[&'static str],
) -> Option<(usize, &'static str)> {
    let mut chosen = None;
    egui::ScrollArea::vertical().max_height(room(ui).min(300.0)).show(ui, |ui| {
        for (index, (name, detail)) in rows.enumerate() {
            ui.separator();
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                for (place, &action) in actions.iter().enumerate().rev() {
                    let (button, is_default) = (Button::new(action), place == 0 && actions.len() > 1);
                    let response = ui.add(if is_default { button.fill(theme::selected()) } else { button });
                    ui.ctx().accesskit_node_builder(response.id, |node| node.set_description(name.as_str()));
                    if response.clicked() {
                        chosen = Some((index, action));
                    }
                }
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    ui.strong(name);
                    ui.weak(detail);
                });
            });
        }
    });
    chosen
}

/// An error's text, with a capital unless it starts with a file's name, and a full stop.
pub fn sentence(text: &str) -> String {
    let mut sentence = text.trim_end().to_owned();
    let starts_with_word = text.split(' ').next().is_some_and(|word| word.chars().all(char::is_alphabetic));
    sentence.get_mut(..1).filter(|_| starts_with_word).into_iter().for_each(str::make_ascii_uppercase);
    if !sentence.ends_with(['.', '?']) {
        sentence.push('.');
    }
    sentence
}

pub fn ago(time: SystemTime) -> String {
    let seconds = time.elapsed().map_or(0, |elapsed| elapsed.as_secs());
    let units = [(86_400, "day"), (3_600, "hour"), (60, "minute")];
    match units.into_iter().find(|(length, _)| seconds >= *length).map(|(length, unit)| (seconds / length, unit)) {
        None => "moments ago".into(),
        Some((1, unit)) => format!("1 {unit} ago"),
        Some((count, unit)) => format!("{count} {unit}s ago"),
    }
}
