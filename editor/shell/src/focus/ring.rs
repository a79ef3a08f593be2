//! Showing where the keyboard is.

use egui::output::OutputEvent;
use egui::{Context, Id, LayerId, Order, Rect, Stroke, StrokeKind, vec2};

use crate::{theme, widgets};

/// A control that is narrower than this has no room for words.
const ICON_WIDTH: f32 = 36.0;

#[derive(Default)]
pub struct Ring {
    /// The control that has the focus, and its accessible name.
    named: Option<(Id, String)>,
}

impl Ring {
    /// Outlines the control that has the focus, and names it if it is only an icon. A text field outlines itself.
    pub fn paint(&mut self, ctx: &Context) {
        let focused = ctx.memory(|memory| memory.focused()).filter(|_| !ctx.text_edit_focused());
        let Some(widget) = focused.and_then(|id| ctx.viewport(|viewport| viewport.this_pass.widgets.get(id).copied()))
        else {
            return;
        };
        let painter = ctx.layer_painter(widget.layer_id).with_clip_rect(widget.interact_rect);
        painter.rect_stroke(widget.rect, theme::RADIUS, Stroke::new(2.0, theme::accent()), StrokeKind::Inside);
        let gained = |event: &OutputEvent| match event {
            OutputEvent::FocusGained(info) => info.label.clone(),
            _ => None,
        };
        if let Some(name) = ctx.output(|output| output.events.iter().rev().find_map(gained)) {
            self.named = Some((widget.id, name));
        }
        let is_icon = widget.rect.width() < ICON_WIDTH;
        if let Some((_, name)) = self.named.as_ref().filter(|(id, _)| *id == widget.id && is_icon) {
            let painter = ctx.layer_painter(LayerId::new(Order::Tooltip, "focus".into()));
            widgets::paint_tag(&painter, widget.rect.left_bottom() + vec2(0.0, 4.0), name);
        }
    }
}

/// Outlines the panel that has the keys.
pub fn round_panel(ctx: &Context, layer: LayerId, rect: Rect) {
    ctx.layer_painter(layer).rect_stroke(rect, 0, Stroke::new(1.0, theme::accent()), StrokeKind::Inside);
}
