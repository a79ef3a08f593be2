//! A view as one object has it: what of the object is in sight, and how large.

use glam::{DMat4, DVec2, DVec3, DVec4};

/// A view, in an object's own space.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Sight {
    /// Where it is seen from.
    pub eye: DVec3,
    /// A step into the picture that is one metre long in the world.
    pub forward: DVec3,
    /// The same, up the picture.
    pub up: DVec3,
    /// The same, to the right.
    pub right: DVec3,
    /// The picture's width and height in pixels.
    pub size: DVec2,
    /// Whether far things look smaller.
    pub perspective: bool,
    /// To GL's clip space.
    pub clip_from_object: DMat4,
}

impl Sight {
    /// Whether any of a box may be in sight.
    pub fn sees(&self, min: DVec3, max: DVec3) -> bool {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| self.clip_from_object.row(row));
        let (centre, half) = (min.midpoint(max).extend(1.0), (max - min) * 0.5);
        let planes = [w + x, w - x, w + y, w - y, w + z, w - z];
        planes.iter().all(|plane| plane.dot(centre) + plane.truncate().abs().dot(half) >= 0.0)
    }

    /// The length that one pixel covers at a box's nearest point, whichever way the eye is turned.
    pub fn pixel_size(&self, min: DVec3, max: DVec3) -> f64 {
        let [_, y, _, w] = [0, 1, 2, 3].map(|row| self.clip_from_object.row(row).truncate().length());
        let depth = if self.perspective { self.eye.distance(self.eye.max(min).min(max)) * w } else { 1.0 };
        2.0 * depth / (self.size.y * y)
    }

    /// The least and most of what is in sight of the plane z = 0. Towards a horizon it reaches very far.
    pub fn on_plane(&self) -> Option<[DVec2; 2]> {
        const FAR: f64 = 1e12;
        let [x, y, _, w] = [0, 1, 2, 3].map(|row| self.clip_from_object.row(row));
        let mut outline = [(-FAR, -FAR), (FAR, -FAR), (FAR, FAR), (-FAR, FAR)].map(DVec2::from).to_vec();
        // Twice, since the first cuts are only as exact as such large numbers are.
        for margin in [1.0, 0.0] {
            outline = [w + x, w - x, w + y, w - y].into_iter().fold(outline, clipped);
            let least = outline.iter().copied().reduce(DVec2::min)? - margin;
            let most = outline.iter().copied().reduce(DVec2::max)? + margin;
            outline = vec![least, DVec2::new(most.x, least.y), most, DVec2::new(least.x, most.y)];
        }
        Some([outline[0], outline[2]])
    }

    /// The point of the plane z = 0 that is in the middle of the picture.
    pub fn centre_on_plane(&self) -> Option<DVec2> {
        let along = -self.eye.z / self.forward.z;
        let is_ahead = along.is_finite() && (along >= 0.0 || !self.perspective);
        is_ahead.then(|| (self.eye + self.forward * along).truncate())
    }
}

/// What is on the positive side of a plane, of a convex outline at z = 0.
fn clipped(outline: Vec<DVec2>, plane: DVec4) -> Vec<DVec2> {
    let side = |point: DVec2| plane.dot(point.extend(0.0).extend(1.0));
    let mut kept = Vec::with_capacity(outline.len() + 1);
    for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let (a, b) = (side(from), side(to));
        kept.extend((a >= 0.0).then_some(from));
        kept.extend(((a >= 0.0) != (b >= 0.0)).then(|| from.lerp(to, a / (a - b))));
    }
    kept
}
