//! One viewport on one frame.

use egui::{Rect, Response, Sense, Ui, WidgetInfo, WidgetType};
use maquette_host::{Host, PointerInput, ToolInput};
use maquette_render::{Shading, Style};

use super::navigation::{fly_and_zoom, turn_or_pan};
use super::picture::Screen;
use super::views::Views;
use super::{Camera, placing, shows_grid, vector};

pub struct Pane {
    pub index: usize,
    pub response: Response,
    pub screen: Screen,
    /// Its own, or one that stands where the scene's camera does.
    pub camera: Camera,
    pub shading: Shading,
    /// It is a plan or elevation beside the main view, which the mouse does not turn.
    pub pinned: bool,
    /// Whether the designer moved the camera on this frame.
    pub moved: bool,
}

impl Pane {
    /// Takes up `rect`, and moves the camera as the mouse and keys say.
    pub fn open(ui: &Ui, host: &Host, views: &mut Views, index: usize, rect: Rect, left_is_free: bool) -> Self {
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
        let pinned = index > 0 && before.side().is_some();
        turn_or_pan(ui, &response, &mut camera, left_is_free, pinned);
        let view = camera.view(None);
        fly_and_zoom(ui, &response, &mut camera, &view, !host.tool_takes_right_button());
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
        let grid_step = Some(placing::grid_step(host));
        Style { grid: shows_grid(host), grid_step, shading: self.shading, ..Style::EDITOR }
    }
}

/// The number by which tools know a viewport.
pub fn tool_viewport(index: usize) -> u64 {
    index as u64 + 1
}
