//! The order in which a picture is drawn.

use std::sync::Arc;
use std::time::Duration;

use maquette_model::Colour;
use maquette_stage::{Stage, View};
use three_d::core::{DepthTest, RenderStates};

use crate::batch::Uploader;
use crate::draws::{self, Wanted};
use crate::eye::Eye;
use crate::gl::{self, Geometry, Gl, Multisampled, Program};
use crate::lighting::{Lamps, Lighting};
use crate::overlays::Overlays;
use crate::resident::Residents;
use crate::surfaces::{Pass, Surfaces};
use crate::tiles::Tiles;
use crate::{Background, Canvas, RenderError, Shading, Statistics, Style, backdrop, flats, lines, outline};

/// Merging costs about 40 bytes for each triangle, so a stage with more than this many is instanced throughout.
const MERGED_TRIANGLES: u64 = 16_000_000;
/// A picture with more pixels is not anti-aliased, which would take over a gigabyte.
const MULTISAMPLED_PIXELS: u64 = 1 << 25;
const WIRE: Colour = Colour::hex(0xa9_b4c8).with_alpha(0.4);
const HIGHLIGHTED_WIRE: Colour = Colour::hex(0xff_a53d);

/// Draws stages on canvases, and holds the shaders, meshes and textures that they share.
pub struct Renderer {
    gl: Gl,
    residents: Residents,
    surfaces: Surfaces,
    tiles: Tiles,
    screen: Geometry,
    sky: Program,
    grid: Program,
    lines: Program,
    outline: Program,
}

impl Renderer {
    /// `gl` must be current on the calling thread whenever the renderer or one of its canvases is used or dropped.
    pub fn new(gl: Arc<three_d::context::Context>) -> Result<Self, RenderError> {
        let gl = Gl::new(gl)?;
        tidily(&gl, || {
            Ok(Self {
                gl: gl.clone(),
                residents: Residents::default(),
                surfaces: Surfaces::new(&gl),
                tiles: Tiles::new(&gl)?,
                screen: Geometry::screen(&gl)?,
                sky: Program::new(&gl, backdrop::SKY_SHADER)?,
                grid: Program::new(&gl, backdrop::GRID_SHADER)?,
                lines: Program::new(&gl, lines::SHADER)?,
                outline: Program::new(&gl, outline::SHADER)?,
            })
        })
    }

    /// Whether the CPU does the drawing, so that every pixel counts.
    pub fn is_software(&self) -> bool {
        self.gl.software
    }

    /// How many meshes, and how many textures, it holds.
    pub fn resident(&self) -> (usize, usize) {
        self.residents.counts()
    }

    /// A new canvas.
    pub fn canvas(&self) -> Result<Canvas, RenderError> {
        tidily(&self.gl, || Canvas::new(&self.gl))
    }

    /// Draws a settled `stage` on `canvas`, unless it shows just that already. Says whether it drew.
    ///
    /// No framebuffer is bound afterwards, and GL's viewport is the caller's to set.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        stage: &Stage,
        view: &View,
        size: [u32; 2],
        style: &Style,
    ) -> Result<bool, RenderError> {
        let shown = Some(([stage.revision(), stage.scenery().revision()], *view, size, *style));
        if canvas.shown == shown {
            return Ok(false);
        }
        if size.iter().any(|side| !(1..=self.gl.longest).contains(side)) {
            return Err(RenderError::Size { width: size[0], height: size[1], limit: self.gl.longest });
        }
        (canvas.shown, canvas.put_off, canvas.statistics) = (None, None, Statistics::default());
        tidily(&self.gl.clone(), || self.paint(canvas, stage, &Eye::new(view, size), size, style))?;
        canvas.shown = shown;
        Ok(true)
    }

    /// Spends about `budget` on copying `stage` to `canvas`, which [`draw`](Self::draw) would do all at once. Gives how
    /// far that is, from 0 to 1, or `None` when it is time to draw. A stage that keeps changing is not put off twice.
    pub fn prepare(
        &mut self,
        canvas: &mut Canvas,
        stage: &Stage,
        style: &Style,
        budget: Duration,
    ) -> Result<Option<f64>, RenderError> {
        let revision = stage.revision();
        let is_shown =
            canvas.shown.is_some_and(|(shown, _, _, old)| shown[0] == revision && old.shading == style.shading);
        if is_shown || canvas.put_off.is_some_and(|earlier| earlier != revision) {
            return Ok(None);
        }
        canvas.shown = None;
        let mut uploader = uploader(&self.gl, &mut self.residents, canvas, stage, style);
        let fraction = tidily(&self.gl, || canvas.follow_chunks(stage, &mut uploader, budget))?;
        canvas.put_off = fraction.map(|_| revision);
        Ok(fraction)
    }

    /// Waits until all that has been drawn is in its canvas. Only timing a frame needs this.
    pub fn finish(&self) {
        self.gl.finish();
    }

    fn paint(
        &mut self,
        canvas: &mut Canvas,
        stage: &Stage,
        eye: &Eye,
        size: [u32; 2],
        style: &Style,
    ) -> Result<(), RenderError> {
        let gl = &self.gl;
        self.residents.sweep();
        let (shaded, wired) = (style.shading == Shading::Shaded, style.shading == Shading::Wireframe);
        let mut uploader = uploader(gl, &mut self.residents, canvas, stage, style);
        canvas.follow(stage, &mut uploader)?;
        let Canvas { picture, multisampled, silhouette, shadow, chunks, patches, statistics, .. } = canvas;
        let scenery = stage.scenery().patches().iter().filter_map(|patch| patches.get(&patch.key));
        let chunks = &chunks.iter().chain(scenery).collect::<Vec<_>>();
        self.surfaces.overlays = Overlays::new(gl, &mut self.residents, stage, eye, style.guides)?;

        let lighting = Lighting::new(stage, eye);
        if shaded && lighting.lookup == Lamps::Tiled {
            self.tiles.fill(&lighting.lamps, eye)?;
        }
        if let Some(sun) = lighting.suns.first().filter(|_| shaded && lighting.shadows) {
            let revision = [stage.content_revision(), stage.scenery().solid_revision()];
            statistics.shadows_drawn = shadow.update(&mut self.surfaces, chunks, revision, sun.towards, eye)?;
        }

        picture.resize(size)?;
        multisampled.take_if(|target| target.size() != size);
        let antialias = style.antialias && u64::from(size[0]) * u64::from(size[1]) <= MULTISAMPLED_PIXELS;
        if antialias && multisampled.is_none() {
            *multisampled = Some(Multisampled::new(gl, size)?);
        }
        let multisampled = multisampled.as_ref().filter(|_| antialias);
        let drafting = wired || (style.guides && backdrop::faced_axis(eye).is_some());
        let background = match style.background {
            Background::Sky if drafting => Background::Flat(backdrop::PAPER),
            asked => asked,
        };
        let backing = match background {
            Background::Sky => [0.0, 0.0, 0.0, 1.0],
            Background::Flat(colour) => colour.with_alpha(1.0).0.map(|channel| channel as f32),
            Background::Clear => [0.0; 4],
        };
        multisampled.map_or_else(|| picture.start(backing), |target| target.start(backing));

        let wanted = Wanted { guides: style.guides, singly: gl.software && !wired, ..Wanted::default() };
        let draws = draws::visible(chunks, eye, wanted);
        let flats = flats::visible(chunks, stage, eye, style.guides);
        let (mut outlined, mut outlined_flats) = (Vec::new(), Vec::new());
        if style.guides {
            outlined_flats.extend(flats.iter().copied().filter(|flat| flat.is_outlined(stage)));
            outlined = draws::visible(chunks, eye, Wanted { outlined: true, ..wanted });
        }
        let soft = style.antialias || !gl.software;
        let pass =
            if shaded { Pass::Colour { lighting: &lighting, tiles: &self.tiles, shadow, soft } } else { Pass::Unlit };
        let filled = || draws.iter().filter(|draw| !wired || draw.batch.manner.guide);
        statistics.draws = draws.len() + flats.len();
        gl.states(RenderStates { depth_test: DepthTest::Less, ..RenderStates::default() });
        statistics.triangles = self.surfaces.draw(filled().filter(|draw| !draw.batch.manner.blended), eye, &pass)?;
        if background == Background::Sky {
            backdrop::sky(gl, &self.sky, &self.screen, eye, stage);
        }
        if style.grid {
            backdrop::grid(gl, &self.grid, &self.screen, eye, style.grid_step);
        }
        gl.states(gl::OVERLAY);
        // Flat pictures would hide the guides that lie on them, so those then come last.
        let (translucent, late): (Vec<_>, Vec<_>) = (filled().rev().filter(|draw| draw.batch.manner.blended))
            .partition(|draw| flats.is_empty() || !draw.batch.manner.guide);
        statistics.triangles += self.surfaces.draw(translucent, eye, &pass)?;
        if !flats.is_empty() {
            gl.states(RenderStates { blend: gl::PREMULTIPLIED, ..gl::OVERLAY });
            statistics.triangles += self.surfaces.flats.draw(gl, &flats, eye, false)?;
            gl.states(gl::OVERLAY);
            statistics.triangles += self.surfaces.draw(late, eye, &pass)?;
        }
        if wired {
            for (draws, colour) in [(&draws, WIRE), (&outlined, HIGHLIGHTED_WIRE)] {
                let solids = draws.iter().filter(|draw| !draw.batch.manner.guide);
                self.surfaces.draw(solids, eye, &Pass::Edges(colour))?;
            }
            outlined.retain(|draw| draw.batch.manner.guide);
        }
        if style.guides {
            lines::draw(gl, &self.lines, eye, chunks);
        }

        let has_outline = !outlined.is_empty() || !outlined_flats.is_empty();
        if let Some(multisampled) = multisampled {
            multisampled.resolve(picture, has_outline);
        }
        if has_outline {
            let outlined = (outlined.as_slice(), outlined_flats.as_slice());
            outline::draw(&mut self.surfaces, (&self.outline, &self.screen), outlined, eye, silhouette, picture)?;
        }
        Ok(())
    }
}

/// Empties `canvas` of what was uploaded in a form that does not suit `style`.
fn uploader<'a>(
    gl: &'a Gl,
    residents: &'a mut Residents,
    canvas: &mut Canvas,
    stage: &Stage,
    style: &Style,
) -> Uploader<'a> {
    let wired = style.shading == Shading::Wireframe;
    if std::mem::replace(&mut canvas.wired, wired) != wired && gl.software {
        // Merged meshes have no edges.
        canvas.chunks.clear();
        canvas.patches.clear();
    }
    Uploader { gl, residents, merge: gl.software && !wired && stage.triangles() <= MERGED_TRIANGLES }
}

/// Does `work`, and leaves GL's state fit for its other users even if that fails.
fn tidily<T>(gl: &Gl, work: impl FnOnce() -> Result<T, RenderError>) -> Result<T, RenderError> {
    gl.begin();
    let (result, ended) = (work(), gl.end());
    result.and_then(|value| ended.map(|()| value))
}
