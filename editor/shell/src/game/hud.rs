//! Paints what systems draw over the game.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Color32, FontId, Rect, Sense, Stroke, StrokeKind, TextureHandle, Ui, Vec2, WidgetInfo, WidgetType, pos2};
use maquette_host::{Host, HudItem};
use maquette_model::glam::DVec3;
use maquette_model::{Text, hud};
use maquette_stage::{Bitmap, View};

use crate::points::{points, vector};
use crate::shortcuts::worded;
use crate::theme;

#[derive(Default)]
pub struct Hud {
    /// Each with the pixels that it was made from.
    images: HashMap<Text, (Arc<Bitmap>, TextureHandle)>,
}

impl Hud {
    pub fn show(&mut self, ui: &Ui, host: &Host, screen: Rect) {
        self.images.retain(|_, (bitmap, _)| Arc::strong_count(bitmap) > 1);
        let view = host.play_view();
        host.hud().iter().for_each(|item| self.paint(ui, host, screen, view.as_ref(), item));
    }

    fn image(&mut self, ctx: &egui::Context, host: &Host, asset: &Text) -> Option<egui::TextureId> {
        let bitmap = host.bitmap(Some(asset).filter(|asset| !asset.is_empty())?)?;
        if !self.images.get(asset).is_some_and(|(known, _)| Arc::ptr_eq(known, &bitmap)) {
            let texture = texture(ctx, asset, &bitmap)?;
            self.images.insert(asset.clone(), (bitmap, texture));
        }
        Some(self.images.get(asset)?.1.id())
    }

    fn paint(&mut self, ui: &Ui, host: &Host, screen: Rect, view: Option<&View>, item: &HudItem) {
        let (painter, scale) = (ui.painter_at(screen), screen.height() / hud::HEIGHT as f32);
        let size = points(item.extent) * scale;
        let project = |world: DVec3| Some(screen.min + points(view?.project(world, vector(screen.size()))?));
        let Some(pin) = item.place.map_or(Some(screen.min + screen.size() * points(item.anchor)), project) else {
            return;
        };
        let corner = pin - size * points(item.anchor) + points(item.offset) * scale;
        let rounding = if item.square { 0.0 } else { 4.0 * scale };
        let (rect, mut fill) = (Rect::from_min_size(corner, size), theme::colour(item.fill));
        if let Some(button) = item.button.filter(|_| host.is_playing()) {
            let response = ui.interact(rect.intersect(screen), ui.id().with(("hud", button)), Sense::CLICK);
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, item.text.as_str()));
            fill = if response.hovered() { fill.lerp_to_gamma(Color32::WHITE, 0.15) } else { fill };
            response.clicked().then(|| host.click_in_play(button));
        }
        match self.image(ui.ctx(), host, &item.image) {
            Some(image) => painter.image(image, rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), fill),
            _ => painter.rect_filled(rect, rounding, fill),
        };
        let ink = Stroke::new(item.ink_width as f32 * scale, theme::colour(item.ink));
        if item.lines.is_empty() && !ink.is_empty() {
            painter.rect_stroke(rect, rounding, ink, StrokeKind::Inside);
        }
        let pen = if item.place.is_some() { painter.clone() } else { painter.with_clip_rect(rect) };
        let end = |end: DVec3| item.place.map_or(Some(corner + points(end.truncate()) * scale), |at| project(at + end));
        for (from, to) in item.lines.iter().filter_map(|&[from, to]| end(from).zip(end(to))) {
            pen.line_segment([from, to], ink);
        }
        if !item.text.is_empty() {
            let (font, colour) = ((item.text_height as f32 * scale).clamp(4.0, 400.0), theme::colour(item.text_colour));
            let text = worded(ui.ctx(), &item.text).into_owned();
            let galley = painter.layout(text, FontId::proportional(font), colour, size.x.max(font));
            let at = rect.min + (size - galley.size()) * points(item.text_anchor);
            let shadow = Color32::from_black_alpha(colour.a() / 3 * 2);
            painter.galley_with_override_text_color(at + Vec2::splat(1.5), galley.clone(), shadow);
            painter.galley(at, galley, colour);
        }
    }
}

fn texture(ctx: &egui::Context, asset: &str, bitmap: &Bitmap) -> Option<TextureHandle> {
    let ([width, height], most) = (bitmap.size(), ctx.input(|input| input.max_texture_side) as u32);
    let mut image = image::DynamicImage::from(image::RgbaImage::from_raw(width, height, bitmap.rgba().to_vec())?);
    if width.max(height) > most {
        image = image.thumbnail(most, most);
    }
    let size = [image.width() as usize, image.height() as usize];
    let image = egui::ColorImage::from_rgba_unmultiplied(size, &image.into_rgba8());
    Some(ctx.load_texture(asset, image, Default::default()))
}
