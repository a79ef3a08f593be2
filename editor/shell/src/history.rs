//! The History panel: every undo step, and a click to go to any of them.

use egui::{Button, RichText, Ui, WidgetInfo, WidgetType, vec2};
use maquette_host::{Command, Error, Host, Result};
use maquette_model::Value;

use crate::{menus, theme};

const GO: &str = "edit.go_to_step";

pub fn command() -> Command {
    Command::new(GO, "Go to an undo step", go).taking(&["step"]).needing_arguments()
}

/// Undoes or redoes until as many steps are done as the argument `step` says.
fn go(host: &Host, arguments: &Value) -> Result {
    let (done, undone) = host.document().step_counts();
    let wanted = arguments.entry("step").and_then(Value::to::<i64>).and_then(|step| usize::try_from(step).ok());
    let wanted = wanted.filter(|&step| step <= done + undone);
    let wanted = wanted.ok_or_else(|| Error::refused(format!("`step` must be from 0 to {}", done + undone)))?;
    host.edit(|document| document.finish_gesture(false));
    // A step at a time, since each may bring files or prefabs back that the next one needs.
    let arrived = (0..wanted.abs_diff(done))
        .all(|_| host.edit(|document| if wanted < done { document.undo() } else { document.redo() }));
    arrived.then_some(()).ok_or_else(|| Error::refused("the history cannot be travelled in the middle of an edit"))
}

#[derive(Default)]
pub struct History {
    /// The scene, its steps made and its steps done, when the list last scrolled to the present.
    followed: (u64, u64, usize),
}

impl History {
    pub fn show(&mut self, ui: &mut Ui, host: &Host) {
        let (done, undone) = host.document().step_counts();
        if done + undone == 0 {
            ui.centered_and_justified(|ui| ui.weak("Each edit will be listed here.\nClick one to go back to it."));
            return;
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let now = (host.scene_serial(), host.document().steps_made(), done);
        let (moved, list_top) = (std::mem::replace(&mut self.followed, now) != now, ui.cursor().top());
        let list = egui::ScrollArea::vertical().auto_shrink(false).animated(false);
        list.show_rows(ui, theme::ROW, done + undone + 1, |ui, rows| {
            if moved {
                let top = ui.cursor().top().min(list_top) + (done as f32 - rows.start as f32) * theme::ROW;
                ui.scroll_to_rect(egui::Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + theme::ROW), None);
            }
            for step in rows {
                if row(ui, host, step, done).clicked() {
                    host.console().report(host.run_command(GO, Some(Value::map([("step", Value::Int(step as i64))]))));
                }
            }
        });
    }
}

/// The row for the scene as it is with `step` steps done.
fn row(ui: &mut Ui, host: &Host, step: usize, done: usize) -> egui::Response {
    let label = step.checked_sub(1).and_then(|index| host.document().step_label(index).map(String::from));
    let label = label.unwrap_or_else(|| "Start".into());
    let text = if step > done { RichText::new(&label).weak().italics() } else { RichText::new(&label) };
    let button = Button::selectable(step == done, (menus::gutter(if step == done { "caret-right" } else { "" }), text));
    let number = RichText::new(if step == 0 { String::new() } else { step.to_string() }).weak();
    let response = ui.add(button.right_text(number).truncate().min_size(vec2(ui.available_width(), theme::ROW)));
    let name = || format!("Step {step}: {label}");
    response.widget_info(|| WidgetInfo::selected(WidgetType::SelectableLabel, true, step == done, name()));
    crate::focus::mark(&response, crate::focus::Kind::Member { selected: step == done });
    response
}
