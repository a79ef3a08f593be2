//! Dots and labels on top of a viewport.

pub use maquette_drafting::overlay::dot;
use maquette_sdk::prelude::*;

pub const AXIS_COLOURS: [Colour; 3] = [Colour::hex(0xe5575f), Colour::hex(0x7fc251), Colour::hex(0x4f8fe8)];
pub const AXIS_NAMES: [&str; 3] = ["X", "Y", "Z"];
/// What is held, or would be by a press.
pub const HELD: Colour = Colour::hex(0xffd666);
/// From the pointer to a label beside it.
pub const LABEL_OFFSET: DVec2 = DVec2::new(18.0, 18.0);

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
