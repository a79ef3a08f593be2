//! The widgets that plugins draw their windows with.

mod asset_field;
mod canvas;
mod chooser;
mod dragging;
mod editing;
mod formula;
mod look;
pub mod marks;
mod number;
pub mod overflow;
mod parts;
mod pictures;
mod preview;
mod reference;
mod region;
mod rows;
mod table;
mod text;
mod value;

use egui::{FontId, Painter, Pos2, vec2};

use crate::theme;
pub use dragging::show_payload;
pub use reference::end_abandoned_pick;
pub use region::{draw_window, edit_value, with};
pub use table::TABLE;
pub use text::select_all;

/// A small label on a dark ground, legible over anything.
pub fn paint_tag(painter: &Painter, corner: Pos2, text: &str) {
    let galley = painter.layout_no_wrap(text.into(), FontId::proportional(13.0), theme::strong());
    let size = galley.size() + vec2(12.0, 6.0);
    let corner = corner.min(painter.ctx().content_rect().max - size);
    let rect = egui::Rect::from_min_size(corner, size);
    painter.rect_filled(rect, theme::RADIUS, theme::frame().gamma_multiply(0.9));
    painter.galley(corner + vec2(6.0, 3.0), galley, theme::strong());
}
