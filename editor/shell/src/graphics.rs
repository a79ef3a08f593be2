//! Turns stages into egui images: viewports, previews and thumbnails.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Color32, Rect, TextureId, pos2};
use maquette_host::Host;
use maquette_model::Id;
use maquette_model::glam::DAffine3;
use maquette_render::{Canvas, RenderError, Renderer, Style};
use maquette_stage::{Part, Stage, View};

use crate::progress;
use crate::thumbnails::{self, Thumbnails};

/// How much of a frame may go to uploading, before the last picture is shown again with a bar over it.
const UPLOADING: std::time::Duration = std::time::Duration::from_millis(200);

struct Surface {
    canvas: Canvas,
    /// Only eframe's frame can give one, so a new surface shows from its second frame.
    texture: Option<TextureId>,
}

pub struct Graphics {
    surfaces: HashMap<egui::Id, Surface>,
    scratch: Canvas,
    pub thumbnails: Thumbnails,
    renderer: Renderer,
}

/// A stage with one object on it.
pub fn stage_of(parts: Vec<Part>) -> Stage {
    let mut stage = Stage::default();
    stage.set(Id::derived(b"preview", 0), DAffine3::IDENTITY, parts);
    stage.settle();
    stage
}

/// The whole pixels that a picture of about this size is drawn with.
pub fn size_of_picture(pixels: egui::Vec2) -> [u32; 2] {
    [pixels.x, pixels.y].map(|side| side.round().max(1.0) as u32)
}

impl Graphics {
    pub fn new(gl: Arc<eframe::glow::Context>) -> Result<Self, RenderError> {
        let renderer = Renderer::new(gl)?;
        let (surfaces, thumbnails) = Default::default();
        Ok(Self { surfaces, scratch: renderer.canvas()?, thumbnails, renderer })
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
        self.stretch(ui, id, (rect.size() * ui.pixels_per_point(), rect), stage, view, style)
    }

    /// The same, drawn with so many pixels however large the rectangle is.
    pub fn stretch(
        &mut self,
        ui: &egui::Ui,
        id: egui::Id,
        (pixels, rect): (egui::Vec2, Rect),
        stage: &Stage,
        view: &View,
        style: &Style,
    ) -> Result<(), RenderError> {
        let size = size_of_picture(pixels);
        let surface = match self.surfaces.entry(id) {
            std::collections::hash_map::Entry::Occupied(entry) => entry.into_mut(),
            std::collections::hash_map::Entry::Vacant(entry) => {
                entry.insert(Surface { canvas: self.renderer.canvas()?, texture: None })
            }
        };
        let unfinished = self.renderer.prepare(&mut surface.canvas, stage, style, UPLOADING)?;
        if unfinished.is_none() {
            self.renderer.draw(&mut surface.canvas, stage, view, size, style)?;
        }
        if let Some(texture) = surface.texture {
            ui.painter().image(texture, rect, Rect::from_min_max(pos2(0.0, 1.0), pos2(1.0, 0.0)), Color32::WHITE);
        }
        unfinished.inspect(|&fraction| progress::over_picture(ui, rect, fraction));
        Ok(())
    }

    pub fn end_frame(&mut self, ctx: &egui::Context, frame: &mut eframe::Frame, host: &Host) {
        for surface in self.surfaces.values_mut().filter(|surface| surface.texture.is_none()) {
            surface.texture = Some(frame.register_native_glow_texture(surface.canvas.texture()));
            ctx.request_repaint();
        }
        self.thumbnails.end_frame(ctx, host, |stage, view| {
            self.renderer.draw(&mut self.scratch, stage, view, [thumbnails::PIXELS; 2], &Style::PREVIEW)?;
            Ok(self.scratch.pixels())
        });
    }
}
