//! A number to slide or to type.

use egui::{
    Align, Align2, Color32, CursorIcon, FontId, Key, Rect, Response, Sense, TextEdit, Tooltip, Ui, WidgetInfo, vec2,
};
use maquette_abi::*;
use maquette_host::Level;
use maquette_model::{Adjustment, Operation, Value};

use super::editing::{Editing, MIXED};
use super::formula::{self, Fault};
use super::look::bit;
use crate::theme::{self, ROW};

pub struct Number<'a> {
    pub editing: &'a Editing<'a>,
    /// Its accessible name, which also tells it from its neighbours.
    pub name: &'a str,
    pub unit: &'a str,
    pub range: (f64, f64),
    /// How much a slide of one point changes it.
    pub speed: f64,
    /// Which number of a vector it is.
    pub axis: Option<usize>,
    pub width: f32,
}

/// What is being typed.
#[derive(Clone)]
struct Draft {
    text: String,
    /// What a formula such as `+=1` starts from, and a bad one goes back to.
    start: Value,
    /// When it was last drawn. One whose field went out of sight is over.
    pass: u64,
}

#[derive(Clone)]
struct Slide {
    start: Value,
    distance: f64,
    /// Values that differ keep their differences.
    relative: bool,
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
        let pass = ui.ctx().cumulative_pass_nr();
        let mut draft = ui.data(|data| data.get_temp::<Draft>(id)).filter(|draft| draft.pass + 1 >= pass);
        let mut bits = if typing {
            let draft = draft.get_or_insert_with(|| self.begin(ui, id, value));
            self.typed(ui, id, rect, value, draft)
        } else {
            self.slid(ui, id, rect, value)
        };
        ui.ctx().accesskit_node_builder(id, |node| node.set_label(self.name));
        ui.data_mut(|data| data.remove::<Draft>(id));
        match draft {
            Some(draft) if bits & MQ_RESPONSE_HELD != 0 && typing => {
                ui.data_mut(|data| data.insert_temp(id, Draft { pass, ..draft }));
            }
            Some(draft) => bits |= self.finish(ui, draft, value),
            None => {}
        }
        bits
    }

    fn is_mixed(&self) -> bool {
        self.editing.is_mixed_in(self.axis.unwrap_or(0))
    }

    fn adjustment(&self, operation: Operation, operand: f64) -> Adjustment {
        Adjustment { axis: self.axis.unwrap_or(0), operation, operand }
    }

    fn begin(&self, ui: &Ui, id: egui::Id, value: &Value) -> Draft {
        let text = if self.is_mixed() { String::new() } else { shown(value, 6) };
        super::text::select_all(ui.ctx(), id, &text);
        Draft { text, start: value.clone(), pass: 0 }
    }

    fn read(&self, draft: &Draft) -> Result<(Adjustment, Value), Fault> {
        let (operation, operand) = formula::read(&draft.text, self.unit)?;
        let adjustment = self.adjustment(operation, operand);
        let new = match (&draft.start, draft.text.trim().parse::<i64>()) {
            // Exactly, even where an `f64` could not hold it.
            (Value::Int(_), Ok(whole)) if (self.range.0..=self.range.1).contains(&operand) => whole.into(),
            (start, _) => Adjustment { axis: 0, ..adjustment }.apply(start, self.range).ok_or(Fault::TooLarge)?,
        };
        Ok((adjustment, new))
    }

    fn typed(&self, ui: &mut Ui, id: egui::Id, rect: Rect, value: &mut Value, draft: &mut Draft) -> MqResponse {
        let fault = self.read(draft).err().filter(|fault| !fault.is_unfinished());
        let edit = TextEdit::singleline(&mut draft.text).id(id).margin(egui::Margin::symmetric(4, 2));
        let edit = edit.text_color_opt(fault.as_ref().map(|_| theme::error()));
        let edit = edit.horizontal_align(Align::Center).vertical_align(Align::Center).desired_width(rect.width());
        let response = ui.place(rect, edit);
        if let Some(fault) = fault {
            Tooltip::for_widget(&response).show(|ui| ui.colored_label(theme::error(), fault.to_string()));
        }
        let changed = self.read(draft).ok().filter(|_| response.changed()).map(|(adjustment, new)| {
            self.editing.adjusted.set(Some(adjustment));
            *value = new;
        });
        if response.changed() {
            ui.ctx().request_repaint();
        }
        bit(changed.is_some(), MQ_RESPONSE_CHANGED) | bit(response.has_focus(), MQ_RESPONSE_HELD)
    }

    /// Keeps what was typed, or else goes back to the start and says why.
    fn finish(&self, ui: &Ui, draft: Draft, value: &mut Value) -> MqResponse {
        let text = draft.text.trim();
        let is_given_up = text.is_empty() || ui.input(|input| input.key_pressed(Key::Escape));
        match self.read(&draft) {
            _ if is_given_up => {}
            Ok(_) => return MQ_RESPONSE_COMMITTED,
            Err(fault) => {
                let message = format!("{} was not set to {text:?}: {fault}", self.name);
                self.editing.host.console().write(Level::Warning, message);
            }
        }
        MQ_RESPONSE_CANCELLED | bit(std::mem::replace(value, draft.start.clone()) != draft.start, MQ_RESPONSE_CHANGED)
    }

    fn slid(&self, ui: &Ui, id: egui::Id, rect: Rect, value: &mut Value) -> MqResponse {
        let response = ui.interact(rect, id, Sense::click_and_drag()).on_hover_cursor(CursorIcon::ResizeHorizontal);
        response.widget_info(|| match self.is_mixed() {
            true => {
                WidgetInfo { current_text_value: Some(MIXED.into()), ..WidgetInfo::new(egui::WidgetType::DragValue) }
            }
            false => WidgetInfo::drag_value(ui.is_enabled(), as_float(value)),
        });
        if response.clicked() {
            response.request_focus();
        }
        let changed = response.dragged() && self.slide(ui, &response, value).is_some();
        self.paint(ui, &response, value);
        let bits = bit(changed, MQ_RESPONSE_CHANGED) | bit(response.dragged(), MQ_RESPONSE_HELD);
        if self.is_mixed() {
            response.on_hover_text("The values differ. Type one for all, or slide or type +=1 to change each.");
        }
        bits
    }

    fn slide(&self, ui: &Ui, response: &Response, value: &mut Value) -> Option<()> {
        let speed = if ui.input(|input| input.modifiers.shift) { self.speed / 10.0 } else { self.speed };
        let going = ui.data(|data| data.get_temp(response.id)).filter(|_| !response.drag_started());
        let mut slide = going.unwrap_or(Slide { start: value.clone(), distance: 0.0, relative: self.is_mixed() });
        let (start, steps_per_unit) = (as_float(&slide.start), 10_f64.powf(-speed.log10().floor()));
        let rounded = |number: f64| (number * steps_per_unit).round() / steps_per_unit;
        slide.distance += f64::from(response.drag_delta().x) * speed;
        let adjustment = if slide.relative {
            self.adjustment(Operation::Add, rounded(slide.distance))
        } else {
            slide.distance = slide.distance.max(self.range.0 - start).min(self.range.1 - start);
            self.adjustment(Operation::Set, rounded(start + slide.distance))
        };
        let new = Adjustment { axis: 0, ..adjustment }.apply(&slide.start, self.range);
        let counts = |new: &Value| response.drag_delta().x != 0.0 && (slide.relative || new != value);
        let new = new.filter(counts);
        ui.data_mut(|data| data.insert_temp(response.id, slide));
        *value = new?;
        self.editing.adjusted.set(Some(adjustment));
        Some(())
    }

    fn paint(&self, ui: &Ui, response: &Response, value: &Value) {
        let (rect, font) = (response.rect, FontId::proportional(13.0));
        let painter = ui.painter_at(rect);
        let ground = if response.hovered() || response.dragged() { theme::hovered() } else { theme::well() };
        painter.rect_filled(rect, theme::RADIUS, ground);
        if let Some(&stripe) = self.axis.and_then(|axis| theme::AXES.get(axis)) {
            let corners = egui::CornerRadius { ne: 0, se: 0, ..theme::RADIUS };
            painter.rect_filled(rect.with_max_x(rect.left() + 2.5), corners, stripe);
        }
        let gap = if self.unit.starts_with(char::is_alphabetic) { " " } else { "" };
        let fits = |text: &String| {
            painter.layout_no_wrap(text.clone(), font.clone(), Color32::PLACEHOLDER).size().x < rect.width() - 8.0
        };
        let (text, colour) = if self.is_mixed() {
            (Some(MIXED.into()).filter(fits).unwrap_or("—".into()), theme::weak())
        } else {
            let spellings = [format!("{}{gap}{}", shown(value, 3), self.unit), shown(value, 3), shown(value, 1)];
            (spellings.into_iter().find(fits).unwrap_or_else(|| briefest(value)), theme::text())
        };
        painter.text(rect.center(), Align2::CENTER_CENTER, text, font, colour);
    }
}

fn as_float(value: &Value) -> f64 {
    value.to::<i64>().map_or(value.floats().0[0], |whole| whole as f64)
}

/// With an exponent only where that saves letters.
fn briefest(value: &Value) -> String {
    std::cmp::min_by_key(shown(value, 1), format!("{:.1e}", as_float(value)), String::len)
}

fn shown(value: &Value, decimals: usize) -> String {
    let Value::Number(number) = value else { return value.to_string() };
    let text = format!("{number:.decimals$}");
    match text.trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".into(),
        trimmed => trimmed.into(),
    }
}
