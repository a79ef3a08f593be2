//! The sky and the grid, each one triangle over the whole picture.

use maquette_model::Colour;
use maquette_model::glam::{DVec2, DVec3};
use maquette_model::visual::LightKind;
use maquette_stage::{PlacedLight, Stage};
use three_d::core::{Blend, DepthTest, RenderStates};

use crate::eye::Eye;
use crate::gl::{self, Geometry, Gl, Program};
use crate::lighting::linear;

pub const SKY_SHADER: &str = include_str!("shaders/sky.glsl");
pub const GRID_SHADER: &str = include_str!("shaders/grid.glsl");
/// Behind a wireframe, a plan or an elevation, where a sky would only distract.
pub const PAPER: Colour = Colour::hex(0x20_2329);

/// Overhead, at the horizon and underfoot, in a scene that has no sky of its own.
const SLATE: [Colour; 3] = [Colour::hex(0x1f_2531), Colour::hex(0x40_4856), Colour::hex(0x20_2329)];
const AXES: [Colour; 3] = [Colour::hex(0xe5_575f), Colour::hex(0x7f_c251), Colour::hex(0x4f_8fe8)];
/// Those of [`Geometry::screen`].
const CORNERS: [DVec2; 3] = [DVec2::new(-1.0, -1.0), DVec2::new(3.0, -1.0), DVec2::new(-1.0, 3.0)];
/// The grid's depth is this fraction farther than its place, so that a floor at y = 0 hides it cleanly.
const SUNK: f64 = 0.002;
/// Lines have faded away when the eye is this many cells from them.
const FADED: f64 = 80.0;

/// Fills whatever nothing solid covers.
pub fn sky(gl: &Gl, program: &Program, screen: &Geometry, eye: &Eye, stage: &Stage) {
    let own = stage.lights().find_map(|PlacedLight { light, .. }| {
        let LightKind::Sky { horizon, below } = light.kind else { return None };
        let shown = |colour| Colour::from_linear(linear(colour, light.intensity).extend(1.0).into());
        Some([light.colour, horizon, below].map(shown))
    });
    // Parallel rays would all see one colour.
    let lens = if eye.perspective { eye.half_size } else { eye.half_size / eye.half_size.y * 0.4 };
    let ray = |corner: DVec2| (eye.view.rotation * (corner * lens).extend(-1.0)).as_vec3().extend(0.0).into();
    program.bind().vectors("rays", &CORNERS.map(ray));
    program.vectors("colours", &own.unwrap_or(SLATE).map(|colour| single(colour.0)));
    gl.states(RenderStates { blend: Blend::Disabled, ..gl::OVERLAY });
    screen.draw(0..1);
}

/// The axis that an orthographic eye looks along, if it does.
pub fn faced_axis(eye: &Eye) -> Option<usize> {
    let along = eye.view.forward().abs();
    (!eye.perspective && along.max_element() > 1.0 - 1e-9).then(|| along.max_position())
}

pub fn grid(gl: &Gl, program: &Program, screen: &Geometry, eye: &Eye, step: Option<f64>) {
    let (position, forward, faced) = (eye.view.position, eye.view.forward(), faced_axis(eye));
    let normal = faced.unwrap_or(1);
    let across = [[2, 1], [0, 2], [0, 1]][normal];
    let flat = |point: DVec3| DVec2::from(across.map(|axis| point[axis]));
    let distance = eye.working_distance(0.0);
    // Halves and doubles gather in fours, so that the coarser lines are snap steps too.
    let ratio: f64 = if step.is_some_and(|step| step.log2().fract() == 0.0) { 4.0 } else { 10.0 };
    let levels = match step {
        Some(step) => (distance * ratio / (step * FADED)).log(ratio).max(0.0),
        // Lines a metre apart serve from 2 to 8 m away. Beyond either, one decade gives way to the next.
        None => (distance * ratio / FADED).log10().max(0.0) + (distance / 2.0).log10().min(0.0),
    };
    let cell = step.unwrap_or(1.0) * ratio.powf(levels.floor());
    let ground = |offset: DVec3| offset - forward * (position[normal] + offset[normal]) / forward[normal];
    let middle = if eye.perspective { DVec3::ZERO } else { ground(DVec3::ZERO) };
    // A point of the ground in homogeneous form, and its depth, both vary linearly across the picture.
    let corners = CORNERS.map(|corner| {
        let aside = eye.view.rotation * (corner * eye.half_size).extend(0.0);
        let (point, sunk) = if eye.perspective {
            let (ray, nearness) = (aside + forward, -(aside + forward).y / position.y);
            (ray.extend(nearness), ray.extend(nearness * (1.0 - SUNK)))
        } else {
            ((ground(aside) - middle).extend(1.0), (ground(aside) + forward * distance * SUNK).extend(1.0))
        };
        let (clip, at) = (eye.clip_from_relative * sunk, flat(point.truncate()));
        single([at.x, at.y, point.w * cell, if faced.is_some() { 0.0 } else { clip.z / clip.w }])
    });
    if !cell.is_normal() || !corners.as_flattened().iter().all(|value| value.is_finite()) {
        // The ground is seen exactly edge on.
        return;
    }
    let middle = flat(position + middle) / cell;
    let phase = middle.rem_euclid(DVec2::splat(ratio * ratio));
    program.bind().vectors("corners", &corners);
    program.vector("middle", single([phase.x, phase.y, middle.x, middle.y]));
    program.vectors("axis_colours", &across.map(|axis| single(AXES[axis].0)));
    let fading = ((levels - levels.floor()) * 2.0 - 1.0).clamp(0.0, 1.0);
    let reach = distance.max(cell * 4.0) * 14.0 * eye.half_size.y.clamp(1.0, if eye.perspective { 4.0 } else { 1.0 });
    let strength = if faced.is_some() { 0.65 } else { 1.0 };
    program.vector("fade", single([fading, if faced.is_some() { 0.0 } else { cell / reach }, ratio, strength]));
    gl.states(if faced.is_some() {
        RenderStates { depth_test: DepthTest::Always, ..gl::OVERLAY }
    } else {
        gl::OVERLAY
    });
    gl.clamp_depth(true);
    gl.depth_offset(1.0, 4.0);
    screen.draw(0..1);
    gl.depth_offset(0.0, 0.0);
    gl.clamp_depth(false);
}

fn single(values: [f64; 4]) -> [f32; 4] {
    values.map(|value| value as f32)
}
