//! One viewport on one frame.

use egui::{Rect, Response, Sense, Ui, WidgetInfo, WidgetType};
use maquette_host::{Host, PointerInput, ToolInput};
use maquette_render::{Shading, Style};

use super::navigation::{fly_and_zoom, is_flying, turn_or_pan};
use super::picture::Screen;
use super::switches::GRID;
use super::views::Views;
use super::{Camera, Presses, flat, placing};
use crate::points::vector;

pub struct Pane {
    pub index: usize,
    pub response: Response,
    pub screen: Screen,
    /// Its own, or one that stands where the scene's camera does.
    pub camera: Camera,
    pub shading: Shading,
    /// It is the 2D view, or a plan or elevation beside the main view, which the mouse does not turn.
    pub pinned: bool,
    /// Whether the designer moved the camera on this frame.
    pub moved: bool,
}

impl Pane {
    /// Takes up `rect`, and moves the camera as the mouse and keys say.
    pub fn open(ui: &Ui, host: &Host, views: &mut Views, index: usize, rect: Rect, presses: &Presses) -> Self {
        let response = ui.interact(rect, ui.id().with(("viewport", index)), Sense::CLICK | Sense::DRAG);
        let label = || if index == 0 { "3D view".into() } else { format!("3D view {}", index + 1) };
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, label()));
        if response.contains_pointer() {
            views.hovered = Some(index);
            if ui.input(|input| input.pointer.any_pressed()) {
                views.active = index;
            }
        }
        let before = views.camera(host, index);
        let mut camera = before;
        let pinned = before.is_flat() || (index > 0 && before.side().is_some());
        let (drag, right_is_free) = (vector(response.drag_delta()), !host.tool_takes_right_button());
        if presses.panning && response.dragged() {
            camera.pan(drag, rect.height().into());
            ui.ctx().set_cursor_icon(egui::CursorIcon::Grabbing);
        } else {
            turn_or_pan(ui, &response, &mut camera, !presses.claimed, pinned);
        }
        if camera.is_flat() {
            (right_is_free && is_flying(ui, &response)).then(|| camera.pan(drag, rect.height().into()));
            flat::scroll(ui, host, &response, &mut camera);
        } else {
            let view = camera.view(None);
            fly_and_zoom(ui, &response, &mut camera, &view, right_is_free);
        }
        let moved = camera != before;
        if moved {
            views.steer(host, index, |own| *own = camera);
            ui.ctx().request_repaint();
        }
        let screen = Screen { view: views.view(host, index), rect };
        Self { index, response, screen, camera, shading: views.shading(index), pinned, moved }
    }

    pub fn tool_input(&self, pointer: Option<PointerInput>) -> ToolInput {
        ToolInput {
            viewport: tool_viewport(self.index),
            view: self.screen.view,
            size: vector(self.screen.rect.size()),
            pixels_per_point: self.response.ctx.pixels_per_point().into(),
            pointer,
        }
    }

    pub fn style(&self, host: &Host) -> Style {
        // Art that has pixels brings a grid of its own, so the 2D view adds one only to tell them apart.
        let (grid, step) = match self.camera.is_flat().then(|| host.stated_density()).flatten() {
            Some(density) => (flat::zoom_of(host, &self.camera) >= flat::PIXEL_GRID * 0.999, 1.0 / density),
            None => (true, placing::grid_step(host)),
        };
        Style { grid: grid && GRID.is_on(host), grid_step: Some(step), shading: self.shading, ..Style::EDITOR }
    }
}

/// The number by which tools know a viewport.
pub fn tool_viewport(index: usize) -> u64 {
    index as u64 + 1
}
