//! A number to slide or to type.

use egui::{Align, Align2, Color32, CursorIcon, FontId, Rect, Sense, TextEdit, Ui, WidgetInfo, vec2};
use maquette_abi::{MQ_RESPONSE_CHANGED, MQ_RESPONSE_HELD, MqResponse};
use maquette_model::Value;

use super::look::bit;
use crate::theme::{self, ROW};

pub struct Number<'a> {
    /// Its accessible name, which also tells it from its neighbours.
    pub name: &'a str,
    pub unit: &'a str,
    pub range: (f64, f64),
    /// How much a slide of one point changes it.
    pub speed: f64,
    /// The colour of its axis.
    pub stripe: Option<Color32>,
    pub width: f32,
}

impl Number<'_> {
    /// Edits a whole or a real number.
    pub fn show(&self, ui: &mut Ui, value: &mut Value) -> MqResponse {
        let id = ui.id().with(("number", self.name));
        let (_, rect) = ui.allocate_space(vec2(self.width, ROW));
        let typing = ui.is_enabled()
            && ui.memory_mut(|memory| {
                memory.interested_in_focus(id, ui.layer_id());
                memory.has_focus(id)
            });
        let (new, held) = if typing { self.typed(ui, id, rect, value) } else { self.slid(ui, id, rect, value) };
        ui.ctx().accesskit_node_builder(id, |node| node.set_label(self.name));
        let new = new.filter(|new| new != value).map(|new| *value = new);
        bit(new.is_some(), MQ_RESPONSE_CHANGED) | bit(held, MQ_RESPONSE_HELD)
    }

    fn typed(&self, ui: &mut Ui, id: egui::Id, rect: Rect, value: &Value) -> (Option<Value>, bool) {
        let draft: Option<String> = ui.data(|data| data.get_temp(id));
        let mut text = draft.unwrap_or_else(|| {
            let text = shown(value, 6);
            super::text::select_all(ui.ctx(), id, &text);
            text
        });
        let edit = TextEdit::singleline(&mut text).id(id).margin(egui::Margin::symmetric(4, 2));
        let response = ui.place(
            rect,
            edit.horizontal_align(Align::Center).vertical_align(Align::Center).desired_width(rect.width()),
        );
        let number = text.trim().trim_end_matches(self.unit).trim().replace(',', ".");
        let new = match (value, number.parse::<i64>()) {
            _ if !response.changed() => None,
            // Exactly, even where an `f64` could not hold it.
            (Value::Int(_), Ok(whole)) if (self.range.0..=self.range.1).contains(&(whole as f64)) => Some(whole.into()),
            _ => number.parse().ok().and_then(|number| self.like(value, number)),
        };
        ui.data_mut(|data| data.insert_temp(id, text));
        (new, response.has_focus())
    }

    fn slid(&self, ui: &mut Ui, id: egui::Id, rect: Rect, value: &Value) -> (Option<Value>, bool) {
        ui.data_mut(|data| data.remove::<String>(id));
        let response = ui.interact(rect, id, Sense::click_and_drag()).on_hover_cursor(CursorIcon::ResizeHorizontal);
        let present = value.to::<i64>().map_or(value.floats().0[0], |whole| whole as f64);
        response.widget_info(|| WidgetInfo::drag_value(ui.is_enabled(), present));
        if response.clicked() {
            response.request_focus();
        }
        let mut new = None;
        if response.dragged() {
            let speed = if ui.input(|input| input.modifiers.shift) { self.speed / 10.0 } else { self.speed };
            let exact = ui.data(|data| data.get_temp(id)).filter(|_| !response.drag_started()).unwrap_or(present);
            let exact = (exact + f64::from(response.drag_delta().x) * speed).clamp(self.range.0, self.range.1);
            ui.data_mut(|data| data.insert_temp(id, exact));
            let steps_per_unit = 10_f64.powf(-speed.log10().floor());
            new = self
                .like(value, (exact * steps_per_unit).round() / steps_per_unit)
                .filter(|_| response.drag_delta().x != 0.0);
        }
        let painter = ui.painter_at(rect);
        painter.rect_filled(
            rect,
            theme::RADIUS,
            if response.hovered() || response.dragged() { theme::hovered() } else { theme::well() },
        );
        if let Some(stripe) = self.stripe {
            painter.rect_filled(
                rect.with_max_x(rect.left() + 2.5),
                egui::CornerRadius { ne: 0, se: 0, ..theme::RADIUS },
                stripe,
            );
        }
        let gap = if self.unit.starts_with(char::is_alphabetic) { " " } else { "" };
        let fits = |text: &String| {
            painter.layout_no_wrap(text.clone(), FontId::proportional(13.0), theme::text()).size().x
                < rect.width() - 8.0
        };
        let spellings = [format!("{}{gap}{}", shown(value, 3), self.unit), shown(value, 3), shown(value, 1)];
        let text = spellings.into_iter().find(fits).unwrap_or_else(|| format!("{present:.1e}"));
        painter.text(rect.center(), Align2::CENTER_CENTER, text, FontId::proportional(13.0), theme::text());
        (new, response.dragged())
    }

    /// A number within the range, of the same kind as `old`.
    fn like(&self, old: &Value, number: f64) -> Option<Value> {
        let number = number.is_finite().then(|| number.clamp(self.range.0, self.range.1) + 0.0)?;
        Some(if matches!(old, Value::Int(_)) { (number.round() as i64).into() } else { number.into() })
    }
}

fn shown(value: &Value, decimals: usize) -> String {
    let Value::Number(number) = value else { return value.to_string() };
    let text = format!("{number:.decimals$}");
    match text.trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".into(),
        trimmed => trimmed.into(),
    }
}
