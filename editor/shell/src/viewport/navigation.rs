//! Moving the camera with the mouse and keys.

use egui::{Event, Key, PointerButton, Response, Ui};
use maquette_model::glam::DVec3;
use maquette_stage::View;

use super::Camera;
use crate::points::vector;

/// Per point of scrolling.
const ZOOM_RATE: f64 = 0.004;
const FLY_KEYS: [(Key, DVec3); 4] =
    [(Key::W, DVec3::NEG_Z), (Key::S, DVec3::Z), (Key::A, DVec3::NEG_X), (Key::D, DVec3::X)];

/// Applies this frame's input. `left_is_free` lets Alt with the left button stand in for a middle button.
pub fn navigate(ui: &Ui, response: &Response, camera: &mut Camera, view: &View, left_is_free: bool) {
    turn_or_pan(ui, response, camera, left_is_free, false);
    fly_and_zoom(ui, response, camera, view, true);
}

/// The middle button's part. A camera that is `pinned` only pans.
pub fn turn_or_pan(ui: &Ui, response: &Response, camera: &mut Camera, left_is_free: bool, pinned: bool) {
    let (drag, modifiers) = (vector(response.drag_delta()), ui.input(|input| input.modifiers));
    let stand_in = left_is_free && modifiers.alt && response.dragged_by(PointerButton::Primary);
    if response.dragged_by(PointerButton::Middle) || stand_in {
        if modifiers.shift || pinned { camera.pan(drag, response.rect.height().into()) } else { camera.orbit(drag) }
    }
}

/// The part of the right button and the wheel.
pub fn fly_and_zoom(ui: &Ui, response: &Response, camera: &mut Camera, view: &View, right_is_free: bool) {
    let (drag, keys, flying) = (vector(response.drag_delta()), held_keys(ui), right_is_free && is_flying(ui, response));
    if flying && camera.is_orthographic() {
        camera.pan(drag, response.rect.height().into());
    } else if flying {
        camera.look(drag);
        let (along, up, seconds) = ui.input(|input| {
            let held = |key| f64::from(u8::from(keys.contains(&key)));
            let along: DVec3 = FLY_KEYS.iter().map(|&(key, direction)| direction * held(key)).sum();
            (along, held(Key::E) - held(Key::Q), f64::from(input.stable_dt.min(0.2)))
        });
        let speed = camera.distance.max(2.0) * if ui.input(|input| input.modifiers.shift) { 2.5 } else { 0.8 };
        camera.target += (camera.rotation() * along + DVec3::Y * up).normalize_or_zero() * speed * seconds;
    }
    if let Some(pointer) = response.hover_pos() {
        let factor = ui
            .input(|input| (-f64::from(input.smooth_scroll_delta.y) * ZOOM_RATE).exp() / f64::from(input.zoom_delta()));
        if factor != 1.0 {
            camera.zoom(factor, view.ray(vector(pointer - response.rect.min), vector(response.rect.size())));
        }
    }
}

pub fn is_flying(ui: &Ui, response: &Response) -> bool {
    response.is_pointer_button_down_on() && ui.input(|input| input.pointer.secondary_down())
}

/// The keys that are down, named by their places on a US keyboard, so that flying takes the same fingers on any other.
fn held_keys(ui: &Ui) -> Vec<Key> {
    let id = egui::Id::new("held keys");
    let mut held: Vec<Key> = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    ui.input(|input| {
        for event in &input.events {
            if let Event::Key { key, physical_key, pressed, .. } = *event {
                let key = physical_key.unwrap_or(key);
                held.retain(|&other| other != key);
                held.extend(pressed.then_some(key));
            }
        }
        // Their release goes unheard while another window has them.
        held.retain(|_| !input.keys_down.is_empty());
    });
    ui.data_mut(|data| data.insert_temp(id, held.clone()));
    held
}
