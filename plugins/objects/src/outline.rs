//! Line drawings that show a light's reach, a camera's view or a volume's edge.

use std::f64::consts::TAU;

use maquette_sdk::model::visual::Lines;
use maquette_sdk::prelude::*;

pub type Segment = [DVec3; 2];

pub fn show(draw: Draw<'_>, segments: Vec<Segment>, colour: Colour, when_selected: bool) {
    draw.lines(&Lines { segments, colour, when_selected });
}

/// Joins each point to the next, and the last to the first.
pub fn polygon(points: &[DVec3]) -> Vec<Segment> {
    points.iter().zip(points.iter().cycle().skip(1)).map(|(&from, &to)| [from, to]).collect()
}

/// `count` points round the ellipse with the radii `u` and `v`.
pub fn around(centre: DVec3, u: DVec3, v: DVec3, count: u32) -> Vec<DVec3> {
    let angles = (0..count).map(|step| TAU * f64::from(step) / f64::from(count));
    angles.map(|angle| centre + u * angle.cos() + v * angle.sin()).collect()
}

pub fn ellipse(centre: DVec3, u: DVec3, v: DVec3) -> Vec<Segment> {
    polygon(&around(centre, u, v, 48))
}

/// Three rings, one about each axis.
pub fn globe(radii: DVec3) -> Vec<Segment> {
    let [x, y, z] = DVec3::AXES.map(|axis| axis * radii);
    [(x, y), (y, z), (z, x)].into_iter().flat_map(|(u, v)| ellipse(DVec3::ZERO, u, v)).collect()
}

/// The edges between two rectangles that face along Z, each given by its corner on +X and +Y.
pub fn frustum(near: DVec3, far: DVec3) -> Vec<Segment> {
    let rectangle = |corner: DVec3| {
        [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(|(x, y)| corner * DVec3::new(x, y, 1.0))
    };
    let (near, far) = (rectangle(near), rectangle(far));
    let sides = near.into_iter().zip(far).map(Segment::from);
    sides.chain(polygon(&near)).chain(polygon(&far)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_box_has_four_edges_along_each_axis() {
        let edges = frustum(DVec3::new(1.0, 2.0, 3.0), DVec3::new(1.0, 2.0, -3.0));
        let along = |step: DVec3| edges.iter().filter(|[from, to]| (*to - *from).abs() == step).count();
        assert_eq!([DVec3::X * 2.0, DVec3::Y * 4.0, DVec3::Z * 6.0].map(along), [4; 3]);
        assert_eq!(edges.len(), 12);
    }
}
