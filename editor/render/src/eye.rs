//! A view at a size, as drawing needs it: what is in sight, and how large.
//!
//! Shaders work along the world's axes but with the eye as origin, so that single precision is enough anywhere.

use maquette_model::glam::{DMat4, DVec2, DVec3, DVec4};
use maquette_model::visual::Projection;
use maquette_stage::{Bounds, View};

pub struct Eye {
    pub view: View,
    /// In pixels.
    pub size: DVec2,
    /// From positions relative to the eye.
    pub clip_from_relative: DMat4,
    /// See [`View::half_size`].
    pub half_size: DVec2,
    pub perspective: bool,
    /// Relative to the eye, and positive inside.
    planes: [DVec4; 6],
}

impl Eye {
    pub fn new(view: &View, size: [u32; 2]) -> Self {
        let size = DVec2::from(size.map(f64::from));
        let clip_from_relative = view.clip_from_view(size.x / size.y) * DMat4::from_quat(view.rotation.inverse());
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_relative.row(row));
        Self {
            view: *view,
            size,
            clip_from_relative,
            half_size: view.half_size(size.x / size.y),
            perspective: matches!(view.projection, Projection::Perspective(_)),
            planes: [w + x, w - x, w + y, w - y, w + z, w - z],
        }
    }

    /// Whether any of `bounds` may be in sight.
    pub fn sees(&self, bounds: Bounds) -> bool {
        let (centre, half) = ((bounds.centre() - self.view.position).extend(1.0), (bounds.max - bounds.min) * 0.5);
        self.planes.iter().all(|plane| plane.dot(centre) + plane.truncate().abs().dot(half) >= 0.0)
    }

    /// The most pixels that a metre within `bounds` covers.
    pub fn pixels_per_metre(&self, bounds: Bounds) -> f64 {
        let distance = if self.perspective { bounds.distance(self.view.position) } else { 1.0 };
        self.size.y / (2.0 * self.half_size.y * distance)
    }

    /// Grows with the distance to `point`, for sorting.
    pub fn depth(&self, point: DVec3) -> f64 {
        let offset = point - self.view.position;
        if self.perspective { offset.length() } else { offset.dot(self.view.forward()) }
    }

    /// A box around every way from within `bounds` to the eye.
    pub fn ways_from(&self, bounds: Bounds) -> Bounds {
        if self.perspective {
            Bounds { min: self.view.position - bounds.max, max: self.view.position - bounds.min }
        } else {
            Bounds::point(-self.view.forward())
        }
    }

    /// The lowest and highest pixel that `bounds` may cover, from the bottom left and within the picture.
    pub fn covered(&self, bounds: Bounds) -> [DVec2; 2] {
        let (mut low, mut high) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        for corner in bounds.corners() {
            let clip = self.clip_from_relative * (corner - self.view.position).extend(1.0);
            if clip.w <= 0.0 {
                return [DVec2::ZERO, self.size];
            }
            let pixel = (DVec2::new(clip.x, clip.y) / clip.w * 0.5 + 0.5) * self.size;
            (low, high) = (low.min(pixel), high.max(pixel));
        }
        [low, high].map(|pixel| pixel.max(DVec2::ZERO).min(self.size))
    }

    /// The ground's distance in the middle of the picture, held within reason when the view is level. An
    /// orthographic view gives the distance from which an ordinary lens would show as much.
    pub fn working_distance(&self, ground: f64) -> f64 {
        if !self.perspective {
            return self.half_size.y * 2.0;
        }
        (self.view.position.y - ground).abs() / self.view.forward().y.abs().max(0.3)
    }

    /// `point` as shaders take it.
    pub fn relative(&self, point: DVec3) -> [f32; 4] {
        (point - self.view.position).as_vec3().extend(0.0).into()
    }
}
