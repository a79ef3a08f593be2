//! The sky and the ground grid, each one triangle over the whole picture.

use maquette_model::glam::{DVec2, DVec3};
use three_d::core::{Blend, RenderStates};

use crate::eye::Eye;
use crate::gl::{self, Geometry, Gl, Program};

pub const SKY_SHADER: &str = include_str!("shaders/sky.glsl");
pub const GRID_SHADER: &str = include_str!("shaders/grid.glsl");

/// Those of [`Geometry::screen`].
const CORNERS: [DVec2; 3] = [DVec2::new(-1.0, -1.0), DVec2::new(3.0, -1.0), DVec2::new(-1.0, 3.0)];
/// The grid's depth is this fraction farther than its place, so that a floor at y = 0 hides it cleanly.
const SUNK: f64 = 0.002;

/// Fills whatever nothing solid covers.
pub fn sky(gl: &Gl, program: &Program, screen: &Geometry, eye: &Eye) {
    // Parallel rays would all see one colour.
    let lens = if eye.perspective { eye.half_size } else { eye.half_size / eye.half_size.y * 0.4 };
    let ray = |corner: DVec2| (eye.view.rotation * (corner * lens).extend(-1.0)).as_vec3().extend(0.0).into();
    program.bind().vectors("rays", &CORNERS.map(ray));
    gl.states(RenderStates { blend: Blend::Disabled, ..gl::OVERLAY });
    screen.draw(0..1);
}

pub fn grid(gl: &Gl, program: &Program, screen: &Geometry, eye: &Eye) {
    let (position, forward) = (eye.view.position, eye.view.forward());
    let distance = eye.working_distance(0.0);
    // Lines a metre apart serve from 2 to 8 m away. Beyond either, one decade gives way to the next.
    let decades = (distance / 8.0).log10().max(0.0) + (distance / 2.0).log10().min(0.0);
    let cell = 10_f64.powf(decades.floor());
    let ground = |offset: DVec3| offset - forward * (position.y + offset.y) / forward.y;
    let middle = if eye.perspective { DVec3::ZERO } else { ground(DVec3::ZERO) };
    // A point of the ground in homogeneous form, and its depth, both vary linearly across the picture.
    let corners = CORNERS.map(|corner| {
        let across = eye.view.rotation * (corner * eye.half_size).extend(0.0);
        let (point, sunk) = if eye.perspective {
            let (ray, nearness) = (across + forward, -(across + forward).y / position.y);
            (ray.extend(nearness), ray.extend(nearness * (1.0 - SUNK)))
        } else {
            ((ground(across) - middle).extend(1.0), (ground(across) + forward * distance * SUNK).extend(1.0))
        };
        let clip = eye.clip_from_relative * sunk;
        [point.x, point.z, point.w * cell, clip.z / clip.w].map(|value| value as f32)
    });
    if !cell.is_normal() || !corners.as_flattened().iter().all(|value| value.is_finite()) {
        // The ground is seen exactly edge on.
        return;
    }
    let middle = DVec2::new(position.x + middle.x, position.z + middle.z) / cell;
    let phase = middle.rem_euclid(DVec2::splat(100.0));
    program.bind().vectors("corners", &corners);
    program.vector("middle", [phase.x, phase.y, middle.x, middle.y].map(|value| value as f32));
    let fading = ((decades - decades.floor()) * 2.0 - 1.0).clamp(0.0, 1.0);
    let reach = distance.max(cell * 4.0) * 14.0 * eye.half_size.y.clamp(1.0, if eye.perspective { 4.0 } else { 1.0 });
    program.vector("fade", [fading as f32, (cell / reach) as f32, 0.0, 0.0]);
    gl.states(gl::OVERLAY);
    gl.clamp_depth(true);
    gl.depth_offset(1.0, 4.0);
    screen.draw(0..1);
    gl.depth_offset(0.0, 0.0);
    gl.clamp_depth(false);
}
