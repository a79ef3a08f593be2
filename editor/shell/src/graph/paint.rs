//! All of a graph that is only painted: the grid, frames, wires, headings, and nodes that are too far away to read.

use egui::{Align2, Color32, CornerRadius, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use maquette_model::Id;
use maquette_model::graph::{self, Loose, Wire};

use super::board::{GRIP, Placed, Side, Spot};
use super::canvas::Canvas;
use super::curve::Curve;
use super::hand::Grasp;
use super::ink::{self, CORNER};
use super::wiring::Landing;
use crate::theme;

impl Canvas {
    /// Paints what goes under the readable nodes, and gives the nodes among it, from the back.
    pub fn paint_under(&self, painter: &Painter) -> Vec<Id> {
        let view = self.camera.view();
        self.paint_grid(painter);
        let (mut frames, nodes): (Vec<_>, Vec<_>) =
            self.board.all().filter(|one| view.intersects(one.rect)).partition(Placed::is_frame);
        frames.sort_by(|a, b| b.rect.area().total_cmp(&a.rect.area()));
        frames.iter().for_each(|frame| self.paint_frame(painter, *frame));
        let lifted = if let Grasp::Wiring(wiring) = &self.grasp { wiring.lifted } else { None };
        let wires = self.board.wires.iter().filter(|(id, _)| Some(**id) != lifted);
        let wires = wires.filter_map(|(id, wire)| Some((*id, wire, self.board.curve(wire)?)));
        let wires: Vec<_> = wires.filter(|(.., curve)| view.intersects(curve.bounds())).collect();
        wires.iter().for_each(|(id, wire, curve)| self.paint_wire(painter, *id, wire, curve));
        self.paint_haloes(painter, &nodes, wires.iter().map(|(_, wire, _)| *wire));
        if self.camera.is_near() {
            for (_, wire, curve) in wires.iter().filter(|(_, wire, _)| !wire.label.is_empty()) {
                tag(painter, curve.at(0.5), &wire.label, self.wire_colour(wire));
            }
        } else {
            nodes.iter().for_each(|node| self.paint_far(painter, *node));
            frames.extend(nodes);
        }
        frames.iter().map(|placed| placed.id).collect()
    }

    /// Paints the box that is selecting, or the wire that is in hand.
    pub fn paint_over(&self, painter: &Painter) {
        match &self.grasp {
            Grasp::Boxing(corner, _) => {
                let (area, edge) = (Rect::from_two_pos(*corner, self.point), self.hairline(theme::accent()));
                painter.rect(area, 0, theme::accent().gamma_multiply(0.08), edge, StrokeKind::Inside);
            }
            Grasp::Wiring(wiring) => {
                let snapped = match &wiring.landing {
                    Landing::On(pin) => self.board.socket(Side::of(pin).0, Side::of(pin).1).map(|(at, _)| at),
                    _ => None,
                };
                let refused = matches!(wiring.landing, Landing::Refused(_));
                self.paint_loose(painter, &wiring.anchor, snapped.unwrap_or(self.point), refused);
            }
            _ => drop(self.popups.waiting_wire().map(|(anchor, tip)| self.paint_loose(painter, anchor, tip, false))),
        }
    }

    fn hairline(&self, colour: Color32) -> Stroke {
        Stroke::new(1.0 / self.camera.zoom, colour)
    }

    fn paint_grid(&self, painter: &Painter) {
        let view = self.camera.view();
        let mut step = 32.0;
        while step * self.camera.zoom < 20.0 {
            step *= 4.0;
        }
        let lines = |from: f32, to: f32| (from / step).ceil() as i32..=(to / step).floor() as i32;
        let stroke = |line: i32| self.hairline(theme::weak().gamma_multiply(if line % 4 == 0 { 0.13 } else { 0.06 }));
        lines(view.left(), view.right()).for_each(|x| _ = painter.vline(x as f32 * step, view.y_range(), stroke(x)));
        lines(view.top(), view.bottom()).for_each(|y| _ = painter.hline(view.x_range(), y as f32 * step, stroke(y)));
    }

    fn paint_frame(&self, painter: &Painter, placed: Placed<'_>) {
        let (colour, rect, zoom) = (ink::tone(placed.node.colour), placed.rect, self.camera.zoom);
        let selected = self.board.selection.contains(&placed.id);
        let edge = self.hairline(if selected { theme::accent() } else { colour.gamma_multiply(0.35) });
        painter.rect(rect, CORNER, colour.gamma_multiply(0.08), edge, StrokeKind::Outside);
        painter.rect_filled(
            placed.heading(),
            CornerRadius { sw: 0, se: 0, ..CORNER.into() },
            colour.gamma_multiply(0.2),
        );
        // From afar the titles of frames are the map, so they stay large enough to read.
        let size = f32::max(14.0, 12.0 / zoom);
        let corner = placed.heading().left_bottom() + vec2(10.0, -5.0);
        ink::line(painter, corner, Align2::LEFT_BOTTOM, &placed.node.title, size, rect.width() - 20.0, theme::strong());
        if self.editable {
            let grip = |inset: f32| [rect.max - vec2(inset, 3.0), rect.max - vec2(3.0, inset)];
            [GRIP * 0.4, GRIP * 0.7].into_iter().for_each(|inset| _ = painter.line_segment(grip(inset), (1.0, colour)));
        }
    }

    fn wire_colour(&self, wire: &Wire) -> Color32 {
        let of_pin = || self.board.socket(Side::Output, &wire.from)?.1?.colour;
        ink::trouble(wire.marks).unwrap_or_else(|| ink::tone(wire.colour.or_else(of_pin)))
    }

    /// Lights the nodes at the ends of bright flow.
    fn paint_haloes<'w>(&self, painter: &Painter, nodes: &[Placed<'_>], wires: impl Iterator<Item = &'w Wire>) {
        let is_flow =
            |wire: &Wire| matches!(self.board.socket(Side::Output, &wire.from), Some((_, Some(pin))) if pin.flow);
        let mut glows = std::collections::BTreeMap::<Id, f64>::new();
        for wire in wires.filter(|wire| wire.glow > 0.5 && is_flow(wire)) {
            for node in [wire.from.node, wire.to.node] {
                glows.entry(node).and_modify(|glow| *glow = glow.max(wire.glow)).or_insert(wire.glow);
            }
        }
        for (node, glow) in nodes.iter().filter_map(|node| Some((node, *glows.get(&node.id)?))) {
            let halo =
                Stroke::new(f32::max(4.0, 2.0 / self.camera.zoom), theme::accent().gamma_multiply(glow as f32 - 0.4));
            painter.rect_stroke(node.rect, CORNER, halo, StrokeKind::Outside);
        }
    }

    fn paint_wire(&self, painter: &Painter, id: Id, wire: &Wire, curve: &Curve) {
        let (zoom, glow, selection) = (self.camera.zoom, wire.glow as f32, &self.board.selection);
        let flow = matches!(self.board.socket(Side::Output, &wire.from), Some((_, Some(pin))) if pin.flow);
        let (mut colour, mut width) = (self.wire_colour(wire), if flow { 2.4 } else { 1.8 });
        if selection.contains(&id) {
            (colour, width) = (theme::accent(), width + 1.0);
        } else if self.spot == Spot::Wire(id) {
            width += 1.2;
        } else if wire.marks.dim && !selection.contains(&wire.from.node) && !selection.contains(&wire.to.node) {
            (colour, width) = (colour.gamma_multiply(0.4), 1.4);
        }
        let (points, width) = (curve.points(zoom), f32::max(width, 1.0 / zoom));
        if glow > 0.0 {
            let lit = if flow { theme::accent() } else { colour };
            painter.add(Shape::line(points.clone(), Stroke::new(width * 4.0, lit.gamma_multiply(0.3 * glow))));
            colour = colour.lerp_to_gamma(lit, glow);
        }
        painter.add(Shape::line(points, Stroke::new(width * (1.0 + 0.4 * glow), colour)));
        // With no pin to arrive at, nothing else says which way it goes.
        if self.camera.is_near() && !wire.marks.dim && wire.to.pin.is_empty() {
            painter.add(Shape::convex_polygon(curve.head(), colour, Stroke::NONE));
        }
    }

    fn paint_loose(&self, painter: &Painter, anchor: &Loose, tip: Pos2, refused: bool) {
        let (side, end) = Side::of(anchor);
        let Some((root, pin)) = self.board.socket(side, end) else { return };
        let curve = if side == Side::Output { Curve::new(root, tip) } else { Curve::new(tip, root) };
        let colour = if refused { theme::error() } else { ink::tone(pin.and_then(|pin| pin.colour)) };
        painter.add(Shape::line(curve.points(self.camera.zoom), Stroke::new(2.4, colour)));
    }

    fn paint_far(&self, painter: &Painter, placed: Placed<'_>) {
        let (zoom, (colour, width)) = (self.camera.zoom, self.outline(placed));
        if width > 1 || ink::trouble(placed.node.marks).is_some() {
            painter.rect_filled(placed.rect.expand(1.5 / zoom), 0, colour);
        }
        painter.rect_filled(placed.rect, 0, ink::heading(placed.node));
        if placed.node.marks.breakpoint {
            painter.circle_filled(placed.rect.min, 4.0 / zoom, theme::error());
        }
        if zoom > 0.22 {
            let (rect, size) = (placed.rect, if placed.rect.height() > 40.0 { 26.0 } else { 18.0 });
            ink::line(
                painter,
                rect.center(),
                Align2::CENTER_CENTER,
                &placed.node.title,
                size,
                rect.width() - 8.0,
                theme::strong(),
            );
        }
    }

    /// Paints a readable node's icon, title and marks.
    pub fn paint_heading(&self, painter: &Painter, placed: Placed<'_>) {
        let (node, heading) = (placed.node, placed.heading());
        if node.shape == graph::Shape::Bead {
            let (edge, width) = self.outline(placed);
            let colour = ink::tone(node.outputs.first().and_then(|pin| pin.colour));
            let body = Rect::from_center_size(
                placed.socket(Side::Input, None) + vec2(heading.width() / 2.0, 0.0),
                vec2(heading.width(), 14.0),
            );
            painter.rect(
                body,
                7,
                ink::card().lerp_to_gamma(colour, 0.3),
                (f32::from(width), edge),
                StrokeKind::Outside,
            );
            return;
        }
        let strong = if node.marks.dim { theme::weak() } else { theme::strong() };
        let right = placed.arrow().map_or(heading.right() - 8.0, |arrow| arrow.left());
        let mut at = heading.left_center() + vec2(10.0, 0.0);
        let detail = theme::text().lerp_to_gamma(ink::heading(node), 0.3);
        for (text, size, colour) in
            [(theme::icon(&node.icon), 14.0, strong), (&*node.title, 13.0, strong), (&*node.detail, 12.0, detail)]
        {
            if !text.is_empty() {
                at.x = ink::line(painter, at, Align2::LEFT_CENTER, text, size, right - at.x, colour).right() + 6.0;
            }
        }
        if let Some(arrow) = placed.arrow() {
            let icon = theme::icon(if node.marks.expanded == Some(true) { "minus-circle" } else { "plus-circle" });
            let colour = if self.spot == Spot::Arrow(placed.id) { theme::accent() } else { strong };
            ink::line(painter, arrow.center(), Align2::CENTER_CENTER, icon, 16.0, arrow.width(), colour);
        }
        if node.marks.breakpoint {
            painter.circle(placed.rect.min + Vec2::splat(1.0), 6.5, theme::error(), (1.5, ink::ground()));
        }
        if !node.note.is_empty() {
            let (colour, width) = (ink::trouble(node.marks).unwrap_or(theme::weak()), placed.rect.width().max(220.0));
            let galley = painter.layout(node.note.to_string(), egui::FontId::proportional(12.0), colour, width);
            painter.galley(placed.rect.left_bottom() + vec2(2.0, 5.0), galley, colour);
        }
    }
}

/// A wire's label.
fn tag(painter: &Painter, centre: Pos2, text: &str, colour: Color32) {
    let backing = painter.add(Shape::Noop);
    let rect =
        ink::line(painter, centre, Align2::CENTER_CENTER, text, 11.0, 140.0, theme::text()).expand2(vec2(5.0, 1.5));
    painter.set(backing, egui::epaint::RectShape::new(rect, 8, ink::ground(), (1.0, colour), StrokeKind::Inside));
}
