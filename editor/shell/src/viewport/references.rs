//! References between objects: picking one for a field, and the selection's drawn as arrows.

use egui::{CursorIcon, Painter, Pos2, Rect, Shape, Stroke, vec2};
use maquette_host::Host;
use maquette_model::glam::DVec3;
use maquette_model::{Id, Key, Property, Value, names};

use super::pane::Pane;
use super::picture::Screen;
use super::selecting::{name_of, under, whole};
use super::switches::REFERENCES;
use crate::desk::Desk;
use crate::{theme, widgets};

/// Only so many selected objects are looked at, and so many arrows drawn, since more could not be read.
const MOST: usize = 200;
const MOST_LABELLED: usize = 12;

/// One reference, from an object that has a place to another that has.
pub struct Arrow {
    property: Key,
    ends: [DVec3; 2],
}

/// The selection's references.
pub fn arrows(host: &Host) -> Vec<Arrow> {
    let (document, mut arrows) = (host.document(), Vec::new());
    let world = document.world();
    let place = |id: Id| {
        world.value(world.record(id)?, names::POSITION)?;
        Some(world.world_from_local(Some(id)).translation)
    };
    let selected = document.selection().iter().take(if REFERENCES.is_on(host) { MOST } else { 0 });
    for (record, from) in selected.filter_map(|&id| world.record(id).zip(place(id))) {
        for (property, value) in record.properties.iter().filter(|(name, _)| name.as_str() != names::LAYER) {
            value.visit_leaves(&mut |leaf| {
                if let Value::Object(Some(path)) = leaf
                    && arrows.len() < MOST
                {
                    arrows.extend(place(path.target()).map(|to| Arrow { property, ends: [from, to] }));
                }
            });
        }
    }
    arrows
}

pub fn paint(painter: &Painter, screen: &Screen, arrows: &[Arrow]) {
    let stroke = Stroke::new(1.5, theme::AXES[2].lerp_to_gamma(egui::Color32::WHITE, 0.45));
    for Arrow { property, ends } in arrows {
        let Some([from, to]) = screen.project_line(*ends).and_then(|ends| clipped(ends, screen.rect)) else { continue };
        if from.distance(to) < 24.0 {
            continue;
        }
        // Short of the target, where its sprite would be.
        let along = (to - from).normalized();
        let (tip, wing) = (to - along * 12.0, along.rot90() * 4.5);
        painter.extend(Shape::dashed_line(&[from, tip], stroke, 7.0, 4.0));
        let head = vec![tip, tip - along * 11.0 + wing, tip - along * 11.0 - wing];
        painter.add(Shape::convex_polygon(head, stroke.color, Stroke::NONE));
        if arrows.len() <= MOST_LABELLED {
            let name = property.rsplit('/').next().unwrap_or_default();
            widgets::paint_tag(painter, from.lerp(to, 0.5) + vec2(4.0, 4.0), &Property::object(name).label());
        }
    }
}

/// Names the object under the pointer, and gives it to the waiting field upon a click. Ctrl reaches into a prefab.
pub fn pick(painter: &Painter, host: &Host, desk: &Desk, pane: &Pane) {
    let Some((field, pointer)) = desk.picking.get().zip(pane.response.hover_pos()) else { return };
    let ctx = &pane.response.ctx;
    ctx.set_cursor_icon(CursorIcon::Crosshair);
    let Some(&nearest) = under(host, &pane.screen, pointer).first() else { return };
    let id = if ctx.input(|input| input.modifiers.command) { nearest } else { whole(host, nearest) };
    widgets::paint_tag(painter, pointer + vec2(14.0, 10.0), &name_of(host, id));
    if pane.response.clicked() {
        desk.picking.set(None);
        desk.picked.set(Some((field, id)));
        ctx.request_repaint();
    }
}

/// The part of a line that is in `rect`. One that ends near the eye could be millions of dashes long.
fn clipped([from, to]: [Pos2; 2], rect: Rect) -> Option<[Pos2; 2]> {
    let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
    for axis in 0..2 {
        let [a, b] = [rect.min, rect.max].map(|side| (side[axis] - from[axis]) / (to[axis] - from[axis]));
        (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
    }
    (enters < leaves).then(|| [enters, leaves].map(|share| rect.clamp(from.lerp(to, share))))
}
