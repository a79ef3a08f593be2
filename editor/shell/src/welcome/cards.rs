//! The things to click on the welcome screen.

use egui::text::LayoutJob;
use egui::{
    Align2, Color32, CornerRadius, FontId, Pos2, Rect, Response, Sense, TextureHandle, Ui, WidgetInfo, WidgetType, vec2,
};

use crate::theme;

const RADIUS: CornerRadius = CornerRadius::same(5);
const PADDING: f32 = 9.0;
/// The room under a picture for a title and two lines.
const CAPTION: f32 = 62.0;

pub struct Card<'a> {
    pub icon: &'a str,
    pub title: &'a str,
    pub detail: &'a str,
}

impl Card<'_> {
    /// A large button, with its detail under its title.
    pub fn large(&self, ui: &mut Ui) -> Response {
        let response = self.ground(ui, vec2(ui.available_width(), 46.0), theme::hovered().gamma_multiply(0.7));
        let rect = response.rect;
        glyph(ui, rect.left_center() + vec2(22.0, 0.0), self.icon, 22.0, theme::accent());
        self.caption(ui, rect.with_min_x(rect.left() + 44.0).shrink2(vec2(0.0, 6.0)), 1);
        response
    }

    /// One line, with its detail after its title.
    pub fn line(&self, ui: &mut Ui) -> Response {
        let response = self.ground(ui, vec2(ui.available_width(), 24.0), Color32::TRANSPARENT);
        let rect = response.rect;
        glyph(ui, rect.left_center() + vec2(12.0, 0.0), self.icon, 14.0, theme::weak());
        let mut job = LayoutJob::simple_singleline(self.title.into(), FontId::proportional(13.0), theme::text());
        job.append(self.detail, 8.0, egui::TextFormat::simple(FontId::proportional(13.0), theme::weak()));
        job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width() - 32.0);
        let galley = ui.painter().layout_job(job);
        ui.painter().galley(rect.left_center() + vec2(26.0, -galley.size().y / 2.0), galley, theme::text());
        response
    }

    /// A picture of 16 by 9, or else the icon, over its title and detail.
    pub fn pictured(&self, ui: &mut Ui, width: f32, picture: Option<&TextureHandle>) -> Response {
        let height = (width * 9.0 / 16.0).round();
        let response = self.ground(ui, vec2(width, height + CAPTION), theme::hovered().gamma_multiply(0.7));
        let (top, words) = response.rect.split_top_bottom_at_y(response.rect.top() + height);
        let corners = CornerRadius { sw: 0, se: 0, ..RADIUS };
        ui.painter().rect_filled(top, corners, theme::well());
        match picture {
            Some(picture) => egui::Image::new(picture).corner_radius(corners).paint_at(ui, top),
            None => glyph(ui, top.center(), self.icon, 32.0, theme::weak()),
        }
        self.caption(ui, words.with_min_x(words.left() + PADDING).shrink2(vec2(0.0, 6.0)), 2);
        response
    }

    fn ground(&self, ui: &mut Ui, size: egui::Vec2, resting: Color32) -> Response {
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, self.title));
        ui.ctx().accesskit_node_builder(response.id, |node| node.set_description(self.detail));
        let fill = if response.hovered() { ui.visuals().widgets.hovered.bg_fill } else { resting };
        ui.painter().rect_filled(rect, RADIUS, fill);
        response.on_hover_cursor(egui::CursorIcon::PointingHand)
    }

    fn caption(&self, ui: &Ui, rect: Rect, detail_rows: usize) {
        let lines =
            [(self.title, 14.0, theme::strong(), 1, 0.0), (self.detail, 11.5, theme::weak(), detail_rows, 19.0)];
        for (text, size, colour, rows, drop) in lines {
            let mut job = LayoutJob::simple(text.into(), FontId::proportional(size), colour, rect.width() - PADDING);
            job.wrap.max_rows = rows;
            ui.painter().galley(rect.min + vec2(0.0, drop), ui.painter().layout_job(job), colour);
        }
    }
}

fn glyph(ui: &Ui, centre: Pos2, icon: &str, size: f32, colour: Color32) {
    ui.painter().text(centre, Align2::CENTER_CENTER, theme::icon(icon), FontId::proportional(size), colour);
}
