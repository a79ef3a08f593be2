//! The nodes that are near enough to read, which `egui-snarl` frames, lays out and stacks.
//!
//! It has no culling, and keeps its selection and its half-drawn wire to itself. So it is given only the nodes in view,
//! and the pointer and the wires are ours.

use std::collections::BTreeSet;

use egui::emath::TSTransform;
use egui::{
    Align2, Color32, CornerRadius, Frame, Margin, Painter, Pos2, Rect, Stroke, StrokeKind, Style, Ui, UiBuilder, Vec2,
    vec2,
};
use egui_snarl::ui::{
    BackgroundPattern, PinPlacement, PinWireInfo, SelectionStyle, SnarlPin, SnarlStyle, SnarlViewer, SnarlWidget,
    WireStyle,
};
use egui_snarl::{InPin, NodeId, OutPin, Snarl};
use maquette_abi::{MQ_RESPONSE_CHANGED, MQ_RESPONSE_HELD};
use maquette_model::graph::{End, Event, MARGIN, Pin, ROW, Shape};
use maquette_model::{Id, Value};

use super::board::{Placed, Side, Spot};
use super::camera::{GREATEST_ZOOM, LEAST_ZOOM};
use super::canvas::{Canvas, Edit};
use super::hand::Grasp;
use super::ink::{self, CORNER, Socket};
use super::wiring::Landing;
use crate::theme;

struct Cards<'a, 'e> {
    canvas: &'a Canvas,
    id: egui::Id,
    edit: Edit<'e>,
    /// The graph's own layer, from when its background is drawn.
    painter: Painter,
    stack: Vec<Id>,
    edited: Option<(End, Value)>,
    /// Whether an editor is still being slid or typed in.
    held: bool,
}

impl Canvas {
    /// Says whether the draft is still being edited.
    pub fn draw(&mut self, ui: &mut Ui, id: egui::Id, edit: Edit<'_>) -> bool {
        let mut snarl = std::mem::take(&mut self.snarl);
        self.cull(&mut snarl);
        let mut cards = Cards {
            canvas: self,
            id,
            edit,
            painter: ui.painter().clone(),
            stack: Vec::new(),
            edited: None,
            held: false,
        };
        let unseen = SelectionStyle { fill: Color32::TRANSPARENT, stroke: Stroke::NONE, ..Default::default() };
        let style = SnarlStyle {
            bg_frame: Some(Frame::NONE.fill(ink::ground())),
            collapsible: Some(false),
            centering: Some(false),
            header_drag_space: Some(Vec2::ZERO),
            pin_placement: Some(PinPlacement::Outside { margin: 0.0 }),
            min_scale: Some(LEAST_ZOOM),
            max_scale: Some(GREATEST_ZOOM),
            select_fill: Some(unseen.fill),
            select_stoke: Some(unseen.stroke),
            select_style: Some(unseen),
            ..SnarlStyle::new()
        };
        let mut area = ui.new_child(UiBuilder::new().max_rect(self.camera.window));
        area.spacing_mut().item_spacing = Vec2::ZERO;
        SnarlWidget::new().id(id).style(style).show(&mut snarl, &mut cards, &mut area);
        self.paint_over(&cards.painter);
        let Cards { stack, edited, held, .. } = cards;
        (self.snarl, self.board.stack) = (snarl, stack);
        if let Some((end, value)) = edited {
            let other = self.draft.replace((end.clone(), value)).filter(|(other, _)| *other != end);
            self.events.extend(other.map(|(end, value)| Event::Edited(end, value)));
        }
        held
    }

    fn cull(&self, snarl: &mut Snarl<Id>) {
        // A node joins a little out of view, since it takes a frame to settle.
        let (view, near) = (self.camera.view().expand(64.0), self.camera.is_near());
        let readable = self.board.all().filter(|one| near && !one.is_frame() && view.intersects(one.rect));
        let mut wanted: BTreeSet<Id> = readable.map(|one| one.id).collect();
        let gone: Vec<NodeId> = snarl.node_ids().filter(|(_, id)| !wanted.remove(id)).map(|(node, _)| node).collect();
        gone.into_iter().for_each(|node| _ = snarl.remove_node(node));
        wanted.into_iter().for_each(|id| _ = snarl.insert_node(Pos2::ZERO, id));
        for node in snarl.nodes_info_mut() {
            node.pos = self.board.get(node.value).map_or(node.pos, |placed| placed.rect.min);
        }
    }

    pub fn outline(&self, placed: Placed<'_>) -> (Color32, u8) {
        ink::outline(placed.node, self.board.selection.contains(&placed.id), self.spot.owner() == Some(placed.id))
    }

    fn socket(&self, placed: Placed<'_>, side: Side, row: usize) -> Option<Socket> {
        let pin = side.pins(placed.node).get(row)?;
        let loose = side.loose(placed.id, pin);
        let (hovered, dimmed) = match &self.grasp {
            Grasp::Wiring(wiring) => {
                (matches!(&wiring.landing, Landing::On(on) if *on == loose), wiring.refuses(&loose))
            }
            _ => (matches!(&self.spot, Spot::Pin(on) if *on == loose), false),
        };
        Socket::new(pin, placed.socket(side, Some(row)), self.board.is_wired(&loose), hovered, dimmed)
    }
}

impl<'a> Cards<'a, '_> {
    fn placed(&self, node: NodeId, snarl: &Snarl<Id>) -> Option<Placed<'a>> {
        self.canvas.board.get(*snarl.get_node(node)?)
    }

    fn rows(&self, id: Id, side: Side) -> usize {
        let card = self.canvas.board.get(id).filter(|placed| placed.node.shape == Shape::Card);
        card.map_or(0, |placed| side.pins(placed.node).len())
    }

    fn row(&mut self, ui: &mut Ui, placed: Option<Placed<'_>>, side: Side, row: usize) -> Drawn {
        ui.allocate_space(vec2(0.0, ROW as f32));
        let Some((placed, pin)) = placed.and_then(|one| Some((one, side.pins(one.node).get(row)?))) else {
            return Drawn(None);
        };
        let (inwards, align) =
            if side == Side::Input { (1.0, Align2::LEFT_CENTER) } else { (-1.0, Align2::RIGHT_CENTER) };
        let at = placed.socket(side, Some(row)) + vec2(inwards * MARGIN as f32, 0.0);
        let colour = if pin.fixed { theme::weak() } else { theme::text() };
        ink::line(&self.painter, at, align, &pin.label, 13.0, placed.rect.width() - 2.0 * MARGIN as f32, colour);
        if side == Side::Input && !self.canvas.board.is_wired(&side.loose(placed.id, pin)) {
            placed.editor(row).inspect(|rect| self.editor(ui, *rect, placed.id, pin));
        }
        Drawn(self.canvas.socket(placed, side, row))
    }

    fn editor(&mut self, ui: &mut Ui, rect: Rect, node: Id, pin: &Pin) {
        let (Some((property, value)), end) = (&pin.editor, End::new(node, &pin.name)) else { return };
        let draft = self.canvas.draft.as_ref().filter(|(drafted, _)| *drafted == end);
        let mut value = draft.map_or(value, |(_, value)| value).clone();
        let builder = UiBuilder::new().id(self.id.with(&end)).max_rect(rect).layout(egui::Layout::default());
        let mut ui = ui.new_child(if self.canvas.editable { builder } else { builder.disabled() });
        ui.set_clip_rect(self.painter.clip_rect().intersect(rect.expand(1.0)));
        ui.spacing_mut().item_spacing = Vec2::splat(2.0);
        let response = (self.edit)(&mut ui, property, &mut value);
        let changed = response & MQ_RESPONSE_CHANGED != 0;
        self.held |= (changed || draft.is_some()) && response & MQ_RESPONSE_HELD != 0;
        if changed {
            self.edited = Some((end, value));
        }
    }
}

impl SnarlViewer<Id> for Cards<'_, '_> {
    fn title(&mut self, id: &Id) -> String {
        self.canvas.board.get(*id).map(|placed| placed.node.title.to_string()).unwrap_or_default()
    }

    fn current_transform(&mut self, screen_from_graph: &mut TSTransform, _: &mut Snarl<Id>) {
        *screen_from_graph = self.canvas.camera.screen_from_graph();
    }

    fn draw_background(
        &mut self,
        _: Option<&BackgroundPattern>,
        _: &Rect,
        _: &SnarlStyle,
        _: &Style,
        painter: &Painter,
        _: &Snarl<Id>,
    ) {
        self.painter = painter.clone();
        self.stack = self.canvas.paint_under(painter);
    }

    fn node_frame(&mut self, _: Frame, node: NodeId, _: &[InPin], _: &[OutPin], snarl: &Snarl<Id>) -> Frame {
        let Some(placed) = self.placed(node, snarl).filter(|one| one.node.shape != Shape::Bead) else {
            return Frame::NONE;
        };
        // A frame's own stroke would take room, and move the rows.
        let (colour, width) = self.canvas.outline(placed);
        let edge = Stroke::new(f32::from(width) / self.canvas.camera.zoom.min(1.0), colour);
        self.painter.rect(placed.rect, CORNER, ink::card(), edge, StrokeKind::Outside);
        Frame::NONE.fill(ink::card()).corner_radius(CORNER)
    }

    fn header_frame(&mut self, _: Frame, node: NodeId, _: &[InPin], _: &[OutPin], snarl: &Snarl<Id>) -> Frame {
        let Some(placed) = self.placed(node, snarl) else { return Frame::NONE };
        let frame = Frame::NONE.fill(ink::heading(placed.node));
        match placed.node.shape {
            Shape::Card => (frame.corner_radius(CornerRadius { sw: 0, se: 0, ..CornerRadius::same(CORNER) }))
                .outer_margin(Margin { bottom: 2, ..Margin::ZERO }),
            Shape::Chip => frame.corner_radius(CORNER),
            Shape::Bead | Shape::Frame(_) => Frame::NONE,
        }
    }

    fn show_header(&mut self, node: NodeId, _: &[InPin], _: &[OutPin], ui: &mut Ui, snarl: &mut Snarl<Id>) {
        if let Some(placed) = self.placed(node, snarl) {
            ui.allocate_space(placed.heading().size());
            self.canvas.paint_heading(&self.painter, placed);
        }
    }

    fn inputs(&mut self, id: &Id) -> usize {
        self.rows(*id, Side::Input)
    }

    fn outputs(&mut self, id: &Id) -> usize {
        self.rows(*id, Side::Output)
    }

    fn show_input(&mut self, pin: &InPin, ui: &mut Ui, snarl: &mut Snarl<Id>) -> impl SnarlPin + 'static {
        self.row(ui, self.placed(pin.id.node, snarl), Side::Input, pin.id.input)
    }

    fn show_output(&mut self, pin: &OutPin, ui: &mut Ui, snarl: &mut Snarl<Id>) -> impl SnarlPin + 'static {
        self.row(ui, self.placed(pin.id.node, snarl), Side::Output, pin.id.output)
    }

    fn final_node_rect(&mut self, node: NodeId, _: Rect, _: &mut Ui, snarl: &mut Snarl<Id>) {
        let Some(placed) = self.placed(node, snarl) else { return };
        self.stack.push(placed.id);
        if placed.node.shape != Shape::Card && self.canvas.editable {
            Side::BOTH
                .into_iter()
                .filter_map(|side| self.canvas.socket(placed, side, 0))
                .for_each(|one| one.paint(&self.painter));
        }
    }
}

/// A pin that `egui-snarl` draws but cannot take hold of.
struct Drawn(Option<Socket>);

impl SnarlPin for Drawn {
    fn pin_rect(&self, _: f32, _: f32, _: f32, _: f32) -> Rect {
        Rect::from_pos(Pos2::new(-1e8, -1e8))
    }

    fn draw(self, _: &SnarlStyle, _: &Style, _: Rect, painter: &Painter) -> PinWireInfo {
        self.0.inspect(|socket| socket.paint(painter));
        PinWireInfo { color: Color32::TRANSPARENT, style: WireStyle::Line }
    }
}
