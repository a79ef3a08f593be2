//! 3D views inside tool windows, each with a camera of its own.

use std::sync::Arc;

use egui::{Sense, Ui, WidgetType};
use maquette_host::Host;
use maquette_model::Id;
use maquette_model::glam::DAffine3;
use maquette_model::visual::Visual;
use maquette_render::Style;
use maquette_stage::Stage;

use super::look::Look;
use crate::desk::Desk;
use crate::graphics::stage_of;
use crate::points::vector;
use crate::theme;
use crate::viewport::{Camera, navigate};

/// What a view last showed.
#[derive(Clone, Default)]
struct Preview {
    /// What the camera was last framed for.
    subject: Option<String>,
    visuals: Vec<Visual>,
    /// The revision of the assets that `stage` was made from. `None` while some are loading.
    revision: Option<u64>,
    /// The serial of the scene that was in front.
    scene: u64,
    stage: Arc<Stage>,
    camera: Camera,
}

/// Shows one asset.
pub fn show(ui: &mut Ui, host: &Host, desk: &Desk, look: &Look<'_>, asset: &str) {
    let id = ui.id().with(("preview", look.salt()));
    let mut preview: Preview = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    if host.asset_kind(asset) == Some(maquette_model::asset::IMAGE) {
        let room = ui.available_rect_before_wrap();
        let square = egui::Rect::from_center_size(room.center(), egui::Vec2::splat(room.size().min_elem().max(1.0)));
        let failure = crate::thumbnails::paint(ui, desk, square, asset, "image", theme::weak()).unwrap_or_default();
        let response = ui.allocate_rect(room, Sense::hover());
        return drop(Look { text: "Preview", tooltip: &failure, ..*look }.finish(response, WidgetType::Other));
    }
    let is_new = preview.subject.as_deref() != Some(asset);
    // A prefab shows nothing from a scene that it contains.
    let has_moved = std::mem::replace(&mut preview.scene, host.scene_serial()) != host.scene_serial();
    preview.revision = preview.revision.filter(|_| !has_moved);
    if is_new || preview.revision != Some(host.asset_revision()) {
        match host.portrait(asset) {
            None if is_new => return drop(ui.centered_and_justified(|ui| ui.weak("Loading…"))),
            // The old picture stays until the new one is ready.
            None => {}
            Some(Err(cause)) => return drop(ui.colored_label(theme::warning(), cause)),
            Some(Ok(portrait)) => {
                (preview.stage, preview.revision) = (Arc::new(stage_of(portrait.parts)), Some(host.asset_revision()));
            }
        }
    }
    if preview.stage.bounds().is_none() {
        ui.data_mut(|data| data.insert_temp(id, Preview { subject: Some(asset.into()), ..preview }));
        return drop(ui.centered_and_justified(|ui| ui.weak("No preview")));
    }
    present(ui, host, desk, id, preview, asset, &Look { text: "Preview", ..*look });
}

/// Shows what a plugin has described.
pub fn show_visuals(ui: &mut Ui, host: &Host, desk: &Desk, look: &Look<'_>, visuals: Vec<Visual>) {
    // Not by the widget's id, which changes with the subject, since each id keeps a texture.
    let id = ui.id().with(("view", look.text));
    let mut preview: Preview = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    if preview.visuals != visuals || preview.revision != Some(host.asset_revision()) {
        let (owner, mut stage) = (Id::derived(b"view", 0), Stage::default());
        stage.set(owner, DAffine3::IDENTITY, host.parts_for(owner, visuals.clone()));
        stage.settle();
        preview.revision = (!host.is_loading_scene_models()).then(|| host.asset_revision());
        (preview.stage, preview.visuals) = (Arc::new(stage), visuals);
    }
    present(ui, host, desk, id, preview, look.salt(), look);
}

fn present(ui: &mut Ui, host: &Host, desk: &Desk, id: egui::Id, mut preview: Preview, subject: &str, look: &Look<'_>) {
    let rect = ui.available_rect_before_wrap();
    if rect.width() < 2.0 || rect.height() < 2.0 {
        return;
    }
    if let Some(bounds) =
        crate::thumbnails::framed(host, subject, &preview.stage).filter(|_| preview.subject.as_deref() != Some(subject))
    {
        preview.camera.frame(bounds, rect.aspect_ratio().into());
    }
    preview.subject = preview.revision.map(|_| subject.into()).or(preview.subject);
    let response = ui.allocate_rect(rect, Sense::DRAG);
    let view = preview.camera.view(None);
    navigate(ui, &response, &mut preview.camera, &view, false);
    if response.dragged_by(egui::PointerButton::Primary) {
        preview.camera.orbit(vector(response.drag_delta()) * 2.0);
    }
    if let Some(graphics) = desk.graphics.borrow_mut().as_mut() {
        let (view, style) = (preview.camera.view(preview.stage.bounds()), Style { guides: true, ..Style::PREVIEW });
        host.console().report(graphics.show(ui, id, rect, &preview.stage, &view, &style));
    }
    let is_sample = host.asset_kind(subject) == Some(maquette_model::asset::MATERIAL);
    let note = if is_sample { String::new() } else { format!("{} triangles", preview.stage.triangles()) };
    let corner = rect.left_bottom() + egui::vec2(6.0, -4.0);
    ui.painter().text(corner, egui::Align2::LEFT_BOTTOM, note, egui::FontId::proportional(11.0), theme::weak());
    Look { tooltip: "Drag to turn it, and scroll to zoom", ..*look }.finish(response, WidgetType::Other);
    ui.data_mut(|data| data.insert_temp(id, preview));
}
