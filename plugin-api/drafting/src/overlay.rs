//! The marks that tools draw over the scene, so that all of them look alike.

use maquette_sdk::prelude::*;

use crate::WorkPlane;

/// What is being added or changed.
pub const ADDING: Colour = Colour::hex(0x6cc4ff);
/// What is being cut away or erased.
pub const REMOVING: Colour = Colour::hex(0xff7a59);
/// How near the pointer must be to a handle, in points.
pub const REACH: f64 = 9.0;

/// A length with no more digits than it needs, down to millimetres.
pub fn metres(length: f64) -> String {
    format!("{}", (length * 1e3).round() / 1e3 + 0.0)
}

/// A line through the corners and back to the first.
pub fn outline(viewport: Viewport<'_>, corners: &[DVec3], colour: Colour) {
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        viewport.line(from, to, colour, 1.5);
    }
}

/// Tints a convex polygon, if all of it is in front of the camera.
pub fn fill(viewport: Viewport<'_>, corners: &[DVec3], colour: Colour) {
    if let Some(corners) = corners.iter().map(|&corner| viewport.project(corner)).collect::<Option<Vec<_>>>() {
        fan(viewport, &corners, colour.with_alpha(0.22));
    }
}

/// A disc of `radius` points with a dark rim.
pub fn dot(viewport: Viewport<'_>, point: DVec3, radius: f64, colour: Colour) {
    let Some(centre) = viewport.project(point) else { return };
    for (radius, colour) in [(radius + 1.5, Colour::hex(0x101418).with_alpha(0.8)), (radius, colour)] {
        let corner = |step: i32| centre + DVec2::from_angle(f64::from(step) * std::f64::consts::TAU / 16.0) * radius;
        fan(viewport, &(0..16).map(corner).collect::<Vec<_>>(), colour);
    }
}

/// How many points the pointer is from a handle, if it is within reach.
pub fn reach(viewport: Viewport<'_>, handle: DVec3, pointer: DVec2) -> Option<f64> {
    Some(viewport.project(handle)?.distance(pointer)).filter(|&distance| distance <= REACH)
}

/// A label by a point of the world.
pub fn tag(viewport: Viewport<'_>, point: DVec3, text: &str) {
    viewport.project(point).inspect(|&at| viewport.label(at + DVec2::new(6.0, 4.0), text));
}

/// A label by the pointer, clear of its arrow.
pub fn hint(viewport: Viewport<'_>, pointer: DVec2, text: &str) {
    viewport.label(pointer + DVec2::new(18.0, 18.0), text);
}

/// A line's length, at its middle, unless it is too short on screen to tell which line is meant.
pub fn measure(viewport: Viewport<'_>, from: DVec3, to: DVec3) {
    if viewport.project(from).zip(viewport.project(to)).is_some_and(|(from, to)| from.distance(to) > 4.0) {
        tag(viewport, from.midpoint(to), &format!("{} m", metres(from.distance(to))));
    }
}

/// A patch of a plane's grid that fades away from `centre`, which is in the plane's own space.
pub fn grid(viewport: Viewport<'_>, plane: WorkPlane, centre: DVec3, step: f64, colour: Colour) {
    const CELLS: i32 = 3;
    let [u, v] = plane.axes().map(|axis| axis * step);
    for (along, across) in [(u, v), (v, u)] {
        for (line, cell) in (1 - CELLS..CELLS).flat_map(|line| (-CELLS..CELLS).map(move |cell| (line, cell))) {
            let (line, cell) = (f64::from(line), f64::from(cell));
            let strength = 1.0 - line.hypot(cell + 0.5) / f64::from(CELLS);
            let from = centre + across * line + along * cell;
            if strength > 0.0 {
                viewport.line(plane.world(from), plane.world(from + along), colour.with_alpha(strength * 0.8), 1.0);
            }
        }
    }
}

fn fan(viewport: Viewport<'_>, corners: &[DVec2], Colour([red, green, blue, alpha]): Colour) {
    let colour = [red, green, blue, 1.0].map(|channel| (channel * alpha * 255.0).round() as u8);
    let indices: Vec<u32> = (2..corners.len() as u32).flat_map(|last| [0, last - 1, last]).collect();
    viewport.triangles(corners.iter().map(|corner| (corner.as_vec2().into(), colour)), &indices);
}
