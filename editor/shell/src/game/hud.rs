//! Paints what systems draw over the game.

use std::collections::HashMap;

use egui::{Color32, FontId, Rect, Sense, TextureHandle, Ui, Vec2, WidgetInfo, WidgetType, pos2, vec2};
use maquette_host::{Error, Host, HudItem, Result};
use maquette_model::Text;
use maquette_model::glam::DVec2;

use crate::theme;

/// The height of the screen that items are measured on.
const HEIGHT: f32 = 720.0;

#[derive(Default)]
pub struct Hud {
    /// `None` for one that cannot be read.
    images: HashMap<Text, Option<TextureHandle>>,
    /// The scene and the revision of its assets that they are from.
    source: (u64, u64),
}

fn points(vector: DVec2) -> Vec2 {
    vec2(vector.x as f32, vector.y as f32)
}

impl Hud {
    pub fn show(&mut self, ui: &Ui, host: &Host, screen: Rect) {
        let source = (host.scene_serial(), host.asset_revision());
        if std::mem::replace(&mut self.source, source) != source {
            self.images.clear();
        }
        host.hud().iter().for_each(|item| self.paint(ui, host, screen, item));
    }

    fn paint(&mut self, ui: &Ui, host: &Host, screen: Rect, item: &HudItem) {
        let (painter, scale) = (ui.painter_at(screen), screen.height() / HEIGHT);
        let size = points(item.extent) * scale;
        let corner = screen.min + (screen.size() - size) * points(item.anchor) + points(item.offset) * scale;
        let (rect, mut fill) = (Rect::from_min_size(corner, size), theme::colour(item.fill));
        if let Some(button) = item.button.filter(|_| host.is_playing()) {
            let response = ui.interact(rect.intersect(screen), ui.id().with(("hud", button)), Sense::CLICK);
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, item.text.as_str()));
            fill = if response.hovered() { fill.lerp_to_gamma(Color32::WHITE, 0.15) } else { fill };
            response.clicked().then(|| host.click_in_play(button));
        }
        let load = || host.console().report(texture(ui.ctx(), host, &item.image));
        match (!item.image.is_empty()).then(|| self.images.entry(item.image.clone()).or_insert_with(load).clone()) {
            Some(Some(image)) => {
                painter.image(image.id(), rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), fill)
            }
            _ => painter.rect_filled(rect, 4.0 * scale, fill),
        };
        if !item.text.is_empty() {
            let (font, colour) = ((item.text_height as f32 * scale).clamp(4.0, 400.0), theme::colour(item.text_colour));
            let galley = painter.layout(item.text.to_string(), FontId::proportional(font), colour, size.x.max(font));
            let at = rect.min + (size - galley.size()) * points(item.text_anchor);
            let shadow = Color32::from_black_alpha(colour.a() / 3 * 2);
            painter.galley_with_override_text_color(at + Vec2::splat(1.5), galley.clone(), shadow);
            painter.galley(at, galley, colour);
        }
    }
}

fn texture(ctx: &egui::Context, host: &Host, asset: &str) -> Result<TextureHandle> {
    let path = host.resolve_asset(asset).ok_or_else(|| Error::refused(format!("the image {asset:?} is not a file")))?;
    host.watch_asset(&path);
    let mut image = image::open(&path).map_err(|error| Error::file(&path, error))?;
    let most = ctx.input(|input| input.max_texture_side) as u32;
    if image.width().max(image.height()) > most {
        image = image.thumbnail(most, most);
    }
    let size = [image.width() as usize, image.height() as usize];
    Ok(ctx.load_texture(asset, egui::ColorImage::from_rgba_unmultiplied(size, &image.into_rgba8()), Default::default()))
}
