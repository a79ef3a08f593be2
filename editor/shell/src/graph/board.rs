//! A graph's nodes, wires and selection, and where each of them is.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use maquette_model::Id;
use maquette_model::glam::DVec2;
use maquette_model::graph::{End, HEADING, Loose, MARGIN, Node, Pin, Shape, Wire};

use super::curve::Curve;
use crate::theme;

/// How far from its middle a pin can be taken hold of.
const PIN_REACH: f32 = 11.0;
/// The side of the corner that resizes a frame.
pub const GRIP: f32 = 18.0;

pub fn on_screen(point: DVec2) -> Pos2 {
    pos2(point.x as f32, point.y as f32)
}

pub fn in_model(point: Vec2) -> DVec2 {
    DVec2::new(point.x.into(), point.y.into())
}

/// Which side of a node a pin is on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    Input,
    Output,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Input, Self::Output];

    pub fn pins(self, node: &Node) -> &[Pin] {
        if self == Self::Input { &node.inputs } else { &node.outputs }
    }

    pub fn loose(self, node: Id, pin: &Pin) -> Loose {
        (if self == Self::Input { Loose::To } else { Loose::From })(End { node, pin: pin.name.clone() })
    }

    pub fn of(pin: &Loose) -> (Self, &End) {
        match pin {
            Loose::To(end) => (Self::Input, end),
            Loose::From(end) => (Self::Output, end),
        }
    }
}

/// A node, where it is shown on this frame.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub id: Id,
    pub node: &'a Node,
    pub rect: Rect,
}

impl<'a> Placed<'a> {
    fn end(&self, side: Side, end: &End) -> (Pos2, Option<&'a Pin>) {
        let row = side.pins(self.node).iter().position(|pin| pin.name == end.pin);
        (self.socket(side, row), row.map(|row| &side.pins(self.node)[row]))
    }

    pub fn is_frame(&self) -> bool {
        matches!(self.node.shape, Shape::Frame(_))
    }

    pub fn heading(&self) -> Rect {
        self.rect.with_max_y(self.rect.top() + HEADING as f32)
    }

    pub fn arrow(&self) -> Option<Rect> {
        self.node.marks.expanded.map(|_| self.heading().with_min_x(self.rect.right() - 26.0))
    }

    pub fn socket(&self, side: Side, row: Option<usize>) -> Pos2 {
        let x = if side == Side::Input { self.rect.left() } else { self.rect.right() };
        pos2(x, self.rect.top() + self.node.pin_drop(row) as f32)
    }

    /// Where the editor of an input goes, if it has one.
    pub fn editor(&self, row: usize) -> Option<Rect> {
        let width = self.node.inputs.get(row)?.editor_width() as f32;
        (width > 0.0 && self.node.shape == Shape::Card).then(|| {
            let indent = vec2(self.node.editor_indent().max(MARGIN) as f32, -theme::ROW / 2.0);
            Rect::from_min_size(self.socket(Side::Input, Some(row)) + indent, vec2(width, theme::ROW))
        })
    }
}

/// What is under the pointer.
#[derive(Clone, PartialEq, Default)]
pub enum Spot {
    #[default]
    Nothing,
    Node(Id),
    Arrow(Id),
    Grip(Id),
    Pin(Loose),
    Editor(End),
    Wire(Id),
}

impl Spot {
    /// The node or wire that it belongs to.
    pub fn owner(&self) -> Option<Id> {
        match self {
            Self::Nothing => None,
            Self::Node(id) | Self::Arrow(id) | Self::Grip(id) | Self::Wire(id) => Some(*id),
            Self::Pin(Loose::From(end) | Loose::To(end)) | Self::Editor(end) => Some(end.node),
        }
    }
}

#[derive(Default)]
pub struct Board {
    nodes: BTreeMap<Id, (Node, Rect)>,
    pub wires: BTreeMap<Id, Wire>,
    pub selection: BTreeSet<Id>,
    wired: HashSet<Loose>,
    /// The nodes that are being dragged, and how far they have come.
    pub carried: (BTreeSet<Id>, Vec2),
    /// The frame that is being resized, and its size so far.
    pub stretched: Option<(Id, Vec2)>,
    /// The nodes that were drawn on the last frame, from the back.
    pub stack: Vec<Id>,
}

impl Board {
    pub fn change(&mut self, nodes: Vec<(Id, Node)>, wires: Vec<(Id, Wire)>, removed: &[Id]) {
        let mut rewired = false;
        for id in removed {
            self.nodes.remove(id);
            self.selection.remove(id);
            rewired |= self.wires.remove(id).is_some();
        }
        for (id, node) in nodes {
            let rect = Rect::from_min_size(on_screen(node.position), on_screen(node.size()).to_vec2());
            self.nodes.insert(id, (node, rect));
        }
        for (id, wire) in wires {
            rewired |= self.wires.get(&id).is_none_or(|old| (&old.from, &old.to) != (&wire.from, &wire.to));
            self.wires.insert(id, wire);
        }
        if rewired {
            let ends = |wire: &Wire| [Loose::From(wire.from.clone()), Loose::To(wire.to.clone())];
            self.wired = self.wires.values().flat_map(ends).collect();
        }
    }

    pub fn select(&mut self, ids: &[Id]) {
        let known = |id: &&Id| self.nodes.contains_key(id) || self.wires.contains_key(id);
        self.selection = ids.iter().filter(known).copied().collect();
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    fn place<'a>(&self, id: Id, (node, rect): &'a (Node, Rect)) -> Placed<'a> {
        let rect = match self.stretched {
            Some((stretched, size)) if stretched == id => Rect::from_min_size(rect.min, size),
            _ if self.carried.0.contains(&id) => rect.translate(self.carried.1),
            _ => *rect,
        };
        Placed { id, node, rect }
    }

    pub fn get(&self, id: Id) -> Option<Placed<'_>> {
        self.nodes.get(&id).map(|entry| self.place(id, entry))
    }

    pub fn all(&self) -> impl Iterator<Item = Placed<'_>> {
        self.nodes.iter().map(|(id, entry)| self.place(*id, entry))
    }

    /// The box round these nodes, or round all for none.
    pub fn bounds(&self, ids: &[Id]) -> Option<Rect> {
        let named = ids.iter().filter_map(|id| self.get(*id)).map(|placed| placed.rect).reduce(Rect::union);
        named.or_else(|| self.all().filter(|_| ids.is_empty()).map(|placed| placed.rect).reduce(Rect::union))
    }

    pub fn is_wired(&self, pin: &Loose) -> bool {
        self.wired.contains(pin)
    }

    pub fn wires_at(&self, pin: &Loose) -> Vec<Id> {
        let (side, end) = Side::of(pin);
        let meets = |wire: &Wire| end == if side == Side::Input { &wire.to } else { &wire.from };
        self.wires.iter().filter(|(_, wire)| meets(wire)).map(|(id, _)| *id).collect()
    }

    /// Where a wire meets a node, and the pin unless it is missing.
    pub fn socket(&self, side: Side, end: &End) -> Option<(Pos2, Option<&Pin>)> {
        Some(self.get(end.node)?.end(side, end))
    }

    pub fn curve(&self, wire: &Wire) -> Option<Curve> {
        let (from, to) = (self.get(wire.from.node)?, self.get(wire.to.node)?);
        let is_bare = |placed: Placed<'_>| placed.node.inputs.is_empty() && placed.node.outputs.is_empty();
        Some(match is_bare(from) && is_bare(to) {
            true => Curve::between(from.heading(), to.heading()),
            false => Curve::new(from.end(Side::Output, &wire.from).0, to.end(Side::Input, &wire.to).0),
        })
    }

    /// Pins and editors count only if they are `live`. A wire counts within `slack`.
    pub fn spot(&self, point: Pos2, live: bool, slack: f32) -> Spot {
        let stacked = || self.stack.iter().rev().filter_map(|id| self.get(*id));
        let on_wire = || {
            let near = |wire: &Wire| self.curve(wire).is_some_and(|curve| curve.passes(point, slack));
            self.wires.iter().find(|(_, wire)| near(wire)).map(|(id, _)| Spot::Wire(*id))
        };
        let on_frame =
            |placed: Placed<'_>| match Rect::from_min_max(placed.rect.max - Vec2::splat(GRIP), placed.rect.max) {
                grip if grip.contains(point) => Some(Spot::Grip(placed.id)),
                _ => placed.heading().contains(point).then_some(Spot::Node(placed.id)),
            };
        (stacked().filter(|placed| !placed.is_frame()).find_map(|placed| self.spot_on(placed, point, live)))
            .or_else(on_wire)
            .or_else(|| stacked().filter(Placed::is_frame).find_map(on_frame))
            .unwrap_or(Spot::Nothing)
    }

    fn spot_on(&self, placed: Placed<'_>, point: Pos2, live: bool) -> Option<Spot> {
        if !placed.rect.expand(PIN_REACH).contains(point) {
            return None;
        }
        for side in Side::BOTH.into_iter().filter(|_| live) {
            for (row, pin) in side.pins(placed.node).iter().enumerate() {
                let (loose, offset) = (side.loose(placed.id, pin), point - placed.socket(side, Some(row)));
                if !pin.fixed && offset.abs().max_elem() <= PIN_REACH {
                    return Some(Spot::Pin(loose));
                }
                let in_editor = side == Side::Input && placed.editor(row).is_some_and(|rect| rect.contains(point));
                if in_editor && !self.is_wired(&loose) {
                    return Some(Spot::Editor(Side::of(&loose).1.clone()));
                }
            }
        }
        match placed.arrow() {
            Some(arrow) if arrow.contains(point) => Some(Spot::Arrow(placed.id)),
            _ => placed.rect.contains(point).then_some(Spot::Node(placed.id)),
        }
    }
}
