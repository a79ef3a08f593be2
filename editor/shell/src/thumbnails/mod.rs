//! Small pictures of assets. Only those in sight are asked for, a few at a time, and nothing waits for them.

mod darkroom;

use std::collections::HashMap;
use std::time::{Duration, Instant};

use egui::{Align2, Color32, FontId, Rect, TextureHandle};
use image::RgbaImage;
use maquette_host::{Host, Portrait};
use maquette_model::asset;
use maquette_render::RenderError;
use maquette_stage::{Bounds, Stage, View};

use crate::desk::Desk;
use crate::graphics::stage_of;
use crate::theme;
use darkroom::{Answer, Darkroom, Job, Sources};

pub const PIXELS: u32 = 128;
/// How long a frame may spend drawing them. At least one is always made.
const BUDGET: Duration = Duration::from_millis(20);
/// How many may be looked for on disk, and how many loading, so that scrolling past a thousand queues none of them.
const ASKED: usize = 24;
const LOADING: usize = 4;
/// 64 MB of them.
const KEPT: usize = 1_000;

#[derive(Clone, Default)]
enum Thumbnail {
    #[default]
    Waiting,
    Ready(TextureHandle),
    /// There is nothing to see.
    Blank,
    Failed(String),
}

/// The revision of the files, and the scene that references are relative to.
type Moment = (u64, u64);

#[derive(Default)]
struct Entry {
    /// An old one stays until the new one is ready.
    thumbnail: Thumbnail,
    /// What it is kept under on disk.
    key: String,
    sources: Sources,
    /// When it was last looked for.
    checked: Option<Moment>,
    must_be_drawn: bool,
    /// The frame on which it was last shown.
    shown: u64,
}

#[derive(Default)]
pub struct Thumbnails {
    entries: HashMap<String, Entry>,
    /// Shown on this frame, in order.
    in_sight: Vec<String>,
    asked: Vec<String>,
    loading: Vec<String>,
    darkroom: Option<Darkroom>,
}

/// Paints an asset's thumbnail, or the icon until there is one. Gives why there will be none, if that is a fault.
pub fn paint(ui: &egui::Ui, desk: &Desk, rect: Rect, asset: &str, icon: &str, colour: Color32) -> Option<String> {
    let glyph = |icon: &str, colour| {
        let font = FontId::proportional((rect.height() * 0.6).round().max(12.0));
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, theme::icon(icon), font, colour);
    };
    let mut graphics = desk.graphics.borrow_mut();
    let graphics = graphics.as_mut().filter(|_| !asset.is_empty());
    match graphics.map_or(Thumbnail::Blank, |graphics| graphics.thumbnails.show(ui.ctx(), asset)) {
        Thumbnail::Ready(texture) => {
            let fitted = Rect::from_center_size(rect.center(), texture.size_vec2() * rect.height() / PIXELS as f32);
            egui::Image::new(&texture).corner_radius(theme::RADIUS).paint_at(ui, fitted);
        }
        Thumbnail::Waiting => glyph(icon, theme::weak().gamma_multiply(0.4)),
        Thumbnail::Blank => glyph(icon, colour),
        Thumbnail::Failed(cause) => {
            glyph("warning", theme::warning());
            return Some(cause);
        }
    }
    None
}

/// What to fit into a picture of an asset. A material's sample is round, so the corners of its box would be wasted.
pub fn framed(host: &Host, asset: &str, stage: &Stage) -> Option<Bounds> {
    let (bounds, share) = (stage.bounds()?, if host.asset_kind(asset) == Some(asset::MATERIAL) { 0.7 } else { 1.0 });
    Some(Bounds { min: bounds.centre().lerp(bounds.min, share), max: bounds.centre().lerp(bounds.max, share) })
}

impl Thumbnails {
    fn show(&mut self, ctx: &egui::Context, asset: &str) -> Thumbnail {
        self.in_sight.push(asset.into());
        let entry = self.entries.entry(asset.into()).or_default();
        entry.shown = ctx.cumulative_frame_nr();
        entry.thumbnail.clone()
    }

    /// Takes the pictures that are in sight a step further. `photograph` gives the pixels of a stage.
    pub fn end_frame(
        &mut self,
        ctx: &egui::Context,
        host: &Host,
        mut photograph: impl FnMut(&Stage, &View) -> Result<Vec<u8>, RenderError>,
    ) {
        let Self { entries, in_sight, asked, loading, darkroom } = self;
        let darkroom = darkroom.get_or_insert_with(|| Darkroom::start(ctx, host));
        for (asset, answer) in darkroom.answers.try_iter() {
            asked.retain(|other| *other != asset);
            entries.entry(asset).and_modify(|entry| entry.take(ctx, answer));
        }
        let now = (host.files_revision(), host.scene_serial());
        for asset in in_sight.drain(..) {
            let is_under_way = asked.contains(&asset) || loading.contains(&asset);
            match entries.get_mut(&asset).filter(|_| !is_under_way) {
                Some(entry) if entry.must_be_drawn => loading.extend((loading.len() < LOADING).then_some(asset)),
                Some(entry) if entry.checked != Some(now) && asked.len() < ASKED => {
                    entry.checked = Some(now);
                    asked.extend(darkroom.ask(entry.search(host, &asset)).then_some(asset));
                }
                _ => {}
            }
        }
        let started = Instant::now();
        loading.retain(|asset| {
            if started.elapsed() > BUDGET {
                ctx.request_repaint();
                return true;
            }
            let Some(portrait) = host.portrait(asset) else { return true };
            let entry = entries.entry(asset.clone()).or_default();
            let drawn = portrait.and_then(|Portrait { parts, sources }| {
                let stage = stage_of(parts);
                let Some(bounds) = framed(host, asset, &stage) else { return Ok(None) };
                let is_picture = stage.has_flats() && bounds.max.z - bounds.min.z <= bounds.radius() * 1e-3;
                let view = if is_picture { View::facing(bounds, 1.0) } else { View::framing(bounds, 1.0) };
                let pixels = photograph(&stage, &view).map_err(|error| error.to_string())?;
                Ok(RgbaImage::from_raw(PIXELS, PIXELS, pixels).zip(Some(sources)))
            });
            match drawn {
                Ok(Some((picture, sources))) => {
                    if !sources.is_empty() {
                        darkroom.ask(Job::Keep {
                            key: entry.key.clone(),
                            picture: picture.clone(),
                            sources: sources.clone(),
                        });
                    }
                    entry.take(ctx, Answer::Found(picture, sources));
                }
                Ok(None) => entry.settle(ctx, Thumbnail::Blank, Vec::new()),
                Err(cause) => entry.take(ctx, Answer::Failed(cause)),
            }
            false
        });
        if entries.len() > KEPT {
            entries.retain(|_, entry| entry.shown == ctx.cumulative_frame_nr());
        }
    }
}

impl Entry {
    fn search(&mut self, host: &Host, asset: &str) -> Job {
        let file = host.resolve_asset(asset);
        let name = file.as_ref().map_or(asset.into(), |file| file.to_string_lossy());
        let key = format!("{} {name}#{}", env!("CARGO_PKG_VERSION"), asset::split_fragment(asset).1);
        if std::mem::replace(&mut self.key, key.clone()) != key {
            self.sources.clear();
        }
        let image = host.image_source(asset).filter(|_| host.asset_kind(asset) == Some(asset::IMAGE));
        Job::Find { asset: asset.into(), key, known: self.sources.clone(), image }
    }

    fn take(&mut self, ctx: &egui::Context, answer: Answer) {
        match answer {
            Answer::Same => {}
            // One that was forgotten since it was asked for has no key yet, and is asked for again.
            Answer::Missing => self.must_be_drawn = self.checked.is_some(),
            Answer::Failed(cause) => self.settle(ctx, Thumbnail::Failed(cause), Vec::new()),
            Answer::Found(picture, sources) => {
                let size = [picture.width(), picture.height()].map(|side| side as usize);
                let image = egui::ColorImage::from_rgba_unmultiplied(size, &picture);
                let texture = ctx.load_texture("thumbnail", image, egui::TextureOptions::LINEAR);
                self.settle(ctx, Thumbnail::Ready(texture), sources);
            }
        }
    }

    fn settle(&mut self, ctx: &egui::Context, thumbnail: Thumbnail, sources: Sources) {
        (self.thumbnail, self.sources, self.must_be_drawn) = (thumbnail, sources, false);
        ctx.request_repaint();
    }
}
