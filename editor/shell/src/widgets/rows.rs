//! Long lists and grids, of which only what is in sight is drawn.

use egui::text::TextWrapping;
use egui::{
    Align, Align2, Color32, FontId, Layout, Rect, Response, ScrollArea, Sense, Stroke, Ui, UiBuilder, Vec2, WidgetType,
    pos2, vec2,
};
use maquette_abi::*;
use maquette_host::Result;

use super::look::Look;
use crate::desk::Desk;
use crate::focus::{self, Kind};
use crate::theme::{self, ROW};

const TILE: Vec2 = vec2(88.0, 104.0);
/// For a list that is too low for about two rows of the usual ones.
const SMALL_TILE: Vec2 = vec2(84.0, 72.0);
const ARROW: f32 = 16.0;
/// The width of a button inside an item.
const BUTTON: f32 = 20.0;
/// Beyond this many points, an `f32` can no longer place a row to the pixel.
const TALLEST: f32 = 4e6;

/// Paints a look's icon and text on one line, and says whether it had to be cut short.
pub fn paint_line(ui: &Ui, rect: Rect, look: &Look<'_>, colour: Color32) -> bool {
    let mut job = look.job();
    job.wrap = TextWrapping::truncate_at_width(rect.width().max(1.0));
    let galley = ui.painter().layout_job(job);
    let cut = galley.elided;
    ui.painter().galley(rect.left_center() - vec2(0.0, galley.size().y / 2.0), galley, colour);
    cut
}

fn paint_ground(ui: &Ui, response: &Response, look: &Look<'_>) {
    if look.has(MQ_WIDGET_SELECTED) || response.contains_pointer() {
        let fill = if look.has(MQ_WIDGET_SELECTED) { theme::selected() } else { theme::hovered() };
        ui.painter().rect_filled(response.rect, theme::RADIUS, fill);
    }
}

/// Gives the row, and whether its arrow was clicked.
pub fn item(ui: &mut Ui, look: &Look<'_>) -> (Response, bool) {
    let indent = look.indent(ui);
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
    let response = ui.interact(rect, ui.id().with(look.salt()), Sense::click_and_drag());
    focus::mark(&response, Kind::Member { selected: look.has(MQ_WIDGET_SELECTED) });
    paint_ground(ui, &response, look);
    let arrow = Rect::from_min_size(rect.min + vec2(indent, 0.0), vec2(ARROW, ROW));
    let mut toggled = false;
    if look.has(MQ_WIDGET_EXPANDABLE) {
        let (icon, verb) =
            if look.has(MQ_WIDGET_EXPANDED) { ("caret-down", "Collapse") } else { ("caret-right", "Expand") };
        let button = ui.interact(arrow, response.id.with("arrow"), Sense::click());
        let button = crate::captions::named(button, &format!("{verb} {}", look.text));
        focus::mark(&button, Kind::Member { selected: false });
        let colour = if button.hovered() { theme::strong() } else { theme::weak() };
        ui.painter().text(arrow.center(), Align2::CENTER_CENTER, theme::icon(icon), FontId::proportional(12.0), colour);
        toggled = button.clicked();
    }
    let colour = if look.has(MQ_WIDGET_SELECTED) { theme::strong() } else { theme::text() };
    let buttons = if look.has(MQ_WIDGET_QUIET) && !response.contains_pointer() && !response.has_focus() {
        0
    } else {
        look.buttons
    };
    let line = rect.with_min_x(arrow.right() + 1.0).with_max_x(rect.right() - buttons as f32 * BUTTON);
    let cut = paint_line(ui, line, look, colour);
    let tooltip = if cut && look.tooltip.is_empty() { look.text } else { look.tooltip };
    (Look { tooltip, ..*look }.finish(response, WidgetType::SelectableLabel), toggled)
}

/// A button inside an item, with `place` others to its right.
pub fn item_button(ui: &Ui, item: &Response, place: usize, look: &Look<'_>) -> Response {
    let right = item.rect.right() - place as f32 * BUTTON;
    let rect = item.rect.with_min_x(right - BUTTON).with_max_x(right);
    // One that is disabled is only a mark, and leaves clicks to the item.
    let is_mark = look.has(MQ_WIDGET_DISABLED);
    let response =
        ui.interact(rect, item.id.with(("button", place)), if is_mark { Sense::hover() } else { Sense::click() });
    focus::mark(&response, Kind::Member { selected: false });
    if !look.has(MQ_WIDGET_QUIET) || item.contains_pointer() || item.has_focus() || response.has_focus() {
        let lit = (response.hovered() && !is_mark).then(theme::strong);
        let colour = lit.or(look.colour).or(look.text_colour()).unwrap_or(theme::text());
        let (face, size) = if look.icon.is_empty() { (look.text, 11.0) } else { (theme::icon(look.icon), 14.0) };
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, face, FontId::proportional(size), colour);
    }
    let tooltip = if look.tooltip.is_empty() { look.text } else { look.tooltip };
    Look { text: if look.icon.is_empty() { "" } else { look.text }, tooltip, ..*look }
        .finish(response, WidgetType::Button)
}

pub fn tile(ui: &mut Ui, desk: &Desk, look: &Look<'_>, asset: &str) -> Response {
    let is_small = ui.max_rect().height() < (SMALL_TILE.y + TILE.y) / 2.0;
    let (size, side, margin) = if is_small { (SMALL_TILE, 42.0, 2.0) } else { (TILE, 68.0, 5.0) };
    let (_, rect) = ui.allocate_space(vec2(ui.available_width().clamp(size.x, 2.0 * size.x), size.y));
    let response = ui.interact(rect.shrink(1.0), ui.id().with(look.salt()), Sense::click_and_drag());
    focus::mark(&response, Kind::Member { selected: look.has(MQ_WIDGET_SELECTED) });
    paint_ground(ui, &response, look);
    let picture = Rect::from_center_size(pos2(rect.center().x, rect.top() + margin + side / 2.0), Vec2::splat(side));
    let failure = crate::thumbnails::paint(ui, desk, picture, asset, look.icon, look.colour.unwrap_or(theme::weak()));
    let tooltip = failure.unwrap_or_else(|| look.tooltip.to_owned());
    let mut job =
        egui::text::LayoutJob::simple(look.text.into(), FontId::proportional(11.0), theme::text(), rect.width() - 6.0);
    (job.halign, job.wrap.max_rows) = (Align::Center, 2);
    // The end of a name is what tells a kit's pieces apart, so an ugly break is better than losing it.
    job.wrap.break_anywhere = ui.painter().layout_job(job.clone()).elided;
    ui.painter().galley(
        pos2(rect.center().x, picture.bottom() + margin * 0.4),
        ui.painter().layout_job(job),
        theme::text(),
    );
    Look { tooltip: &tooltip, ..*look }.finish(response, WidgetType::Button)
}

/// Gives the blank space under the rows.
pub fn rows(
    ui: &mut Ui,
    look: &Look<'_>,
    count: usize,
    reveal: usize,
    body: impl FnMut(&mut Ui, usize) -> Result,
) -> Result<Response> {
    let id = ui.id().with(("rows", look.salt()));
    let room = ui.available_rect_before_wrap();
    // One row more than there are, so that there is always blank space to click or drop on.
    let scroll = Scroll::new(count + 1, ROW, room.height());
    let mut area = ScrollArea::vertical().id_salt(id).auto_shrink(false);
    let mut top: f64 = ui.data(|data| data.get_temp(id)).unwrap_or(0.0);
    let before = top;
    if reveal < count {
        let row = reveal as f64 * f64::from(ROW);
        top = top.max(row + f64::from(2.0 * ROW - room.height())).min(row);
    }
    if let Some(pointer) =
        ui.ctx().pointer_latest_pos().filter(|&at| room.contains(at) && egui::DragAndDrop::has_any_payload(ui.ctx()))
    {
        let pull = (pointer.y - room.bottom() + ROW).max(0.0) - (room.top() + ROW - pointer.y).max(0.0);
        top = (top + f64::from(pull * ui.input(|input| input.stable_dt.min(0.1)) * 30.0)).clamp(0.0, scroll.travel);
    }
    if top != before {
        area = area.vertical_scroll_offset((top / scroll.stretch) as f32);
        ui.ctx().request_repaint();
    }
    let shown = area.show_viewport(ui, |ui, sight| {
        ui.set_height(scroll.height);
        let top = f64::from(sight.top()) * scroll.stretch;
        ui.data_mut(|data| data.insert_temp(id, top));
        let window = sight.translate(ui.max_rect().min.to_vec2()).with_max_x(ui.max_rect().right());
        let end = window.top() + (count as f64 * f64::from(ROW) - top).min(window.height().into()) as f32;
        let blank = ui.interact(window.with_min_y(end), id.with("blank"), Sense::CLICK);
        cells(ui, id, Grid { window, top, cell: vec2(window.width(), ROW), columns: 1, count }, body).map(|()| blank)
    });
    shown.inner
}

pub fn tiles(ui: &mut Ui, look: &Look<'_>, count: usize, body: impl FnMut(&mut Ui, usize) -> Result) -> Result {
    let id = ui.id().with(("tiles", look.salt()));
    let size = if ui.available_height() < 1.75 * TILE.y { SMALL_TILE } else { TILE };
    let room = (ui.available_width() - 8.0).max(size.x);
    let columns = (room / size.x) as usize;
    let cell = vec2((room / columns as f32).floor(), size.y);
    let scroll = Scroll::new(count.div_ceil(columns), size.y, ui.available_height());
    let shown = ScrollArea::vertical().id_salt(id).auto_shrink(false).show_viewport(ui, |ui, sight| {
        ui.set_height(scroll.height);
        let window = sight.translate(ui.max_rect().min.to_vec2());
        cells(ui, id, Grid { window, top: f64::from(sight.top()) * scroll.stretch, cell, columns, count }, body)
    });
    shown.inner
}

/// How a list that may be too tall for egui maps onto one that is not.
struct Scroll {
    /// What egui is told.
    height: f32,
    /// How far the real list can scroll.
    travel: f64,
    /// Real points for each of egui's.
    stretch: f64,
}

impl Scroll {
    fn new(rows: usize, row_height: f32, room: f32) -> Self {
        let real = rows as f64 * f64::from(row_height);
        let (height, travel) = ((real as f32).min(TALLEST), (real - f64::from(room)).max(0.0));
        Self { height, travel, stretch: if height < TALLEST { 1.0 } else { travel / f64::from(height - room) } }
    }
}

struct Grid {
    /// The part of the screen that it shows in.
    window: Rect,
    /// How far it is scrolled, in real points.
    top: f64,
    cell: Vec2,
    columns: usize,
    count: usize,
}

fn cells(ui: &mut Ui, id: egui::Id, grid: Grid, mut body: impl FnMut(&mut Ui, usize) -> Result) -> Result {
    let Grid { window, top, cell, columns, count } = grid;
    let row_at = |offset: f64| (offset / f64::from(cell.y)).max(0.0) as usize;
    // The arrows can reach only what is drawn.
    let spare = usize::from(focus::is_on_a_control(ui.ctx()));
    let last = (row_at(top + f64::from(window.height())) + 1 + spare).saturating_mul(columns).min(count);
    for index in row_at(top).saturating_sub(spare) * columns..last {
        let corner =
            vec2((index % columns) as f32 * cell.x, ((index / columns) as f64 * f64::from(cell.y) - top) as f32);
        let builder = UiBuilder::new()
            .max_rect(Rect::from_min_size(window.min + corner, cell))
            .layout(Layout::top_down(Align::Min));
        // Every cell has the same parent id, so a widget keeps its state when its index changes.
        body(&mut ui.new_child(builder.id_salt(id)), index)?;
    }
    Ok(())
}

/// Outlines a widget that would take a drop.
pub fn outline(ui: &Ui, rect: Rect) {
    ui.painter().rect_stroke(rect, theme::RADIUS, Stroke::new(1.5, theme::accent()), egui::StrokeKind::Inside);
}
