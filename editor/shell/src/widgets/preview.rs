//! A 3D view of one asset, with a camera of its own.

use std::sync::Arc;

use egui::{Sense, Ui, WidgetType};
use maquette_host::{Host, PropState};
use maquette_render::Style;
use maquette_stage::Stage;

use super::look::Look;
use crate::desk::Desk;
use crate::graphics::stage_of;
use crate::theme;
use crate::viewport::{Camera, navigate, vector};

#[derive(Clone)]
struct Preview {
    asset: String,
    stage: Arc<Stage>,
    camera: Camera,
}

pub fn show(ui: &mut Ui, host: &Host, desk: &Desk, look: &Look<'_>, asset: &str) {
    let (id, rect) = (ui.id().with(("preview", look.salt())), ui.available_rect_before_wrap());
    if rect.width() < 2.0 || rect.height() < 2.0 {
        return;
    }
    let last: Option<Preview> = ui.data(|data| data.get_temp(id));
    let mut preview = match last {
        Some(last) if last.asset == asset => last,
        last => match host.prop(asset) {
            PropState::Loading => return drop(ui.centered_and_justified(|ui| ui.weak("Loading…"))),
            PropState::Failed(cause) => return drop(ui.colored_label(theme::WARNING, cause)),
            PropState::Ready(prop) => {
                let (stage, mut camera) = (Arc::new(stage_of(prop)), last.map(|last| last.camera).unwrap_or_default());
                stage.bounds().inspect(|&bounds| camera.frame(bounds, rect.aspect_ratio().into()));
                host.release_prop(asset);
                Preview { asset: asset.into(), stage, camera }
            }
        },
    };
    let response = ui.allocate_rect(rect, Sense::DRAG);
    let view = preview.camera.view(None);
    navigate(ui, &response, &mut preview.camera, &view, false);
    if response.dragged_by(egui::PointerButton::Primary) {
        preview.camera.orbit(vector(response.drag_delta()) * 2.0);
    }
    if let Some(graphics) = desk.graphics.borrow_mut().as_mut() {
        let view = preview.camera.view(preview.stage.bounds());
        host.console().report(graphics.show(ui, id, rect, &preview.stage, &view, &Style::PREVIEW));
    }
    let note = format!("{} triangles", preview.stage.triangles());
    let corner = rect.left_bottom() + egui::vec2(6.0, -4.0);
    ui.painter().text(corner, egui::Align2::LEFT_BOTTOM, note, egui::FontId::proportional(11.0), theme::WEAK);
    Look { text: "Preview", tooltip: "Drag to turn it, and scroll to zoom", ..*look }
        .finish(response, WidgetType::Other);
    ui.data_mut(|data| data.insert_temp(id, preview));
}
