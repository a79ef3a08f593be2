//! Turns stages into egui images: viewports, previews and thumbnails.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Color32, Rect, TextureHandle, TextureId, pos2};
use maquette_host::{Host, PropState};
use maquette_model::glam::DAffine3;
use maquette_model::{Colour, Id};
use maquette_render::{Canvas, RenderError, Renderer, Style};
use maquette_stage::{Part, Prop, Stage, View};

const THUMBNAIL_PIXELS: u32 = 128;
/// How long a frame may spend on thumbnails. At least one is always made.
const THUMBNAIL_BUDGET: Duration = Duration::from_millis(20);
/// How many models may be loading for thumbnails, so that scrolling past a thousand queues none of them.
const THUMBNAILS_LOADING: usize = 6;
/// 64 MB of them.
const THUMBNAILS_KEPT: usize = 1_000;

struct Surface {
    canvas: Canvas,
    /// Only eframe's frame can give one, so a new surface shows from its second frame.
    texture: Option<TextureId>,
}

#[derive(Clone)]
pub enum Thumbnail {
    Waiting,
    Ready(TextureHandle),
    Failed(String),
}

pub struct Graphics {
    surfaces: HashMap<egui::Id, Surface>,
    scratch: Canvas,
    /// With the frame on which each was last shown.
    thumbnails: HashMap<String, (Thumbnail, u64)>,
    /// What the thumbnails were made from.
    asset_revision: u64,
    wanted: Vec<String>,
    loading: Vec<String>,
    renderer: Renderer,
}

/// A stage with one model on it.
pub fn stage_of(prop: Arc<Prop>) -> Stage {
    let mut stage = Stage::default();
    let part = Part::Model { prop, object_from_model: DAffine3::IDENTITY, tint: Colour::WHITE, guide: false };
    stage.set(Id::derived(b"preview", 0), DAffine3::IDENTITY, vec![part]);
    stage.settle();
    stage
}

impl Graphics {
    pub fn new(gl: Arc<eframe::glow::Context>) -> Result<Self, RenderError> {
        let renderer = Renderer::new(gl)?;
        let (surfaces, thumbnails) = Default::default();
        Ok(Self {
            surfaces,
            scratch: renderer.canvas()?,
            thumbnails,
            asset_revision: 0,
            wanted: Vec::new(),
            loading: Vec::new(),
            renderer,
        })
    }

    /// Whether smooth edges cost enough to be left until things are still.
    pub fn is_slow(&self) -> bool {
        self.renderer.is_software()
    }

    /// Paints a stage in `rect`. It is drawn again only if something about it has changed.
    pub fn show(
        &mut self,
        ui: &egui::Ui,
        id: egui::Id,
        rect: Rect,
        stage: &Stage,
        view: &View,
        style: &Style,
    ) -> Result<(), RenderError> {
        let size = [rect.width(), rect.height()].map(|points| (points * ui.pixels_per_point()).round().max(1.0) as u32);
        let surface = match self.surfaces.entry(id) {
            std::collections::hash_map::Entry::Occupied(entry) => entry.into_mut(),
            std::collections::hash_map::Entry::Vacant(entry) => {
                entry.insert(Surface { canvas: self.renderer.canvas()?, texture: None })
            }
        };
        self.renderer.draw(&mut surface.canvas, stage, view, size, style)?;
        if let Some(texture) = surface.texture {
            ui.painter().image(texture, rect, Rect::from_min_max(pos2(0.0, 1.0), pos2(1.0, 0.0)), Color32::WHITE);
        }
        Ok(())
    }

    pub fn thumbnail(&mut self, ctx: &egui::Context, asset: &str) -> Thumbnail {
        if let Some((thumbnail, shown)) = self.thumbnails.get_mut(asset) {
            *shown = ctx.cumulative_frame_nr();
            return thumbnail.clone();
        }
        self.wanted.push(asset.into());
        Thumbnail::Waiting
    }

    pub fn end_frame(&mut self, ctx: &egui::Context, frame: &mut eframe::Frame, host: &Host) {
        for surface in self.surfaces.values_mut().filter(|surface| surface.texture.is_none()) {
            surface.texture = Some(frame.register_native_glow_texture(surface.canvas.texture()));
            ctx.request_repaint();
        }
        if std::mem::replace(&mut self.asset_revision, host.asset_revision()) != host.asset_revision() {
            self.thumbnails.clear();
            ctx.request_repaint();
        }
        for asset in std::mem::take(&mut self.wanted) {
            if self.loading.len() < THUMBNAILS_LOADING && !self.loading.contains(&asset) {
                self.loading.push(asset);
            }
        }
        let started = Instant::now();
        for asset in std::mem::take(&mut self.loading) {
            let thumbnail = match host.prop(&asset) {
                PropState::Ready(prop) if started.elapsed() < THUMBNAIL_BUDGET => self.photograph(ctx, &asset, prop),
                PropState::Failed(cause) => Thumbnail::Failed(cause),
                _ => {
                    self.loading.push(asset);
                    continue;
                }
            };
            host.release_prop(&asset);
            self.thumbnails.insert(asset, (thumbnail, ctx.cumulative_frame_nr()));
            ctx.request_repaint();
        }
        if started.elapsed() >= THUMBNAIL_BUDGET {
            ctx.request_repaint();
        }
        if self.thumbnails.len() > THUMBNAILS_KEPT {
            let now = ctx.cumulative_frame_nr();
            self.thumbnails.retain(|_, (_, shown)| *shown == now);
        }
    }

    fn photograph(&mut self, ctx: &egui::Context, asset: &str, prop: Arc<Prop>) -> Thumbnail {
        let stage = stage_of(prop);
        let Some(bounds) = stage.bounds() else { return Thumbnail::Failed(format!("{asset}: it has no triangles")) };
        let size = [THUMBNAIL_PIXELS; 2];
        if let Err(error) =
            self.renderer.draw(&mut self.scratch, &stage, &View::framing(bounds, 1.0), size, &Style::PREVIEW)
        {
            return Thumbnail::Failed(error.to_string());
        }
        let image = egui::ColorImage::from_rgba_unmultiplied(size.map(|side| side as usize), &self.scratch.pixels());
        Thumbnail::Ready(ctx.load_texture(asset, image, egui::TextureOptions::LINEAR))
    }
}
