//! Moving the camera with the mouse and keys.

use egui::{Key, PointerButton, Response, Ui};
use maquette_model::glam::DVec3;
use maquette_stage::View;

use super::{Camera, vector};

/// Per point of scrolling.
const ZOOM_RATE: f64 = 0.004;
const FLY_KEYS: [(Key, DVec3); 4] =
    [(Key::W, DVec3::NEG_Z), (Key::S, DVec3::Z), (Key::A, DVec3::NEG_X), (Key::D, DVec3::X)];

/// Applies this frame's input. `left_is_free` lets Alt with the left button stand in for a middle button.
pub fn navigate(ui: &Ui, response: &Response, camera: &mut Camera, view: &View, left_is_free: bool) {
    let (drag, modifiers) = (vector(response.drag_delta()), ui.input(|input| input.modifiers));
    let stand_in = left_is_free && modifiers.alt && response.dragged_by(PointerButton::Primary);
    if response.dragged_by(PointerButton::Middle) || stand_in {
        if modifiers.shift { camera.pan(drag, response.rect.height().into()) } else { camera.orbit(drag) }
    }
    if is_flying(ui, response) {
        camera.look(drag);
        let (along, up, seconds) = ui.input(|input| {
            let held = |key| f64::from(u8::from(input.key_down(key)));
            let along: DVec3 = FLY_KEYS.iter().map(|&(key, direction)| direction * held(key)).sum();
            (along, held(Key::E) - held(Key::Q), f64::from(input.stable_dt.min(0.2)))
        });
        let speed = camera.distance.max(2.0) * if modifiers.shift { 2.5 } else { 0.8 };
        let direction = (camera.rotation() * along + DVec3::Y * up).normalize_or_zero();
        camera.target += direction * speed * seconds;
        if direction != DVec3::ZERO {
            ui.ctx().request_repaint();
        }
    }
    if let Some(pointer) = response.hover_pos() {
        let factor = ui
            .input(|input| (-f64::from(input.smooth_scroll_delta.y) * ZOOM_RATE).exp() / f64::from(input.zoom_delta()));
        if factor != 1.0 {
            camera.zoom(factor, view.ray(vector(pointer - response.rect.min), vector(response.rect.size())).direction);
        }
    }
}

pub fn is_flying(ui: &Ui, response: &Response) -> bool {
    response.is_pointer_button_down_on() && ui.input(|input| input.pointer.secondary_down())
}
