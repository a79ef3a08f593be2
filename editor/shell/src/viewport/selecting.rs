//! Selecting with a click or with a box.

use std::collections::HashSet;

use egui::{Key, Painter, PointerButton, Pos2, Rect, Stroke, StrokeKind};
use maquette_host::Host;
use maquette_model::glam::DVec3;
use maquette_model::{Id, Record};

use super::overlay::sprites_at;
use super::pane::Pane;
use super::picture::Screen;
use super::pointer::{Presses, SAME_PLACE};
use crate::theme;

/// The most objects that are looked for along one ray.
const DEEPEST: usize = 32;
/// Points from a line within which a click is on it.
const LINE_REACH: f32 = 4.0;

#[derive(Default)]
pub struct Selecting {
    /// Where the box that is being dragged out began.
    corner: Option<Pos2>,
    last: Option<Click>,
}

/// The last click that selected something.
#[derive(Clone, Copy)]
struct Click {
    at: Pos2,
    picked: Id,
    /// How many undo steps had been made by then.
    steps: u64,
}

impl Selecting {
    pub fn update(&mut self, painter: &Painter, host: &Host, pane: &Pane, presses: &Presses) {
        let response = &pane.response;
        let (modifiers, origin, escaped) =
            response.ctx.input(|input| (input.modifiers, input.pointer.press_origin(), input.key_pressed(Key::Escape)));
        self.corner.take_if(|_| escaped);
        let Some(pointer) = response.interact_pointer_pos().filter(|_| !presses.panning) else { return };
        if response.clicked() {
            self.click(host, &pane.screen, pointer, presses, modifiers.command || modifiers.shift);
        } else if response.drag_started() {
            (self.corner, self.last) = (None, None);
            if response.dragged_by(PointerButton::Primary) && !modifiers.alt && !presses.claimed {
                self.corner = origin;
            }
        }
        let Some(area) = self.corner.map(|corner| Rect::from_two_pos(corner, pointer)) else { return };
        if response.dragged() {
            let (fill, edge) = (theme::accent().gamma_multiply(0.08), Stroke::new(1.0, theme::accent()));
            painter.rect(area, 0, fill, edge, StrokeKind::Inside);
            return;
        }
        self.corner = None;
        let boxed = enclosed(host, &pane.screen, area.intersect(pane.screen.rect));
        match (modifiers.command, modifiers.shift) {
            (true, _) => toggle(host, &boxed),
            (false, true) => host.select(&[host.selection(), boxed].concat()),
            (false, false) => host.select(&boxed),
        }
    }

    fn click(&mut self, host: &Host, screen: &Screen, at: Pos2, presses: &Presses, toggling: bool) {
        let steps = host.document().steps_made();
        let again = self.last.take().filter(|last| last.at.distance(at) < SAME_PLACE && last.steps == steps);
        // The first click may have put a gizmo under the pointer, which must not swallow the second.
        if host.active_tool().is_some() || (presses.claimed && again.is_none()) {
            return;
        }
        let hits = under(host, screen, at);
        let stack = wholes(host, &hits);
        let earlier = again.map(|last| last.picked);
        let picked = match earlier.filter(|_| presses.double) {
            Some(first) => hits.iter().copied().find(|&id| whole(host, id) == first),
            None => {
                let alone = earlier.filter(|id| !toggling && host.document().selection().iter().eq([id]));
                let place = alone.and_then(|id| stack.iter().position(|&one| one == whole(host, id)));
                place.and_then(|place| stack.get(place + 1)).or(stack.first()).copied()
            }
        };
        if toggling {
            let undone = earlier.filter(|&first| presses.double && Some(first) != picked);
            toggle(host, &Vec::from_iter(undone.into_iter().chain(picked)));
        } else {
            host.select(picked.as_slice());
        }
        self.last = picked.map(|picked| Click { at, picked, steps });
    }
}

/// What may be picked at a place, nearest first. Sprites come before surfaces and lines.
pub fn under(host: &Host, screen: &Screen, at: Pos2) -> Vec<Id> {
    let (stage, ray) = (host.stage(), screen.ray(at));
    let mut met: Vec<(f64, Id)> = Vec::new();
    while met.len() < DEEPEST
        && let Some(hit) = host.pick(ray, &|id| met.iter().all(|one| one.1 != id) && host.is_pickable(id))
    {
        // Level hits come from the top down, whatever rounding says of their distances.
        met.push((met.last().map_or(hit.distance, |last| last.0.max(hit.distance)), hit.id));
    }
    let lines = stage.lines().filter_map(|(id, ends)| Some((reach_to_line(screen, at, ends)?, id)));
    met.extend(lines.filter(|&(_, id)| host.is_pickable(id)));
    met.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut seen = HashSet::new();
    let all = sprites_at(host, screen, at).into_iter().chain(met.into_iter().map(|(_, id)| id));
    all.filter(|&id| seen.insert(id)).collect()
}

/// How far along the ray through `at` a line counts as being, if it passes close enough to be clicked.
fn reach_to_line(screen: &Screen, at: Pos2, [from, to]: [DVec3; 2]) -> Option<f64> {
    let ray = screen.ray(at);
    let [start, along] = [from - ray.origin, to - from].map(|offset| offset.reject_from_normalized(ray.direction));
    let nearest = from.lerp(to, (-start.dot(along) / along.length_squared().max(1e-30)).clamp(0.0, 1.0));
    screen.project(nearest).filter(|seen| seen.distance(at) <= LINE_REACH)?;
    // Nearer by a few times the miss, so that it beats the sloping surface that it lies on.
    let distance = (nearest - ray.origin).dot(ray.direction);
    Some(distance - 4.0 * ray.at(distance).distance(nearest) - 1e-3)
}

/// The prefab instance that an object is a part of, or else the object.
pub fn whole(host: &Host, id: Id) -> Id {
    host.instance_of(id).unwrap_or(id)
}

/// The [`whole`] of each, once.
pub fn wholes(host: &Host, ids: &[Id]) -> Vec<Id> {
    let mut seen = HashSet::new();
    ids.iter().map(|&id| whole(host, id)).filter(|&id| seen.insert(id)).collect()
}

/// An object's name, or else its type.
pub fn name_of(host: &Host, id: Id) -> String {
    let name =
        |record: &Record| if record.name().is_empty() { record.type_id.to_string() } else { record.name().into() };
    host.document().world().record(id).map(name).unwrap_or_default()
}

fn toggle(host: &Host, ids: &[Id]) {
    let (selection, toggled): (_, HashSet<&Id>) = (host.document().selection().clone(), ids.iter().collect());
    let kept = selection.iter().filter(|id| !toggled.contains(id));
    host.select(&kept.chain(ids.iter().filter(|&id| !selection.contains(id))).copied().collect::<Vec<_>>());
}

/// The objects that are wholly inside `area` or have their sprite in it, so that the floor behind them is left out.
/// An instance needs all of its parts to be.
fn enclosed(host: &Host, screen: &Screen, area: Rect) -> Vec<Id> {
    let (stage, document) = (host.stage(), host.document());
    let (world, inside) = (document.world(), |point| screen.project(point).is_some_and(|at| area.contains(at)));
    let sprites: HashSet<Id> = stage.sprites().filter(|(_, at, _)| inside(*at)).map(|(id, ..)| id).collect();
    let (mut found, mut sticking_out) = (Vec::new(), HashSet::new());
    for id in world.descendants(None).map(|record| record.id) {
        let Some(bounds) = stage.bounds_of([id]) else { continue };
        if sprites.contains(&id) || bounds.corners().into_iter().all(inside) {
            found.extend(host.is_pickable(id).then_some(id));
        } else {
            sticking_out.extend(host.instance_of(id));
        }
    }
    wholes(host, &found).into_iter().filter(|id| !sticking_out.contains(id)).collect()
}
