//! Words laid over the viewports: banners for the modes that change what they show, and a line of advice.

use egui::{Align, Align2, Button, FontId, Label, Layout, Rect, RichText, Sense, Ui, UiBuilder, vec2};
use maquette_host::Host;

use crate::desk::{Desk, Request};
use crate::shortcuts::worded;
use crate::theme;

const BANNER_HEIGHT: f32 = 30.0;
const BUTTON_WIDTH: f32 = 72.0;

pub fn banners(ui: &mut Ui, host: &Host, desk: &Desk, area: Rect) {
    let editing = host.prefab_context().map(|context| {
        (format!("Editing the prefab {} in {}", host.title(), context.title), "Finish", "prefab.finish")
    });
    let isolating = host.command("view.isolate").filter(|command| command.state(host).checked);
    let isolating = isolating.map(|_| ("Isolated: the rest is hidden".to_owned(), "Show all", "view.isolate"));
    for (row, (text, button, command)) in editing.into_iter().chain(isolating).enumerate() {
        ui.painter().rect_stroke(area, 0, (2.0, theme::accent()), egui::StrokeKind::Inside);
        let width = ui.painter().layout_no_wrap(text.clone(), FontId::proportional(13.0), theme::strong()).size().x;
        let size = vec2((width + BUTTON_WIDTH + 32.0).min(area.width()), BANNER_HEIGHT);
        let top = area.center_top() + vec2(0.0, 34.0 + row as f32 * (BANNER_HEIGHT + 4.0));
        let rect = Align2::CENTER_TOP.anchor_size(top, size);
        ui.interact(rect, ui.id().with(command), Sense::CLICK | Sense::DRAG);
        ui.painter().rect(rect, 5, theme::panel(), (1.0, theme::accent()), egui::StrokeKind::Inside);
        let inside = UiBuilder::new().max_rect(rect.shrink(4.0)).layout(Layout::right_to_left(Align::Center));
        let ui = &mut ui.new_child(inside.id_salt(("banner", command)));
        if ui.add_sized([BUTTON_WIDTH, theme::ROW], Button::new(button)).clicked() {
            desk.request(Request::Run(command.into()));
        }
        ui.add_space(6.0);
        ui.add(Label::new(RichText::new(text).color(theme::strong())).truncate());
    }
}

/// Says what to do next, at the foot of `area`. It takes no clicks.
pub fn advise(ui: &Ui, area: Rect, advice: &str) {
    let (painter, advice) = (ui.painter_at(area), &*worded(ui.ctx(), advice));
    // It breaks between keys, and not inside what one of them does.
    let unbroken =
        advice.split("   ").enumerate().map(|(at, part)| part.replace(' ', if at > 0 { "\u{a0}" } else { " " }));
    let (text, font) = (unbroken.collect::<Vec<_>>().join("   "), FontId::proportional(13.0));
    let job = egui::text::LayoutJob::simple(text, font, theme::strong(), area.width() - 40.0);
    let galley = painter.layout_job(egui::text::LayoutJob { halign: Align::Center, ..job });
    let rect = Align2::CENTER_BOTTOM.anchor_size(area.center_bottom() - vec2(0.0, 14.0), galley.size());
    painter.rect_filled(rect.expand2(vec2(8.0, 4.0)), theme::RADIUS, theme::panel().gamma_multiply(0.9));
    painter.galley(rect.center_top(), galley, theme::strong());
    let read_aloud = ui.interact(rect, ui.id().with("advice"), Sense::hover());
    read_aloud.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, advice));
}
