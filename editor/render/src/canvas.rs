//! One offscreen picture, and the copy of a stage that it was drawn from.

use std::time::{Duration, Instant};

use foldhash::HashMap;
use maquette_stage::{Stage, View};

use crate::batch::{UploadedChunk, Uploader};
use crate::gl::{Format, Gl, Multisampled, Target};
use crate::shadow::Shadow;
use crate::{RenderError, Style};

/// What the last picture took.
#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
pub struct Statistics {
    /// Chunks of the stage that had changed, and patches of its scenery that were new.
    pub chunks_uploaded: usize,
    /// Draw calls for the scene's surfaces.
    pub draws: usize,
    /// Their triangles, after culling.
    pub triangles: u64,
    /// Whether the shadows were drawn afresh.
    pub shadows_drawn: bool,
}

/// An offscreen picture for a [`crate::Renderer`] to draw on. Drop it while its GL context is current.
pub struct Canvas {
    /// Colour and depth.
    pub(crate) picture: Target<2>,
    pub(crate) multisampled: Option<Multisampled>,
    pub(crate) silhouette: Target<1>,
    pub(crate) shadow: Shadow,
    pub(crate) chunks: Vec<UploadedChunk>,
    /// The stage's scenery, by each patch's key.
    pub(crate) patches: HashMap<(u64, u64), UploadedChunk>,
    /// Whether those were uploaded for a wireframe.
    pub(crate) wired: bool,
    /// The revisions of the stage and its scenery, and how it was drawn.
    pub(crate) shown: Option<([u64; 2], View, [u32; 2], Style)>,
    /// The revision of a stage whose upload was left unfinished.
    pub(crate) put_off: Option<u64>,
    pub(crate) statistics: Statistics,
}

impl Canvas {
    pub(crate) fn new(gl: &Gl) -> Result<Self, RenderError> {
        Ok(Self {
            picture: Target::new(gl, [Format::Colour, Format::Depth])?,
            multisampled: None,
            silhouette: Target::new(gl, [Format::Colour])?,
            shadow: Shadow::new(gl)?,
            chunks: Vec::new(),
            patches: HashMap::default(),
            wired: false,
            shown: None,
            put_off: None,
            statistics: Statistics::default(),
        })
    }

    /// The picture: RGBA8 holding sRGB values, bottom row first. The canvas owns this name and keeps it for
    /// life.
    pub fn texture(&self) -> three_d::context::Texture {
        self.picture.textures[0].name()
    }

    /// The picture's width and height. It is one black pixel until it is drawn on.
    pub fn size(&self) -> [u32; 2] {
        self.picture.size()
    }

    /// The picture as RGBA, top row first.
    pub fn pixels(&self) -> Vec<u8> {
        let row = self.size()[0].max(1) as usize * 4;
        self.picture.read().rchunks(row).collect::<Vec<_>>().concat()
    }

    /// What the last picture took.
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }

    /// Uploads the chunks of `stage` that differ from those here. Gives how far it got, if `budget` ran out first.
    pub(crate) fn follow_chunks(
        &mut self,
        stage: &Stage,
        uploader: &mut Uploader,
        budget: Duration,
    ) -> Result<Option<f64>, RenderError> {
        let (start, all) = (Instant::now(), stage.chunks().len());
        self.chunks.resize_with(all, UploadedChunk::default);
        for (done, (uploaded, chunk)) in (1..).zip(self.chunks.iter_mut().zip(stage.chunks())) {
            if uploaded.update(chunk, uploader)? {
                self.statistics.chunks_uploaded += 1;
                if done < all && start.elapsed() >= budget {
                    return Ok(Some(done as f64 / all as f64));
                }
            }
        }
        Ok(None)
    }

    /// Uploads all of `stage` that differs from what is here.
    pub(crate) fn follow(&mut self, stage: &Stage, uploader: &mut Uploader) -> Result<(), RenderError> {
        self.follow_chunks(stage, uploader, Duration::MAX)?;
        let mut old = std::mem::take(&mut self.patches);
        for patch in stage.scenery().patches() {
            let uploaded = self.patches.entry(patch.key).or_insert_with(|| old.remove(&patch.key).unwrap_or_default());
            self.statistics.chunks_uploaded += usize::from(uploaded.update_patch(patch, uploader)?);
        }
        Ok(())
    }
}
