//! The colours and small shapes of a graph, in either theme.

use egui::emath::TSTransform;
use egui::epaint::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, vec2};
use maquette_model::Colour;
use maquette_model::graph::{Marks, Node, Pin};

use crate::theme;

pub const CORNER: u8 = 6;

fn is_light() -> bool {
    theme::panel().intensity() > 0.5
}

pub fn ground() -> Color32 {
    if is_light() { theme::panel().lerp_to_gamma(theme::weak(), 0.08) } else { theme::frame() }
}

pub fn card() -> Color32 {
    if is_light() {
        theme::panel().lerp_to_gamma(Color32::WHITE, 0.5)
    } else {
        theme::panel().lerp_to_gamma(theme::weak(), 0.06)
    }
}

/// A plugin's colour, darkened on a light ground so that a thin line of it still shows.
pub fn tone(colour: Option<Colour>) -> Color32 {
    let darken = if is_light() { 0.25 } else { 0.0 };
    let plain = theme::text().lerp_to_gamma(theme::weak(), 0.4);
    colour.map_or(plain, |colour| theme::colour(colour).lerp_to_gamma(Color32::BLACK, darken))
}

pub fn heading(node: &Node) -> Color32 {
    let strength = if node.marks.dim { 0.1 } else { 0.36 };
    card().lerp_to_gamma(node.colour.map_or(theme::weak(), theme::colour), strength)
}

pub fn trouble(marks: Marks) -> Option<Color32> {
    marks.error.then(theme::error).or(marks.warning.then(theme::warning))
}

/// The colour round a node, and its width.
pub fn outline(node: &Node, selected: bool, hovered: bool) -> (Color32, u8) {
    match (trouble(node.marks), hovered) {
        _ if node.marks.stopped => (theme::error(), 4),
        _ if selected => (theme::accent(), 2),
        (Some(colour), _) => (colour, 1),
        (None, true) => (theme::weak(), 1),
        (None, false) => (ground().lerp_to_gamma(theme::weak(), 0.35), 1),
    }
}

/// One line, cut short to fit. Gives the room that it took.
pub fn line(painter: &Painter, at: Pos2, align: Align2, text: &str, size: f32, width: f32, colour: Color32) -> Rect {
    // It is set at the size that it has on the screen, since a zoomed glyph is ragged.
    let zoom = painter.ctx().layer_transform_to_global(painter.layer_id()).map_or(1.0, |layer| layer.scaling);
    let font = FontId::proportional(((size * zoom * 2.0).floor() / 2.0).max(1.0));
    let mut job = LayoutJob::simple_singleline(text.into(), font, colour);
    job.wrap = TextWrapping::truncate_at_width((width * zoom).ceil().max(1.0));
    let galley = painter.layout_job(job);
    let rect = align.anchor_size(at, galley.size() / zoom);
    let mut shape = Shape::galley(Pos2::ZERO, galley, colour);
    shape.transform(TSTransform::new(rect.min.to_vec2(), 1.0 / zoom));
    painter.add(shape);
    rect
}

/// A pin as it is on this frame.
#[derive(Clone, Copy)]
pub struct Socket {
    centre: Pos2,
    colour: Color32,
    flow: bool,
    filled: bool,
    radius: f32,
}

impl Socket {
    /// `None` for a pin that takes no wire.
    pub fn new(pin: &Pin, centre: Pos2, filled: bool, hovered: bool, dimmed: bool) -> Option<Self> {
        let colour = tone(pin.colour).lerp_to_gamma(card(), if dimmed { 0.75 } else { 0.0 });
        let radius = if hovered { 6.0 } else { 4.5 };
        (!pin.fixed).then_some(Self { centre, colour, flow: pin.flow, filled: filled || hovered, radius })
    }

    pub fn paint(self, painter: &Painter) {
        let (fill, stroke) = (if self.filled { self.colour } else { ground() }, Stroke::new(1.6, self.colour));
        let arrow = [(-0.9, -1.1), (0.1, -1.1), (1.2, 0.0), (0.1, 1.1), (-0.9, 1.1)];
        painter.add(match self.flow {
            true => {
                Shape::convex_polygon(arrow.map(|(x, y)| self.centre + vec2(x, y) * self.radius).into(), fill, stroke)
            }
            false => egui::epaint::CircleShape { center: self.centre, radius: self.radius - 0.5, fill, stroke }.into(),
        });
    }
}
