//! Selecting with a click or with a box.

use std::collections::HashSet;

use egui::{Key, Painter, PointerButton, Pos2, Rect, Response, Stroke, StrokeKind};
use maquette_host::Host;
use maquette_model::Id;

use super::Screen;
use crate::theme;

#[derive(Default)]
pub struct Selecting {
    /// Where the box that is being dragged out began.
    corner: Option<Pos2>,
}

impl Selecting {
    /// For a press that no tool has taken. `sprite` is the one under the pointer.
    pub fn update(&mut self, painter: &Painter, host: &Host, response: &Response, screen: &Screen, sprite: Option<Id>) {
        let (modifiers, origin, escaped) =
            response.ctx.input(|input| (input.modifiers, input.pointer.press_origin(), input.key_pressed(Key::Escape)));
        let Some(pointer) = response.interact_pointer_pos().filter(|_| !escaped) else {
            self.corner = None;
            return;
        };
        let keep = modifiers.command || modifiers.shift;
        if response.clicked() {
            let picked =
                sprite.or_else(|| host.stage().pick(screen.ray(pointer), &|id| host.is_pickable(id)).map(|hit| hit.id));
            click(host, picked, keep);
        } else if response.drag_started_by(PointerButton::Primary) && !modifiers.alt {
            self.corner = origin;
        }
        let Some(area) = self.corner.map(|corner| Rect::from_two_pos(corner, pointer)) else { return };
        if response.dragged() {
            painter.rect(
                area,
                0,
                theme::accent().gamma_multiply(0.08),
                Stroke::new(1.0, theme::accent()),
                StrokeKind::Inside,
            );
        } else {
            self.corner = None;
            let kept = if keep { host.selection() } else { Vec::new() };
            host.select(&[kept, enclosed(host, screen, area)].concat());
        }
    }
}

fn click(host: &Host, picked: Option<Id>, toggle: bool) {
    let mut selection = if toggle { host.selection() } else { Vec::new() };
    match selection.iter().position(|id| Some(*id) == picked) {
        Some(at) => drop(selection.remove(at)),
        None => selection.extend(picked),
    }
    host.select(&selection);
}

/// The objects that are wholly inside `area` or have their sprite in it, so that the floor behind them is left out.
fn enclosed(host: &Host, screen: &Screen, area: Rect) -> Vec<Id> {
    let (stage, document) = (host.stage(), host.document());
    let inside = |point| screen.project(point).is_some_and(|at| area.contains(at));
    let sprites: HashSet<Id> = stage.sprites().filter(|(_, at, _)| inside(*at)).map(|(id, ..)| id).collect();
    let is_enclosed = |id: &Id| {
        sprites.contains(id) || stage.bounds_of([*id]).is_some_and(|bounds| bounds.corners().into_iter().all(inside))
    };
    document.world().descendants(None).map(|record| record.id).filter(is_enclosed).collect()
}
