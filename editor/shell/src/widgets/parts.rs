//! Labels, buttons and the containers that arrange them.

use egui::{
    Align, AtomExt, Button, Color32, Label, Layout, Response, RichText, Sense, Ui, UiBuilder, WidgetType, vec2,
};
use maquette_abi::*;

use super::look::Look;
use crate::focus::{self, Kind};
use crate::layout::is_narrow;
use crate::shortcuts::worded;
use crate::theme::{self, ROW};

/// In a narrow window, an inspector row with less room than this has its name above its value.
const SIDE_BY_SIDE: f32 = 250.0;

pub fn label(ui: &mut Ui, look: &Look<'_>) -> Response {
    let text = worded(ui.ctx(), look.text);
    let look = &Look { text: &text, ..*look };
    let label = Label::new(look.job());
    let response = if look.has(MQ_WIDGET_CENTRED) {
        let room = ui.available_rect_before_wrap().shrink(8.0);
        let layout = Layout::centered_and_justified(egui::Direction::TopDown).with_cross_justify(false);
        ui.scope_builder(UiBuilder::new().max_rect(room).layout(layout), |ui| ui.add(label.wrap())).inner
    } else if let Some(width) = look.width {
        let (size, layout) = (vec2(width, ui.spacing().interact_size.y), Layout::left_to_right(egui::Align::Center));
        let fill = |ui: &mut Ui| {
            ui.set_min_width(width);
            ui.add(label.truncate())
        };
        ui.allocate_ui_with_layout(size, layout, fill).inner
    } else {
        ui.add(if ui.layout().is_horizontal() { label.truncate() } else { label.wrap() })
    };
    look.finish(response, WidgetType::Label)
}

/// The egui button for a look, not yet added.
pub fn button_of(ui: &Ui, look: &Look<'_>) -> Button<'static> {
    let selected = look.has(MQ_WIDGET_SELECTED);
    let button = match egui::containers::menu::is_in_menu(ui) && !look.icon.is_empty() {
        true => {
            let glyph = RichText::new(theme::icon(look.icon)).color(look.colour.unwrap_or(Color32::PLACEHOLDER));
            Button::new((glyph.atom_size(vec2(16.0, 16.0)), Look { icon: "", ..*look }.job()))
        }
        false => Button::new(look.job()),
    };
    let button = button.selected(selected).min_size(vec2(look.width.unwrap_or(0.0), 0.0));
    if look.text.is_empty() { button.frame_when_inactive(selected) } else { button }
}

pub fn button(ui: &mut Ui, look: &Look<'_>) -> Response {
    let text = worded(ui.ctx(), look.text);
    let look = &Look { text: &text, ..*look };
    look.finish(ui.add_enabled(!look.has(MQ_WIDGET_DISABLED), button_of(ui, look)), WidgetType::Button)
}

/// A small flat button that shows only an icon, and says whether it was clicked.
pub fn icon_button(ui: &mut Ui, icon: &str, name: &str) -> bool {
    small_button(ui, &Look { icon, tooltip: name, colour: Some(theme::weak()), ..Look::default() }).clicked()
}

/// A narrow button. Tab passes it by, on the way from one value to the next.
pub fn small_button(ui: &mut Ui, look: &Look<'_>) -> Response {
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding.x, 4.0);
    let response = look.finish(ui.add(button_of(ui, look)), WidgetType::Button);
    focus::mark(&response, Kind::Aside);
    ui.spacing_mut().button_padding.x = padding;
    response
}

pub fn row<T>(ui: &mut Ui, look: &Look<'_>, body: impl FnOnce(&mut Ui) -> T) -> T {
    let layout = if look.has(MQ_WIDGET_RIGHTMOST_FIRST) { Layout::right_to_left } else { Layout::left_to_right };
    let (size, inside) = (vec2(ui.available_width(), ROW), |ui: &mut Ui| ui.push_id(look.salt(), body).inner);
    if ui.layout().main_dir() == egui::Direction::RightToLeft && !look.has(MQ_WIDGET_RIGHTMOST_FIRST) {
        // It runs towards what the outer row already has, and must stop short of that.
        let inside = |ui: &mut Ui| ui.push_id(look.salt(), |ui| super::overflow::sideways(ui, inside)).inner;
        return ui.allocate_ui_with_layout(size, layout(Align::Center), inside).inner;
    }
    if ui.layout().is_horizontal() || !look.has(MQ_WIDGET_RIGHTMOST_FIRST) {
        return ui.allocate_ui_with_layout(size, layout(Align::Center), inside).inner;
    }
    // What does not fit sticks out on the left, and must not drag the rows below it there too.
    let room = egui::Rect::from_min_size(ui.cursor().min, size);
    let mut row = ui.new_child(UiBuilder::new().max_rect(room).layout(layout(Align::Center)));
    let inner = inside(&mut row);
    ui.advance_cursor_after_rect(row.min_rect().with_min_x(row.min_rect().left().max(room.left())));
    inner
}

/// Lays `body` out downwards, in the width that is left after `reserve`.
pub fn column<T>(ui: &mut Ui, reserve: f32, body: impl FnOnce(&mut Ui) -> T) -> T {
    let width = (ui.available_width() - reserve).max(40.0);
    let inside = |ui: &mut Ui| {
        ui.set_width(width);
        body(ui)
    };
    ui.allocate_ui_with_layout(vec2(width, ROW), Layout::top_down(Align::Min), inside).inner
}

/// An inspector row. Gives what `body` does, the label, and whether the icon was clicked.
pub fn field<T>(ui: &mut Ui, look: &Look<'_>, body: impl FnOnce(&mut Ui) -> T) -> (T, Response, bool) {
    let name = |ui: &mut Ui, size| {
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
        let name = Look { icon: "", ..*look };
        let cut = paint_name(ui, rect, &name);
        let tooltip = if cut { format!("{}\n{}", look.text, look.tooltip) } else { look.tooltip.into() };
        Look { tooltip: tooltip.trim(), ..name }.finish(response, WidgetType::Label)
    };
    let room = ui.available_width();
    let is_stacked = room < SIDE_BY_SIDE && is_narrow(ui.ctx()) && !ui.layout().is_horizontal();
    let above = is_stacked.then(|| name(ui, vec2(room, ROW * 0.65)));
    let row = ui.horizontal_top(|ui| {
        let label = above.unwrap_or_else(|| name(ui, vec2((room * 0.3).clamp(56.0, 150.0), ROW)));
        let inner = column(ui, ROW + 4.0, |ui| ui.push_id(look.salt(), body).inner);
        (inner, label, !look.icon.is_empty() && icon_button(ui, look.icon, look.id))
    });
    row.inner
}

/// Uses smaller letters if the whole name then fits, and otherwise cuts it short and says so.
fn paint_name(ui: &Ui, rect: egui::Rect, name: &Look<'_>) -> bool {
    let mut galleys = [1.0, 0.92, 0.85].into_iter().map(|scale| {
        let mut job = name.job();
        job.sections.iter_mut().for_each(|section| section.format.font_id.size *= scale);
        ui.painter().layout_job(job)
    });
    let Some(galley) = galleys.find(|galley| galley.size().x <= rect.width()) else {
        return super::rows::paint_line(ui, rect, name, theme::text());
    };
    ui.painter().galley(rect.left_center() - vec2(0.0, galley.size().y / 2.0), galley, theme::text());
    false
}

/// A heading that folds. `None` while it is folded.
pub fn section<T>(ui: &mut Ui, look: &Look<'_>, body: impl FnOnce(&mut Ui) -> T) -> Option<T> {
    let id = ui.id().with(("section", look.salt()));
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    let open = ui.data(|data| data.get_temp(id)).unwrap_or(true) != response.clicked();
    ui.data_mut(|data| data.insert_temp(id, open));
    let lit = response.hovered() || response.has_focus();
    ui.painter().rect_filled(
        rect,
        theme::RADIUS,
        if lit { theme::hovered() } else { theme::hovered().gamma_multiply(0.6) },
    );
    let heading = Look { icon: if open { "caret-down" } else { "caret-right" }, colour: Some(theme::weak()), ..*look };
    super::rows::paint_line(ui, rect.shrink2(vec2(4.0, 0.0)), &heading, theme::strong());
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_expanded(open));
    look.finish(response, WidgetType::CollapsingHeader);
    let inner = open.then(|| ui.push_id(id, body).inner);
    ui.add_space(2.0);
    inner
}

pub fn side<T>(ui: &mut Ui, look: &Look<'_>, body: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = egui::Frame::NONE
        .inner_margin(egui::Margin { left: 8, ..Default::default() })
        .outer_margin(egui::Margin { left: 6, ..Default::default() });
    let widest = (ui.available_width() * if is_narrow(ui.ctx()) { 0.4 } else { 0.6 }).max(60.0);
    // A pane keeps the width that it was squeezed to, which must not outlast the narrow window.
    let id = ui.id().with((look.salt(), is_narrow(ui.ctx())));
    let pane = egui::Panel::right(id).frame(frame).show_separator_line(false);
    let inside = |ui: &mut Ui| {
        ui.take_available_space();
        body(ui)
    };
    pane.default_size(look.width.unwrap_or(200.0)).size_range(60.0..=widest).show(ui, inside).inner
}

/// A button that opens a menu. Gives the button, and what `body` does while the menu is open.
pub fn menu<T>(ui: &mut Ui, look: &Look<'_>, body: impl FnOnce(&mut Ui) -> T) -> (Response, Option<T>) {
    use egui::containers::menu::{MenuButton, SubMenuButton, is_in_menu};
    let (button, most) = (button_of(ui, look), ui.ctx().content_rect().height() * 0.7);
    let body =
        |ui: &mut Ui| egui::ScrollArea::vertical().max_height(most).min_scrolled_height(most).show(ui, body).inner;
    let (response, inner) = match is_in_menu(ui) {
        true => SubMenuButton::from_button(button.right_text(SubMenuButton::RIGHT_ARROW)).ui(ui, body),
        false if look.text.is_empty() => MenuButton::from_button(button).ui(ui, body),
        false => MenuButton::from_button(button.right_text(theme::icon("caret-down"))).ui(ui, body),
    };
    focus::mark(&response, Kind::Opener);
    (look.finish(response, WidgetType::Button), inner.map(|inner| inner.inner))
}
