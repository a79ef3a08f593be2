//! The strip of open scenes, beside the menus.

use std::path::Path;

use egui::{Align2, FontId, Rect, Sense, Stroke, Ui, WidgetInfo, WidgetType, vec2};
use maquette_host::{Host, SceneTab, paths};

use crate::desk::{Desk, Request};
use crate::focus::{self, Kind};
use crate::{captions, menus, theme};

/// The least and the most that a tab takes, in points. Past the least, the strip scrolls.
const WIDTHS: [f32; 2] = [96.0, 240.0];
/// Its margin and its close button.
const TRIM: f32 = 38.0;

pub fn strip(ui: &mut Ui, host: &Host, desk: &Desk) {
    let (scenes, open) = (host.scenes(), host.scene_serial());
    let room = ui.available_width() - 34.0;
    let widest = (room / scenes.len() as f32 - 2.0).clamp(WIDTHS[0], WIDTHS[1]);
    let seen = ui.id().with("scene in front");
    let is_news = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default::<u64>(seen), open)) != open;
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.style_mut().always_scroll_the_only_direction = true;
    let hidden = egui::scroll_area::ScrollBarVisibility::AlwaysHidden;
    egui::ScrollArea::horizontal().max_width(room.max(0.0)).scroll_bar_visibility(hidden).show(ui, |ui| {
        for scene in &scenes {
            let response = tab(ui, desk, scene, &name(scene, &scenes), scene.serial == open, widest);
            if is_news && scene.serial == open {
                response.scroll_to_me(None);
            }
            let place = scene.path.as_ref().map_or("Not saved yet".into(), |path| path.display().to_string());
            focus::context_menu(&response.on_hover_text(place)).show(|ui| context_menu(ui, desk, scene, &scenes));
        }
    });
    if let Some(new) = host.command("file.new") {
        menus::glyph_button(ui, host, desk, &new, "plus", "New tab");
    }
}

/// Its title. If another tab has the same, the nearest folder that differs or else a number tells them apart.
fn name(scene: &SceneTab, scenes: &[SceneTab]) -> String {
    let twins = scenes.iter().filter(|other| other.serial != scene.serial && other.title == scene.title);
    let older = twins.clone().filter(|other| other.serial < scene.serial).count();
    match &scene.path {
        Some(path) if twins.clone().count() > 0 => {
            let folder = |path: &Path, height| path.ancestors().nth(height).map(paths::file_name);
            let others = |height| twins.clone().filter_map(move |twin| folder(twin.path.as_ref()?, height));
            let is_own = |&height: &usize| others(height).all(|other| Some(other) != folder(path, height));
            let height = (1..path.ancestors().count()).find(is_own).unwrap_or(1);
            format!("{}/{}", folder(path, height).unwrap_or_default(), scene.title)
        }
        None if older > 0 => format!("{} {}", scene.title, older + 1),
        _ => scene.title.clone(),
    }
}

fn tab(ui: &mut Ui, desk: &Desk, scene: &SceneTab, name: &str, is_open: bool, widest: f32) -> egui::Response {
    let colour = if is_open { theme::strong() } else { theme::weak() };
    let mut job = egui::text::LayoutJob::simple_singleline(name.into(), FontId::proportional(13.0), colour);
    job.wrap = egui::text::TextWrapping::truncate_at_width(widest - TRIM);
    let title = ui.painter().layout_job(job);
    let (_, rect) = ui.allocate_space(vec2(title.size().x + TRIM, theme::ROW));
    let response = ui.interact(rect, ui.id().with(scene.serial), Sense::click());
    let corner = Rect::from_center_size(rect.right_center() - vec2(13.0, 0.0), vec2(18.0, 18.0));
    let close = ui.interact(corner, response.id.with("close"), Sense::click());
    let mark = if scene.modified { " *" } else { "" };
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_open, format!("{name}{mark} tab")));
    let close = captions::named(close, &format!("Close {name}"));
    focus::mark(&response, Kind::Member { selected: is_open });
    focus::mark(&close, Kind::Member { selected: false });

    let (painter, pointed_at) = (ui.painter(), response.hovered() || close.hovered());
    let resting = if pointed_at { theme::panel() } else { theme::well() };
    painter.rect_filled(rect, theme::RADIUS, if is_open { theme::raised() } else { resting });
    if is_open {
        painter.hline(rect.x_range().shrink(2.0), rect.bottom() - 1.0, Stroke::new(2.0, theme::accent()));
    }
    painter.galley(rect.left_center() + vec2(10.0, -title.size().y / 2.0), title, colour);
    if scene.modified && !close.hovered() {
        painter.circle_filled(corner.center(), 3.5, theme::accent());
    } else if is_open || pointed_at {
        let colour = if close.hovered() { theme::strong() } else { theme::weak() };
        painter.text(corner.center(), Align2::CENTER_CENTER, theme::icon("x"), FontId::proportional(12.0), colour);
    }
    if close.clicked() || response.middle_clicked() {
        desk.request(Request::Close(vec![scene.serial]));
    } else if response.clicked() {
        desk.request(Request::Switch(scene.serial));
    }
    response
}

fn context_menu(ui: &mut Ui, desk: &Desk, scene: &SceneTab, scenes: &[SceneTab]) {
    if ui.button("Close").clicked() {
        desk.request(Request::Close(vec![scene.serial]));
    }
    if ui.add_enabled(scenes.len() > 1, egui::Button::new("Close the others")).clicked() {
        let others = scenes.iter().map(|other| other.serial).filter(|&serial| serial != scene.serial);
        desk.request(Request::Close(others.collect()));
    }
    if let Some(path) = &scene.path
        && ui.button("Copy path").clicked()
    {
        ui.ctx().copy_text(path.display().to_string());
    }
}
