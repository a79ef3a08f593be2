//! Reaching the rest of a bar that is longer than its room.

use egui::scroll_area::{ScrollAreaOutput, ScrollBarVisibility};
use egui::{Button, ScrollArea, Ui, UiBuilder};

use crate::{captions, theme};

const ARROW: f32 = 16.0;
/// A bar ends in a separator or a margin of about this size, which nobody needs to scroll to.
const SLACK: f32 = 10.0;

/// Keeps `body` within the width that is left, and scrolls what does not fit.
pub fn sideways<T>(ui: &mut Ui, body: impl FnOnce(&mut Ui) -> T) -> T {
    let area = ScrollArea::horizontal().min_scrolled_width(0.0);
    let shown = area.scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden).show(ui, body);
    arrows(ui, &shown, 0);
    shown.inner
}

/// Puts an arrow over each end of a bar that has more beyond it. `axis` is 0 along the top and 1 down the side.
pub fn arrows<T>(ui: &mut Ui, bar: &ScrollAreaOutput<T>, axis: usize) {
    let (sight, offset) = (bar.inner_rect, bar.state.offset[axis]);
    let (page, travel) = (0.7 * sight.size()[axis], bar.content_size[axis] - sight.size()[axis]);
    let ends = [
        (offset > 1.0, sight.min[axis], ["caret-left", "caret-up"], "Scroll back", -page),
        (offset + SLACK < travel, sight.max[axis] - ARROW, ["caret-right", "caret-down"], "Show more", page),
    ];
    for (_, start, icons, name, step) in ends.into_iter().filter(|(has_more, ..)| *has_more) {
        let mut rect = sight;
        (rect.min[axis], rect.max[axis]) = (start, start + ARROW);
        let ui = &mut ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect));
        ui.spacing_mut().button_padding = egui::Vec2::ZERO;
        let button = Button::new(theme::icon(icons[axis])).fill(theme::frame()).small();
        if captions::named(ui.place(rect, button), name).clicked() {
            let mut state = bar.state;
            state.offset[axis] = (offset + step).clamp(0.0, travel.max(0.0));
            state.store(ui.ctx(), bar.id);
            ui.ctx().request_repaint();
        }
    }
}
