//! Walking as seen from above.

use maquette_sdk::prelude::*;

use crate::body::{Body, Shape, X, Y};

/// How far it steps aside by itself, to get round a corner or along a slanted wall.
const SIDESTEP: f64 = 0.3;

pub fn walk(body: &mut Body, shapes: &[Shape], step: DVec2) {
    for axis in [X, Y] {
        let goal = body.feet[axis] + step[axis];
        if body.slide(shapes, axis, step[axis]).is_some() && step[1 - axis].abs() < 1e-9 {
            sidestep(body, shapes, axis, goal - body.feet[axis]);
        }
    }
}

fn sidestep(body: &mut Body, shapes: &[Shape], axis: usize, left: f64) {
    let clears = |aside: &f64| {
        let mut trial = *body;
        trial.slide(shapes, 1 - axis, *aside);
        trial.slide(shapes, axis, left).is_none()
    };
    let mut tries = (1..=12).flat_map(|nth| [1.0, -1.0].map(|side| side * SIDESTEP * f64::from(nth) / 12.0));
    if let Some(aside) = tries.find(clears) {
        // It shares its speed between the two axes, so a slanted wall is no short cut.
        let stride = left * std::f64::consts::FRAC_1_SQRT_2;
        body.slide(shapes, 1 - axis, aside.clamp(-stride.abs(), stride.abs()));
        body.slide(shapes, axis, stride);
    }
}
