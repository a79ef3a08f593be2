//! A plugin's description of a widget, and the bits that answer it.

use egui::text::{LayoutJob, TextFormat};
use egui::{Color32, FontId, Response, Ui, WidgetInfo, WidgetType};
use maquette_abi::*;

use crate::shortcuts::worded;
use crate::{focus, theme};

const INDENT: f32 = 14.0;

/// An `MqWidget`, checked.
#[derive(Clone, Copy, Default)]
pub struct Look<'a> {
    pub flags: u32,
    pub id: &'a str,
    pub text: &'a str,
    pub icon: &'a str,
    pub tooltip: &'a str,
    pub colour: Option<Color32>,
    pub depth: u32,
    pub width: Option<f32>,
    pub buttons: usize,
}

impl Look<'_> {
    pub fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    pub fn salt(&self) -> &str {
        if self.id.is_empty() { self.text } else { self.id }
    }

    /// The indentation, which always leaves room for what follows it.
    pub fn indent(&self, ui: &Ui) -> f32 {
        (self.depth as f32 * INDENT).min((ui.available_width() - 110.0).max(0.0))
    }

    /// `None` for the colour that the widget would have anyway.
    pub fn text_colour(&self) -> Option<Color32> {
        let colours = [
            (MQ_WIDGET_ERROR, theme::error()),
            (MQ_WIDGET_WARNING, theme::warning()),
            (MQ_WIDGET_ACCENT, theme::accent()),
            (MQ_WIDGET_STRONG, theme::strong()),
            (MQ_WIDGET_DIM | MQ_WIDGET_DISABLED, theme::weak()),
        ];
        colours.into_iter().find_map(|(flag, colour)| self.has(flag).then_some(colour))
    }

    /// The icon and the text.
    pub fn job(&self) -> LayoutJob {
        let text = self.text_colour().unwrap_or(Color32::PLACEHOLDER);
        let format = |size, color| TextFormat {
            font_id: FontId::proportional(size),
            color,
            valign: egui::Align::Center,
            ..Default::default()
        };
        let mut job = LayoutJob::default();
        if !self.icon.is_empty() {
            job.append(theme::icon(self.icon), 0.0, format(14.0, self.colour.unwrap_or(text)));
        }
        if !self.text.is_empty() || self.icon.is_empty() {
            job.append(self.text, if self.icon.is_empty() { 0.0 } else { 5.0 }, format(13.0, text));
        }
        job
    }

    /// Its accessible name. A plugin that gives no words still gives an id or an icon.
    pub fn name(&self) -> &str {
        [self.text, self.tooltip, self.id, self.icon].into_iter().find(|name| !name.is_empty()).unwrap_or_default()
    }

    /// Gives a widget its accessible name and its tooltip. A button that shows no words always has one.
    pub fn finish(&self, response: Response, role: WidgetType) -> Response {
        // A row whose text is cut short has it as its tooltip, and that is the designer's own name for something.
        let hint = if self.tooltip == self.text { self.text.into() } else { worded(&response.ctx, self.tooltip) };
        let name = if self.text.is_empty() && !hint.is_empty() { &*hint } else { self.name() };
        let tooltip = if self.text.is_empty() && role == WidgetType::Button { name } else { &*hint };
        if tooltip != name && !tooltip.is_empty() {
            response.ctx.accesskit_node_builder(response.id, |node| node.set_description(tooltip));
        }
        let enabled = !self.has(MQ_WIDGET_DISABLED);
        response.widget_info(|| match self.has(MQ_WIDGET_SELECTED) {
            true => WidgetInfo::selected(role, enabled, true, name),
            false => WidgetInfo::labeled(role, enabled, name),
        });
        if tooltip.is_empty() { response } else { response.on_hover_text(tooltip).on_disabled_hover_text(tooltip) }
    }
}

pub fn bit(on: bool, flag: MqResponse) -> MqResponse {
    if on { flag } else { 0 }
}

/// What the pointer did to a widget. With the focus on it, Space is a click and Enter a double one.
pub fn pointer_bits(response: &Response) -> MqResponse {
    let (modifiers, entered) = response.ctx.input(|input| (input.modifiers, input.key_pressed(egui::Key::Enter)));
    bit(response.clicked(), MQ_RESPONSE_CLICKED)
        | bit(response.double_clicked() || (entered && response.clicked()), MQ_RESPONSE_DOUBLE_CLICKED)
        | bit(response.secondary_clicked() || focus::wants_menu(response), MQ_RESPONSE_RIGHT_CLICKED)
        | bit(response.drag_started_by(egui::PointerButton::Primary), MQ_RESPONSE_DRAG_STARTED)
        | bit(modifiers.command, MQ_RESPONSE_CTRL)
        | bit(modifiers.shift, MQ_RESPONSE_SHIFT)
}
