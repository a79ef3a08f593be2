//! A flat canvas in a tool window: what it shows, how it is moved, and what it is told of the pointer.

use egui::{DragAndDrop, PointerButton, Pos2, Rect, Response, Sense, Ui, WidgetType, pos2, vec2};
use maquette_abi::*;
use maquette_host::marks::Mark;
use maquette_host::{Host, Result};
use maquette_model::glam::DVec2;

use super::look::{Look, bit};
use super::marks;
use crate::points::vector;
use crate::theme;
use crate::viewport::Presses;

/// Points left round the bounds.
const MARGIN: f64 = 4.0;
const LEAST_HEIGHT: f32 = 24.0;
/// How far the designer may zoom in and out from the framing.
const ZOOMS: (f64, f64) = (1.0 / 16.0, 64.0);

#[derive(Clone, Default)]
struct Kept {
    /// How the designer has moved it: the zoom as a factor of the framing's, and the place at its top left corner.
    moved: Option<(f64, DVec2)>,
    presses: Presses,
    captured: bool,
}

/// `body` is told the view, and gives what to draw.
pub fn show(
    ui: &mut Ui,
    host: &Host,
    look: &Look<'_>,
    framing: &MqFraming,
    body: impl FnOnce(MqCanvasView) -> Result<Vec<Mark>>,
) -> Result<Response> {
    let id = ui.id().with(("canvas", look.salt()));
    let height = if framing.height > 0.0 { framing.height.min(1e5) as f32 } else { ui.available_height() };
    let size = vec2(look.width.unwrap_or(ui.available_width()), height).max(egui::Vec2::splat(LEAST_HEIGHT));
    let rect = ui.allocate_space(size).1;
    let response = ui.interact(rect, id, Sense::CLICK | Sense::DRAG);
    let mut kept: Kept = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let lens = Lens::new(framing, vector(size));
    if framing.flags & MQ_FRAMING_MOVABLE != 0 {
        kept.moved = steer(ui, &response, &lens, kept.moved);
    }
    let (zoom, corner) = lens.view(kept.moved);
    let (flags, pointer) = kept.pointer(&response).unwrap_or((0, rect.min));
    ui.data_mut(|data| data.insert_temp(id, kept));

    let drawn = body(MqCanvasView {
        size: size_of::<MqCanvasView>() as u32,
        pointer_flags: flags,
        extent: vector(size).into(),
        corner: corner.into(),
        zoom: zoom.into(),
        pointer: (corner + vector(pointer - rect.min) / zoom).into(),
    })?;
    let place = |at: DVec2| rect.min + <[f32; 2]>::from(((at - corner) * zoom).as_vec2()).into();
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, theme::RADIUS, theme::well());
    drawn.into_iter().for_each(|mark| marks::paint(&painter, host, mark, place));
    show_overflow(&painter, rect, Rect::from_min_max(place(lens.min), place(lens.max)));
    Ok(look.finish(response, WidgetType::Other))
}

impl Kept {
    fn pointer(&mut self, response: &Response) -> Option<(u32, Pos2)> {
        self.presses.follow(&response.ctx, true);
        let (button, free) =
            (self.presses.button(), response.hovered() && !DragAndDrop::has_any_payload(&response.ctx));
        response.ctx.input(|input| {
            let (pointer, modifiers) = (&input.pointer, input.modifiers);
            let (pressed, down) = (free && pointer.button_pressed(button), pointer.button_down(button));
            let held = self.captured || pressed;
            self.captured = held && down;
            let flags = MQ_POINTER_HERE
                | bit(down, MQ_POINTER_DOWN)
                | bit(pressed, MQ_POINTER_PRESSED)
                | bit(pressed && self.presses.double, MQ_POINTER_DOUBLE)
                | bit(held && button == PointerButton::Secondary, MQ_POINTER_RIGHT)
                | bit(modifiers.command, MQ_POINTER_CTRL)
                | bit(modifiers.shift, MQ_POINTER_SHIFT)
                | bit(modifiers.alt, MQ_POINTER_ALT);
            let position = pointer.press_origin().filter(|_| pressed).or(pointer.latest_pos())?;
            (held || (free && !pointer.any_down())).then_some((flags, position))
        })
    }
}

/// A framing, fitted to the room that there is.
struct Lens {
    min: DVec2,
    max: DVec2,
    size: DVec2,
    fitted: DVec2,
    flags: u32,
    margin: f64,
}

impl Lens {
    fn new(framing: &MqFraming, size: DVec2) -> Self {
        let ([left, top, right, bottom], flags) = (framing.bounds, framing.flags);
        let (min, max) = (DVec2::new(left, top), DVec2::new(right, bottom));
        let both = (size - 2.0 * MARGIN) / (max - min);
        if !both.is_finite() || both.min_element() <= 0.0 {
            return Self { min: DVec2::ZERO, max: size, size, fitted: DVec2::ONE, flags, margin: 0.0 };
        }
        let fitted = match flags {
            _ if flags & MQ_FRAMING_STRETCHED != 0 => both,
            _ if flags & MQ_FRAMING_FIT_WIDTH != 0 => DVec2::splat(both.x),
            _ => DVec2::splat(both.min_element()),
        };
        Self { min, max, size, fitted, flags, margin: MARGIN }
    }

    /// The zoom, and the place at the top left corner. The bounds never leave the view.
    fn view(&self, moved: Option<(f64, DVec2)>) -> (DVec2, DVec2) {
        let (factor, wanted) = moved.unwrap_or((1.0, DVec2::MIN));
        let zoom = self.fitted * DVec2::new(factor, if self.flags & MQ_FRAMING_STRETCHED != 0 { 1.0 } else { factor });
        let (first, last) = (self.min - self.margin / zoom, self.max + (self.margin - self.size) / zoom);
        let resting = if self.flags & MQ_FRAMING_FIT_WIDTH != 0 { first } else { first.midpoint(last) };
        (zoom, DVec2::select(first.cmplt(last), wanted.max(first).min(last), resting))
    }
}

fn steer(ui: &Ui, response: &Response, lens: &Lens, moved: Option<(f64, DVec2)>) -> Option<(f64, DVec2)> {
    let (zoom, corner) = lens.view(moved);
    let mut slide = if response.dragged_by(PointerButton::Middle) { response.drag_delta() } else { egui::Vec2::ZERO };
    let (mut factor, mut pivot) = (moved.map_or(1.0, |(factor, _)| factor), DVec2::ZERO);
    if let Some(pointer) = response.hover_pos() {
        slide += ui.input(|input| input.smooth_scroll_delta);
        factor = (factor * f64::from(ui.input(|input| input.zoom_delta()))).clamp(ZOOMS.0, ZOOMS.1);
        pivot = vector(pointer - response.rect.min);
    }
    let new_zoom = lens.view(Some((factor, corner))).0;
    let wanted = corner + pivot / zoom - (pivot + vector(slide)) / new_zoom;
    let (_, new_corner) = lens.view(Some((factor, wanted)));
    if new_zoom == zoom && new_corner == corner {
        return moved;
    }
    // What it has no use for scrolls the panel round it.
    ui.input_mut(|input| input.smooth_scroll_delta = egui::Vec2::ZERO);
    Some((factor, new_corner))
}

/// Slim bars that say how much of the bounds is out of sight.
fn show_overflow(painter: &egui::Painter, rect: Rect, whole: Rect) {
    let along = |at: Pos2| rect.lerp_inside((at - whole.min) / whole.size());
    let (from, to, ink) = (along(rect.min), along(rect.max), (3.0, theme::weak().gamma_multiply(0.7)));
    if whole.height() > rect.height() + 1.0 {
        painter.line_segment([pos2(rect.right() - 1.5, from.y), pos2(rect.right() - 1.5, to.y)], ink);
    }
    if whole.width() > rect.width() + 1.0 {
        painter.line_segment([pos2(from.x, rect.bottom() - 1.5), pos2(to.x, rect.bottom() - 1.5)], ink);
    }
}
