//! The depth of the scene as the sun sees it. It is kept while only the camera moves.

use maquette_model::glam::{DAffine3, DMat4, DQuat, DVec2, DVec3};
use maquette_model::visual::Projection;
use maquette_stage::{Bounds, View};
use three_d::core::{RenderStates, WriteMask};

use crate::RenderError;
use crate::batch::UploadedChunk;
use crate::draws::{self, Wanted};
use crate::eye::Eye;
use crate::gl::{Format, Gl, Program, Target};
use crate::surfaces::{Pass, Surfaces};

/// The map covers at least this many metres across, unless the scene is smaller.
const NARROWEST: f64 = 64.0;
/// A map of no more metres than this has half the texels a side, which softens it and quickens a drag.
const SMALL: f64 = 24.0;

pub struct Shadow {
    target: Target<1>,
    /// Texels a side, at most.
    side: u32,
    /// The content revisions of the stage and its scenery, and the sun's view of it.
    drawn: Option<([u64; 2], View)>,
}

impl Shadow {
    pub fn new(gl: &Gl) -> Result<Self, RenderError> {
        let side = gl.longest.min(if gl.software { 2048 } else { 4096 });
        Ok(Self { target: Target::new(gl, [Format::Shadow])?, side, drawn: None })
    }

    /// Brings the map up to date for a sun in the direction `towards`, and says whether it had to be drawn.
    pub fn update(
        &mut self,
        surfaces: &mut Surfaces,
        chunks: &[&UploadedChunk],
        revision: [u64; 2],
        towards: DVec3,
        eye: &Eye,
    ) -> Result<bool, RenderError> {
        let scene = chunks.iter().filter_map(|chunk| chunk.solid_bounds).reduce(Bounds::union);
        let view = sun_view(scene.unwrap_or(Bounds::point(DVec3::ZERO)), towards, eye);
        if self.drawn == Some((revision, view)) {
            return Ok(false);
        }
        self.drawn = None;
        let side = if view.half_size(1.0).y * 2.0 <= SMALL { self.side / 2 } else { self.side };
        self.target.resize([side; 2])?;
        self.target.start([0.0; 4]);
        let sun = Eye::new(&view, self.target.size());
        let mut draws = draws::visible(chunks, &sun, Wanted { backs: true, ..Wanted::default() });
        draws.retain(|draw| !draw.batch.manner.blended);
        surfaces.gl.states(RenderStates { write_mask: WriteMask::DEPTH, ..RenderStates::default() });
        surfaces.gl.depth_offset(1.5, 16.0);
        surfaces.draw(&draws, &sun, &Pass::Depth)?;
        surfaces.gl.depth_offset(0.0, 0.0);
        self.drawn = Some((revision, view));
        Ok(true)
    }

    pub fn apply(&self, program: &Program, eye: &Eye) {
        let Some((_, view)) = self.drawn else { return };
        let map_from_clip = DMat4::from_translation(DVec3::splat(0.5)) * DMat4::from_scale(DVec3::splat(0.5));
        let sun_from_relative = DMat4::from_translation(eye.view.position - view.position);
        let clip_from_sun = Eye::new(&view, self.target.size()).clip_from_relative;
        program.matrix("shadow_from_relative", &(map_from_clip * clip_from_sun * sun_from_relative));
        let texel = 1.0 / self.target.size()[0] as f32;
        program.vector("shadow_texel", [texel, texel * view.half_size(1.0).y as f32 * 2.0, 0.0, 0.0]);
        program.texture("shadow_map", 4, &self.target.textures[0]);
    }
}

/// The whole scene if it is small, or else a square around what `eye` is working on, which moves only in steps.
fn sun_view(scene: Bounds, towards: DVec3, eye: &Eye) -> View {
    let rotation = DQuat::from_rotation_arc(DVec3::Z, towards);
    let seen = scene.transformed(&DAffine3::from_quat(rotation.inverse()));
    // The margin keeps the scene clear of the rim, where shadows fade.
    let whole = (seen.max - seen.min).truncate().max_element().max(1e-9) * 1.12;
    let ground = scene.min.y.max(0.0).min(scene.max.y);
    let distance = eye.working_distance(ground);
    let wanted = (distance * 3.0).max(NARROWEST).log2().ceil().exp2();
    let (width, centre): (f64, DVec2) = if whole <= wanted {
        (whole, seen.centre().truncate())
    } else {
        let forward = eye.view.forward();
        let ahead = if eye.perspective { distance } else { (ground - eye.view.position.y) / forward.y.min(-0.3) };
        let focus = (eye.view.position + forward * ahead).max(scene.min).min(scene.max);
        let step = wanted / 8.0;
        (wanted, ((rotation.inverse() * focus).truncate() / step).round() * step)
    };
    let margin = width * 0.01;
    View {
        position: rotation * centre.extend(seen.max.z + margin),
        rotation,
        projection: Projection::Orthographic(width),
        near: 0.0,
        far: seen.max.z - seen.min.z + margin * 2.0,
    }
}
