//! Boxes along the world's axes.

use maquette_model::glam::{BVec3, DAffine3, DVec3};
use parry3d::bounding_volume::Aabb;
use parry3d::math::Vector;

/// A box along the axes. It may be flat, or a single point.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Bounds {
    /// Its lowest corner.
    pub min: DVec3,
    /// Its highest corner.
    pub max: DVec3,
}

impl Bounds {
    /// The box that holds only `point`.
    pub fn point(point: DVec3) -> Self {
        Self { min: point, max: point }
    }

    /// The smallest box around `points`, if there are any.
    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Option<Self> {
        points.into_iter().map(Self::point).reduce(Self::union)
    }

    /// Its middle.
    pub fn centre(self) -> DVec3 {
        self.min * 0.5 + self.max * 0.5
    }

    /// The distance from its middle to a corner.
    pub fn radius(self) -> f64 {
        (self.max - self.min).length() * 0.5
    }

    /// The smallest box around both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Whether `other` lies inside it or on its faces.
    pub fn contains(self, other: Self) -> bool {
        self.min.cmple(other.min).all() && self.max.cmpge(other.max).all()
    }

    /// The distance from `point` to the box, which is zero inside it.
    pub fn distance(self, point: DVec3) -> f64 {
        point.distance(point.max(self.min).min(self.max))
    }

    /// Its eight corners.
    pub fn corners(self) -> [DVec3; 8] {
        std::array::from_fn(|i| DVec3::select(BVec3::new(i & 1 != 0, i & 2 != 0, i & 4 != 0), self.max, self.min))
    }

    /// The smallest box around this one's corners once they are transformed.
    pub fn transformed(self, transform: &DAffine3) -> Self {
        let centre = transform.transform_point3(self.centre());
        let half = transform.matrix3.abs() * ((self.max - self.min) * 0.5);
        Self { min: centre - half, max: centre + half }
    }

    /// Whether neither corner is infinite or not a number.
    pub fn is_finite(self) -> bool {
        self.min.is_finite() && self.max.is_finite()
    }

    /// In single precision, rounded outwards.
    pub(crate) fn to_aabb(self) -> Aabb {
        let down = |exact: f64| if f64::from(exact as f32) > exact { (exact as f32).next_down() } else { exact as f32 };
        let (min, max) = (self.min, self.max);
        Aabb::new(
            Vector::new(down(min.x), down(min.y), down(min.z)),
            Vector::new(-down(-max.x), -down(-max.y), -down(-max.z)),
        )
    }

    pub(crate) fn from_aabb(aabb: Aabb) -> Self {
        Self { min: aabb.mins.as_dvec3(), max: aabb.maxs.as_dvec3() }
    }

    /// As a leaf of a BVH, which weighs boxes by volume and so sorts flat ones badly.
    pub(crate) fn to_leaf(self) -> Aabb {
        let margin = DVec3::splat((self.max - self.min).max_element() * 0.01);
        Self { min: self.min - margin, max: self.max + margin }.to_aabb()
    }
}
