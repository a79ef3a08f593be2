//! The textures of the pictures on canvases, each uploaded once and kept while it is in use.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use egui::{ColorImage, Context, TextureFilter, TextureHandle, TextureId, TextureOptions};
use image::RgbaImage;
use maquette_host::Host;
use maquette_host::marks::{Picture, Pixels};
use maquette_model::glam::DVec2;
use maquette_stage::Bitmap;

/// How many frames an unused asset is kept for, so that a ghost which comes and goes is not uploaded each time.
const PATIENCE: u64 = 600;
const CHECKER: [u8; 16] = [255, 0, 255, 255, 20, 0, 20, 255, 20, 0, 20, 255, 255, 0, 255, 255];

#[derive(Clone)]
struct Uploaded {
    texture: TextureHandle,
    /// What it was made from. This also keeps that address from being used again.
    source: Option<Weak<Bitmap>>,
    /// The frame after which it is dropped.
    until: u64,
}

#[derive(Clone, Default)]
struct Pictures {
    uploaded: HashMap<egui::Id, Uploaded>,
    swept: u64,
}

/// A picture's texture, and its size in pixels unless the checker stands in for it.
pub fn texture(ctx: &Context, host: &Host, picture: &Picture) -> (TextureId, Option<DVec2>) {
    let (bitmap, made) = match &picture.pixels {
        Pixels::Asset(asset) => ((!asset.is_empty()).then(|| host.bitmap(asset)).flatten(), None),
        Pixels::Made(width, rgba) => (None, Some(([*width, (rgba.len() / 4) as u32 / width], rgba.as_slice()))),
    };
    let pixels = bitmap.as_ref().map(|bitmap| (bitmap.size(), bitmap.rgba())).or(made);
    let key = egui::Id::new((bitmap.as_ref().map(|bitmap| Arc::as_ptr(bitmap).addr()), made, picture.smooth));
    let now = ctx.cumulative_frame_nr();
    let kept = with(ctx, |pictures| {
        if std::mem::replace(&mut pictures.swept, now) != now {
            let is_alive = |one: &Uploaded| one.source.as_ref().is_none_or(|source| source.strong_count() > 0);
            pictures.uploaded.retain(|_, one| one.until >= now && is_alive(one));
        }
        pictures.uploaded.remove(&key).map(|one| one.texture)
    });
    let texture = kept.unwrap_or_else(|| upload(ctx, pixels.unwrap_or(([2, 2], &CHECKER)), picture.smooth));
    let (id, until) = (texture.id(), now + if made.is_some() { 1 } else { PATIENCE });
    let uploaded = Uploaded { texture, source: bitmap.as_ref().map(Arc::downgrade), until };
    with(ctx, |pictures| pictures.uploaded.insert(key, uploaded));
    (id, pixels.map(|(size, _)| size.map(f64::from).into()))
}

fn with<T>(ctx: &Context, body: impl FnOnce(&mut Pictures) -> T) -> T {
    ctx.data_mut(|data| body(data.get_temp_mut_or_default(egui::Id::NULL)))
}

fn upload(ctx: &Context, ([width, height], rgba): ([u32; 2], &[u8]), smooth: bool) -> TextureHandle {
    let longest = ctx.input(|input| input.max_texture_side) as u32;
    let size = [width, height].map(|side| side.min(longest));
    let whole = (size != [width, height]).then(|| RgbaImage::from_raw(width, height, rgba.to_vec())).flatten();
    let shrunk = whole.map(|whole| image::imageops::thumbnail(&whole, size[0], size[1]));
    let pixels = ColorImage::from_rgba_unmultiplied(size.map(|side| side as usize), shrunk.as_deref().unwrap_or(rgba));
    let magnification = if smooth { TextureFilter::Linear } else { TextureFilter::Nearest };
    ctx.load_texture("picture", pixels, TextureOptions { magnification, ..TextureOptions::LINEAR })
}
