//! Dots and labels on top of a viewport.

use std::f64::consts::TAU;

use maquette_sdk::prelude::*;

pub const AXIS_COLOURS: [Colour; 3] = [Colour::hex(0xe5575f), Colour::hex(0x7fc251), Colour::hex(0x4f8fe8)];
pub const AXIS_NAMES: [&str; 3] = ["X", "Y", "Z"];
/// What is held, or would be by a press.
pub const HELD: Colour = Colour::hex(0xffd666);
/// From the pointer to a label beside it.
pub const LABEL_OFFSET: DVec2 = DVec2::new(18.0, 18.0);
const SIDES: u32 = 16;

/// A disc with a dark rim. `radius` is in points.
pub fn dot(viewport: Viewport<'_>, point: DVec3, radius: f64, colour: Colour) {
    let Some(centre) = viewport.project(point) else { return };
    let fan: Vec<u32> = (1..SIDES - 1).flat_map(|corner| [0, corner, corner + 1]).collect();
    let fill = colour.with_alpha(1.0).0.map(|channel| (channel * 255.0).round() as u8);
    for (radius, colour) in [(radius + 1.5, [0, 0, 0, 170]), (radius, fill)] {
        let corner = |corner| centre + DVec2::from_angle(TAU * f64::from(corner) / f64::from(SIDES)) * radius;
        viewport.triangles((0..SIDES).map(|index| (corner(index).as_vec2().into(), colour)), &fan);
    }
}

/// Lines from `start` along each axis in turn, in the axes' colours. Gives where they end.
pub fn staircase(viewport: Viewport<'_>, start: DVec3, axes: DQuat, by: DVec3) -> DVec3 {
    (0..3).filter(|&axis| by[axis] != 0.0).fold(start, |from, axis| {
        let to = from + axes * DVec3::AXES[axis] * by[axis];
        viewport.line(from, to, AXIS_COLOURS[axis], 1.5);
        to
    })
}

/// A number with no more digits than a label needs.
pub fn short(number: f64) -> f64 {
    // Adding zero turns -0.0 into 0.0.
    (number * 1e4).round() / 1e4 + 0.0
}
