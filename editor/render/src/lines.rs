//! The thin lines that objects show in the editor.

use maquette_model::glam::DVec3;
use maquette_stage::{Object, Part};

use crate::RenderError;
use crate::batch::UploadedChunk;
use crate::eye::Eye;
use crate::gl::{self, Attribute, Geometry, Gl, Indices, Program};

pub const SHADER: &str = include_str!("shaders/lines.glsl");

/// The lines of `objects` whose `when_selected` is as given, relative to `origin`.
pub fn upload(
    gl: &Gl,
    objects: &[&Object],
    origin: DVec3,
    when_selected: bool,
) -> Result<Option<Geometry>, RenderError> {
    let (mut positions, mut colours) = (Vec::new(), Vec::new());
    for object in objects {
        for part in object.parts.iter() {
            if let Part::Lines(lines) = part
                && lines.when_selected == when_selected
            {
                let place = |end: DVec3| (object.world_from_local.transform_point3(end) - origin).as_vec3();
                let segments = lines.segments.iter().map(|ends| ends.map(place));
                let finite = segments.filter(|[from, to]| from.is_finite() && to.is_finite());
                positions.extend(finite.flatten().map(|end| end.to_array()));
                colours.resize(positions.len(), lines.colour.0.map(|value| value as f32));
            }
        }
    }
    let attributes = [Attribute::Positions(&positions), Attribute::Colours(&colours)];
    (!positions.is_empty()).then(|| Geometry::new(gl, &attributes, Indices::None)).transpose()
}

pub fn draw(gl: &Gl, program: &Program, eye: &Eye, chunks: &[&UploadedChunk]) {
    gl.states(gl::OVERLAY);
    program.bind().matrix("clip_from_relative", &eye.clip_from_relative);
    // A little towards the eye, so that a line which lies on a surface shows.
    let nearer = if eye.perspective {
        DVec3::ZERO.extend(0.998)
    } else {
        (eye.view.forward() * eye.half_size.y * -0.004).extend(1.0)
    };
    program.vector("nearer", nearer.as_vec4());
    for chunk in chunks {
        for geometry in chunk.lines.iter().flatten() {
            program.vector("origin", eye.relative(chunk.origin));
            geometry.draw_lines();
        }
    }
}
