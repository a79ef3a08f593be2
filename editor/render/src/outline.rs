//! The line around highlighted objects: their silhouette is drawn aside, and its edge is laid over the picture.

use maquette_model::glam::DVec2;
use maquette_stage::Bounds;
use three_d::core::{Blend, Cull, DepthTest, RenderStates, ScissorBox, WriteMask};

use crate::RenderError;
use crate::batch::Form;
use crate::draws::Draw;
use crate::eye::Eye;
use crate::flats::Picture;
use crate::gl::{self, Geometry, Program, Target};
use crate::surfaces::{Pass, Surfaces};

pub const SHADER: &str = include_str!("shaders/outline.glsl");

/// Pixels from the silhouette that the line may reach.
const MARGIN: f64 = 3.0;

/// Outlines `draws` and `flats` in `picture`, whose depth is the scene's.
pub fn draw(
    surfaces: &mut Surfaces,
    (program, screen): (&Program, &Geometry),
    (draws, flats): (&[Draw], &[&Picture]),
    eye: &Eye,
    silhouette: &mut Target<1>,
    picture: &Target<2>,
) -> Result<(), RenderError> {
    let everywhere = RenderStates {
        write_mask: WriteMask::COLOR,
        depth_test: DepthTest::Always,
        blend: Blend::ADD,
        cull: Cull::None,
    };
    silhouette.resize(picture.size())?;
    silhouette.start([0.0; 4]);
    surfaces.gl.states(everywhere);
    surfaces.draw(draws, eye, &Pass::Silhouette { depth: &picture.textures[1] })?;
    surfaces.flats.draw(&surfaces.gl, flats, eye, true)?;

    let covered =
        draws.iter().map(bounds).chain(flats.iter().map(|flat| flat.bounds)).map(|bounds| eye.covered(bounds));
    let [low, high] = covered.fold([eye.size, DVec2::ZERO], |[low, high], [from, to]| [low.min(from), high.max(to)]);
    let (corner, size) = ((low - MARGIN).as_ivec2(), (high - low + MARGIN * 2.0 + 2.0).as_uvec2());
    picture.bind();
    surfaces.gl.scissor(Some(ScissorBox { x: corner.x, y: corner.y, width: size.x, height: size.y }));
    surfaces.gl.states(RenderStates { blend: gl::OVER, ..everywhere });
    program.bind().texture("silhouette", 0, &silhouette.textures[0]);
    program.vector("pixel", eye.size.recip().as_vec2().extend(0.0).extend(0.0));
    screen.draw(0..1);
    surfaces.gl.scissor(None);
    Ok(())
}

fn bounds(draw: &Draw) -> Bounds {
    match &draw.batch.form {
        Form::Instanced { boxes, .. } if draw.range.len() == 1 && !boxes.is_empty() => boxes[draw.range.start as usize],
        _ => draw.batch.bounds,
    }
}
