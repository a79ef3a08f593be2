//! One line of text to type in.

use egui::text::{CCursor, CCursorRange};
use egui::{Key, Margin, Response, TextEdit, Ui, vec2};
use maquette_abi::*;

use super::look::{Look, bit};
use crate::shortcuts::worded;
use crate::theme::{self, ROW};

/// The least width in which a field with an icon, such as a search, is any use.
const ROOM_TO_TYPE: f32 = 72.0;

pub fn select_all(ctx: &egui::Context, id: egui::Id, text: &str) {
    let mut state = TextEdit::load_state(ctx, id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(ctx, id);
}

pub fn field(ui: &mut Ui, look: &Look<'_>, text: &mut String) -> (Response, MqResponse) {
    let id = ui.id().with(("text", look.salt()));
    if look.has(MQ_WIDGET_FOCUS) {
        ui.memory_mut(|memory| memory.request_focus(id));
        select_all(ui.ctx(), id, text);
    }
    // At the right of a narrow bar, it leaves room for what is still to come.
    let is_crowding = ui.layout().main_dir() == egui::Direction::RightToLeft;
    let wanted = look.width.map(|width| if is_crowding { width.min(ui.max_rect().width() * 0.28) } else { width });
    // One that takes what the bar's buttons leave goes below them, if they leave too little.
    let is_squeezed = is_crowding && wanted.is_none() && !look.icon.is_empty() && ui.available_width() < ROOM_TO_TYPE;
    let below = is_squeezed.then(|| ui.max_rect().translate(vec2(0.0, ROW + ui.spacing().item_spacing.y)));
    let room = below.map_or(ui.available_width(), |below| below.width());
    let (indent, width) = (look.indent(ui), wanted.unwrap_or(room).max(30.0));
    let (hint, lines) =
        (format!("{} {}", theme::icon(look.icon), worded(ui.ctx(), look.text)), text.lines().count().clamp(1, 6));
    let edit =
        if text.contains('\n') { TextEdit::multiline(text).desired_rows(lines) } else { TextEdit::singleline(text) };
    let edit = edit.id(id).hint_text(hint.trim()).margin(Margin::symmetric(6, 2)).vertical_align(egui::Align::Center);
    let edit = edit.desired_width(width - indent).min_size(vec2(0.0, ROW)).interactive(!look.has(MQ_WIDGET_DISABLED));
    let response = match below {
        Some(below) => ui.put(below.with_max_y(below.top() + ROW), edit),
        None if indent > 0.0 => ui.horizontal(|ui| (ui.add_space(indent), ui.add(edit)).1).inner,
        None => ui.add(edit),
    };
    ui.ctx().accesskit_node_builder(id, |node| node.set_label(look.name()));
    let (escaped, entered) = ui.input(|input| (input.key_pressed(Key::Escape), input.key_pressed(Key::Enter)));
    let bits = bit(response.changed(), MQ_RESPONSE_CHANGED)
        | bit(response.has_focus(), MQ_RESPONSE_HELD)
        | bit(response.lost_focus(), if escaped { MQ_RESPONSE_CANCELLED } else { MQ_RESPONSE_COMMITTED })
        | bit(response.lost_focus() && entered, MQ_RESPONSE_ENTERED);
    (if look.tooltip.is_empty() { response } else { response.on_hover_text(worded(ui.ctx(), look.tooltip)) }, bits)
}

/// A field whose text counts only once the typing is over. Gives it then, if it is different.
pub fn draft(ui: &mut Ui, look: &Look<'_>, present: &str) -> (Response, Option<String>) {
    abridged_draft(ui, look, present, present)
}

/// A [`draft`] that shows `abridged` until it is typed in.
pub fn abridged_draft(ui: &mut Ui, look: &Look<'_>, present: &str, abridged: &str) -> (Response, Option<String>) {
    let id = ui.id().with(("draft", look.salt()));
    let typed: Option<String> = ui.data_mut(|data| data.remove_temp(id));
    let mut text = typed.clone().unwrap_or_else(|| abridged.into());
    let (response, bits) = field(ui, look, &mut text);
    if typed.is_none() && !response.changed() {
        text = present.into();
        if response.has_focus() {
            select_all(ui.ctx(), response.id, present);
        }
    }
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    (response, (bits & MQ_RESPONSE_COMMITTED != 0 && text != present).then_some(text))
}
