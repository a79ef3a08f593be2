//! A value that is dragged across the window, and dropped on a widget.

use egui::{DragAndDrop, Response, Stroke, Ui};
use maquette_abi::{MQ_DROP_ABOVE, MQ_DROP_BELOW, MQ_DROP_ONTO, MqDropZone};
use maquette_model::Value;

use crate::desk::Payload;
use crate::theme;

/// Shows where a value that `accept` takes would land, and gives what `accept` makes of it on the frame of the drop.
pub fn drop_target<T>(
    ui: &Ui,
    target: &Response,
    edges: bool,
    accept: impl Fn(&Value) -> Option<T>,
) -> Option<(T, MqDropZone)> {
    let pointer = ui.ctx().pointer_latest_pos().filter(|_| target.contains_pointer())?;
    let accepted = accept(&DragAndDrop::payload::<Payload>(ui.ctx())?.value)?;
    let (rect, line) = (target.rect, Stroke::new(2.0, theme::accent()));
    let zone = match (pointer.y - rect.top()) / rect.height() {
        height if edges && height < 0.25 => MQ_DROP_ABOVE,
        height if edges && height > 0.75 => MQ_DROP_BELOW,
        _ => MQ_DROP_ONTO,
    };
    match zone {
        MQ_DROP_ONTO => super::rows::outline(ui, rect),
        MQ_DROP_ABOVE => drop(ui.painter().hline(rect.x_range(), rect.top() + 1.0, line)),
        _ => drop(ui.painter().hline(rect.x_range(), rect.bottom() - 1.0, line)),
    }
    ui.input(|input| input.pointer.any_released()).then(|| {
        DragAndDrop::clear_payload(ui.ctx());
        (accepted, zone)
    })
}

/// Names what is being dragged, beside the pointer.
pub fn show_payload(ctx: &egui::Context) {
    let (Some(payload), Some(pointer)) = (DragAndDrop::payload::<Payload>(ctx), ctx.pointer_latest_pos()) else {
        return;
    };
    let painter = ctx.layer_painter(egui::LayerId::new(egui::Order::Tooltip, "payload".into()));
    super::paint_tag(&painter, pointer + egui::vec2(18.0, 14.0), &payload.label);
}
