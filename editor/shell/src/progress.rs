//! How far long work is: in the status bar, in a dialog, and in the viewport.

use std::time::Duration;

use egui::{Align, Label, Layout, Sense, Ui, WidgetInfo, WidgetType};
use maquette_host::Host;
use maquette_host::tasks::TaskStatus;

use crate::dialogs::{buttons, dialog};
use crate::theme;

/// How often a running task's progress is drawn.
const PROGRESS_SECONDS: f32 = 0.1;
/// How much of a frame may go to preparing a scene to draw.
const PREPARATION: Duration = Duration::from_millis(80);

/// Goes on preparing a large scene to draw. True, with a bar in place of the picture, if there is more to do.
pub fn preparing(ui: &mut Ui, host: &Host) -> bool {
    let Some(fraction) = host.prepare_stage(PREPARATION) else { return false };
    let label = "Preparing the scene to draw".to_owned();
    ui.vertical_centered(|ui| {
        ui.add_space(0.45 * ui.available_height());
        ui.weak(&label);
        bar(ui, &TaskStatus { id: 0, label, fraction: Some(fraction), note: String::new(), waiting: false }, 240.0);
    });
    ui.ctx().request_repaint();
    true
}

/// Dims a picture that is out of date, and says how far the next one is.
pub fn over_picture(ui: &Ui, picture: egui::Rect, fraction: f64) {
    let (painter, track) = (ui.painter(), egui::Rect::from_center_size(picture.center(), egui::vec2(240.0, 6.0)));
    painter.rect_filled(picture, 0.0, ui.visuals().panel_fill.gamma_multiply(0.8));
    let (above, font) = (track.center_top() - egui::vec2(0.0, 6.0), egui::TextStyle::Body.resolve(ui.style()));
    painter.text(above, egui::Align2::CENTER_BOTTOM, "Updating the picture", font, ui.visuals().weak_text_color());
    painter.rect_filled(track, theme::RADIUS, theme::raised());
    painter.rect_filled(track.split_left_right_at_fraction(fraction as f32).0, theme::RADIUS, theme::accent());
    ui.ctx().request_repaint();
}

/// A dialog for work that the designer has to wait for. Says whether they have cancelled it.
pub fn wait_for(ctx: &egui::Context, task: &TaskStatus) -> bool {
    let cancelled = dialog(ctx, &format!("{}…", task.label), |ui| {
        bar(ui, task, ui.available_width());
        ui.add(Label::new(egui::RichText::new(&task.note).weak()).truncate());
        buttons(ui, &["Cancel"]).is_some()
    });
    cancelled.unwrap_or(true)
}

/// Says why objects are missing from the picture: their models are loading, or that was cancelled.
pub fn models(ui: &mut Ui, host: &Host) {
    let (awaited, cancelled) = (host.awaited_models(), host.cancelled_models());
    if !awaited.is_empty() {
        let label = match &awaited[..] {
            [only] => format!("Loading {only}"),
            all => format!("Loading {} models", all.len()),
        };
        ui.separator();
        // A game's colliders are made from its models, so the way out of that wait is to stop it.
        if !host.is_playing() && cancel_button(ui, &label) {
            host.cancel_loading_models();
        }
        ui.add(Label::new(format!("{label}…")).truncate());
    } else if cancelled > 0 {
        ui.separator();
        let text = if cancelled == 1 { "Load 1 model".into() } else { format!("Load {cancelled} models") };
        if ui.small_button(text).on_hover_text("Loading was cancelled, so placeholders stand in").clicked() {
            host.load_cancelled_models();
        }
    }
}

fn cancel_button(ui: &mut Ui, work: &str) -> bool {
    let cancel = ui.add(egui::Button::new(theme::icon("x-circle")).frame(false)).on_hover_text("Cancel");
    cancel.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Cancel {work}")));
    cancel.clicked()
}

/// The oldest task with its progress and a button to cancel it, laid out from the right. A menu has any others.
pub fn tasks(ui: &mut Ui, host: &Host) {
    let tasks = host.tasks();
    let Some((first, others)) = tasks.split_first() else { return };
    ui.separator();
    if !others.is_empty() {
        ui.menu_button(format!("{} more", others.len()), |ui| {
            let line = (egui::vec2(440.0, theme::ROW), Layout::right_to_left(Align::Center));
            others
                .iter()
                .for_each(|other| drop(ui.allocate_ui_with_layout(line.0, line.1, |ui| task(ui, host, other))));
        });
    }
    task(ui, host, first);
}

fn task(ui: &mut Ui, host: &Host, task: &TaskStatus) {
    if cancel_button(ui, &task.label) {
        host.cancel_task(task.id);
    }
    bar(ui, task, 120.0);
    let note = if task.waiting { "done, and waiting for its scene" } else { &task.note };
    let text = if note.is_empty() { task.label.clone() } else { format!("{}: {note}", task.label) };
    let room = egui::vec2(ui.available_width().min(360.0), theme::ROW);
    ui.allocate_ui_with_layout(room, Layout::right_to_left(Align::Center), |ui| ui.add(Label::new(text).truncate()));
}

/// How far a task is, or a mark that sweeps to and fro if it cannot tell.
fn bar(ui: &mut Ui, task: &TaskStatus, width: f32) {
    let (track, response) = ui.allocate_exact_size(egui::vec2(width, 6.0), Sense::hover());
    let fraction = if task.waiting { Some(1.0) } else { task.fraction };
    let sweep = 0.375 * (1.0 + (2.5 * ui.input(|input| input.time)).sin());
    let [from, to] =
        fraction.map_or([sweep, sweep + 0.25], |done| [0.0, done]).map(|at| track.left() + width * at as f32);
    ui.painter().rect_filled(track, theme::RADIUS, theme::raised());
    ui.painter().rect_filled(egui::Rect::from_x_y_ranges(from..=to, track.y_range()), theme::RADIUS, theme::accent());
    let name = || fraction.map_or("Under way".into(), |done| format!("{:.0}% done", 100.0 * done));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::ProgressIndicator, true, name()));
    if !task.waiting {
        ui.ctx().request_repaint_after_secs(PROGRESS_SECONDS);
    }
}
