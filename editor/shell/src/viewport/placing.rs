//! Dragging an asset into the scene. The object exists from the moment that the pointer enters, as a gesture.

use std::f64::consts::FRAC_PI_2;

use egui::{DragAndDrop, Key, KeyboardShortcut, Modifiers, Response};
use maquette_host::{Host, PropState, Result};
use maquette_model::glam::{DQuat, DVec3};
use maquette_model::{Id, Pose, Space, Value, names};
use maquette_stage::Ray;

use super::Screen;
use crate::desk::Payload;
use crate::shortcuts;

const DEFAULT_GRID: f64 = 0.5;
/// A surface this near a grid line counts as on it, so that a wall dropped on a thin floor tile lines up with the kit.
const HEIGHT_TOLERANCE: f64 = 0.11;

#[derive(Default)]
pub struct Placing {
    /// The gesture, and the object once it has been made.
    held: Option<(u64, Option<Id>)>,
    quarter_turns: usize,
}

impl Placing {
    pub fn is_under_way(&self) -> bool {
        self.held.is_some()
    }

    pub fn take_keys(&mut self, ctx: &egui::Context) {
        if self.is_under_way() {
            self.quarter_turns += shortcuts::take_presses(ctx, KeyboardShortcut::new(Modifiers::NONE, Key::E));
        } else if !DragAndDrop::has_any_payload(ctx) {
            self.quarter_turns = 0;
        }
    }

    pub fn update(&mut self, host: &Host, response: &Response, screen: &Screen, reach: f64) -> Result {
        let ctx = &response.ctx;
        let payload = DragAndDrop::payload::<Payload>(ctx).filter(|payload| matches!(payload.value, Value::Asset(_)));
        let pointer = ctx.pointer_latest_pos().filter(|_| response.contains_pointer());
        let Some((asset, pointer)) = payload.as_ref().and_then(|payload| payload.value.as_str()).zip(pointer) else {
            self.held.take().map(|(gesture, _)| host.end_gesture(gesture, false));
            return Ok(());
        };
        self.held = self.held.or_else(|| Some((host.edit(|document| document.begin_gesture("Place"))?, None)));
        let Some((gesture, object)) = &mut self.held else { return Ok(()) };
        let point = landing(host, screen.ray(pointer), *object, reach, ctx.input(|input| input.modifiers.command));
        let position = point + DVec3::Y * lift(host, asset);
        let placed = host.update_gesture(*gesture, || {
            let id = object.map_or_else(|| host.create_from_asset(asset, None), Ok)?;
            *object = Some(id);
            host.select(&[id]);
            if self.quarter_turns > 0 {
                let rotation = DQuat::from_rotation_y((self.quarter_turns % 4) as f64 * FRAC_PI_2);
                let rotation = Pose { rotation, ..Pose::IDENTITY }.tidied().rotation;
                host.set(&[id], names::ROTATION, Some(rotation.into()), Space::World)?;
            }
            host.set(&[id], names::POSITION, Some(position.into()), Space::World)
        });
        if !matches!(placed, Ok(true)) || ctx.input(|input| input.pointer.any_released()) {
            host.end_gesture(*gesture, placed.is_ok());
            DragAndDrop::clear_payload(ctx);
            self.held = None;
        }
        placed.map(drop)
    }
}

/// Where a ray meets a surface, or else the ground, or else is `reach` long, snapped unless `invert` says otherwise.
pub fn landing(host: &Host, ray: Ray, ignoring: Option<Id>, reach: f64, invert: bool) -> DVec3 {
    let hit = host.cast(ray, &|id| Some(id) != ignoring);
    let ground = Some(-ray.origin.y / ray.direction.y).filter(|distance| (0.0..reach * 20.0).contains(distance));
    let (point, normal) = hit.map_or((ray.at(ground.unwrap_or(reach)), DVec3::Y), |hit| (hit.point, hit.normal));
    let snapping = host.setting("snap.enabled").and_then(|value| value.to()).unwrap_or(true) != invert;
    let grid = host
        .setting("snap.grid")
        .and_then(|value| maquette_host::plain_json::convert(&value, maquette_model::Kind::Number)?.to());
    let grid = grid.filter(|&grid: &f64| grid > 0.0).unwrap_or(DEFAULT_GRID);
    let mut snapped = point;
    if snapping {
        snapped = (point / grid).round() * grid;
        // Along the surface only, or the object would leave it.
        let across = normal.abs().max_position();
        if across != 1 || (snapped.y - point.y).abs() > HEIGHT_TOLERANCE {
            snapped[across] = point[across];
        }
    }
    (snapped * 1e4).round() / 1e4 + DVec3::ZERO
}

/// A model with its origin in its very middle would be half buried. Any other origin is its maker's choice.
fn lift(host: &Host, asset: &str) -> f64 {
    let PropState::Ready(prop) = host.prop(asset) else { return 0.0 };
    let centred = prop.bounds().filter(|bounds| bounds.centre().y.abs() < 0.01 * (bounds.max.y - bounds.min.y));
    centred.map_or(0.0, |bounds| (-bounds.min.y * 1e4).round() / 1e4)
}
