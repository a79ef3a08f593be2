//! A pop-up list to search in and choose from.

use std::sync::Arc;

use egui::{Key, Modifiers, Popup, PopupCloseBehavior, Rect, Response, ScrollArea, Sense, Ui, Vec2, WidgetType, vec2};
use maquette_abi::*;
use maquette_model::{Text, Value};

use super::look::Look;
use super::{rows, text};
use crate::desk::Desk;
use crate::{theme, thumbnails};

const ROW: f32 = 36.0;
const ROWS_IN_SIGHT: usize = 9;

pub struct Choice {
    pub label: String,
    /// What tells it from others with its label, such as its folder.
    pub detail: String,
    /// An asset shows its thumbnail instead, once there is one.
    pub icon: Text,
    pub value: Value,
}

impl Choice {
    pub fn none(value: Value) -> Self {
        Self { label: "None".into(), detail: String::new(), icon: "x".into(), value }
    }
}

#[derive(Clone, Default)]
struct Search {
    query: String,
    found: Arc<Vec<Choice>>,
    /// The row that Enter takes.
    cursor: usize,
}

/// Whether a text has every word of a query, which is in lower case.
pub fn matches(text: &str, query: &str) -> bool {
    let text = text.to_lowercase();
    query.split_whitespace().all(|word| text.contains(word))
}

/// Opens under `button` when that is clicked, and gives what is chosen. `find` is asked only when the query changes.
pub fn show(
    button: &Response,
    desk: &Desk,
    hint: &str,
    present: &Value,
    find: impl FnOnce(&str) -> Vec<Choice>,
) -> Option<Value> {
    let popup = Popup::from_toggle_button_response(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let (id, opened) = (button.id.with("search"), button.clicked());
    button.ctx.accesskit_node_builder(button.id, |node| node.set_has_popup(egui::accesskit::HasPopup::Listbox));
    let shown = popup.width(280.0).show(|ui| {
        ui.set_width(280.0);
        let mut search: Search = ui.data(|data| data.get_temp(id)).filter(|_| !opened).unwrap_or_default();
        let [up, down] = [Key::ArrowUp, Key::ArrowDown]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        // A pop-up's first pass only measures it, so the keyboard is taken on the one after.
        let is_new = opened || ui.data_mut(|data| data.remove_temp::<bool>(id)).is_some();
        if opened {
            ui.data_mut(|data| data.insert_temp(id, true));
        }
        let look = Look {
            text: hint,
            icon: "magnifying-glass",
            flags: super::look::bit(is_new, MQ_WIDGET_FOCUS),
            ..Look::default()
        };
        let (_, bits) = text::field(ui, &look, &mut search.query);
        let is_asked = opened || bits & MQ_RESPONSE_CHANGED != 0;
        if is_asked {
            search.found = Arc::new(find(search.query.trim().to_lowercase().as_str()));
            let is_present = |choice: &Choice| opened && choice.value == *present;
            search.cursor = search.found.iter().position(is_present).unwrap_or(0);
        }
        search.cursor = (search.cursor + down).saturating_sub(up).min(search.found.len().saturating_sub(1));
        let clicked = list(ui, desk, &search, is_new || is_asked || up + down > 0);
        let taken = clicked.or((bits & MQ_RESPONSE_ENTERED != 0).then_some(search.cursor));
        let chosen = taken.and_then(|index| search.found.get(index)).map(|choice| choice.value.clone());
        ui.data_mut(|data| data.insert_temp(id, search));
        chosen.inspect(|_| ui.close())
    });
    shown?.inner
}

/// Gives the index of the row that was clicked.
fn list(ui: &mut Ui, desk: &Desk, search: &Search, reveal: bool) -> Option<usize> {
    let height = ROW * ROWS_IN_SIGHT as f32;
    if search.found.is_empty() {
        ui.add_sized([ui.available_width(), height], egui::Label::new(egui::RichText::new("Nothing matches").weak()));
        return None;
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut area = ScrollArea::vertical().min_scrolled_height(height).max_height(height).auto_shrink(false);
    if reveal {
        let top = search.cursor.saturating_sub(ROWS_IN_SIGHT / 2).min(search.found.len().saturating_sub(ROWS_IN_SIGHT));
        area = area.vertical_scroll_offset(top as f32 * ROW);
    }
    let rows = area.show_rows(ui, ROW, search.found.len(), |ui, range| {
        range.filter(|&index| row(ui, desk, &search.found[index], index == search.cursor).clicked()).last()
    });
    rows.inner
}

fn row(ui: &mut Ui, desk: &Desk, choice: &Choice, is_cursor: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK);
    if is_cursor || response.hovered() {
        ui.painter().rect_filled(rect, theme::RADIUS, if is_cursor { theme::selected() } else { theme::hovered() });
    }
    let picture = Rect::from_min_size(rect.min, Vec2::splat(ROW)).shrink(2.0);
    let asset = choice.value.as_str().unwrap_or_default();
    let room = if asset.is_empty() { picture.shrink(3.0) } else { picture };
    let failure = thumbnails::paint(ui, desk, room, asset, &choice.icon, theme::weak()).unwrap_or_default();
    let (words, look) =
        (rect.with_min_x(picture.right() + 8.0), Look { text: &choice.label, tooltip: &failure, ..Look::default() });
    let (upper, lower) = words.shrink2(vec2(0.0, 2.0)).split_top_bottom_at_fraction(0.5);
    rows::paint_line(ui, if choice.detail.is_empty() { words } else { upper }, &look, theme::strong());
    rows::paint_line(ui, lower, &Look { text: &choice.detail, ..Look::default() }, theme::weak());
    look.finish(response, WidgetType::Button)
}
