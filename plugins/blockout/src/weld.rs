//! Makes polygons meet corner to corner, so that their triangles are a closed surface with no cracks.

use maquette_sdk::prelude::*;

use crate::solid::{FLUSH, Polygon};

/// Metres within which two corners are one.
const NEAR: f64 = 4.0 * FLUSH;
/// Corners are sorted along this, which no wall or slope is likely to lie square to.
const SLANT: DVec3 = DVec3::new(0.267_949, 0.577_215, 0.771_377);

struct Corners(Vec<(f64, DVec3)>);

impl Corners {
    fn of(polygons: &[Polygon]) -> Self {
        let mut all: Vec<_> = polygons.iter().flat_map(|one| &one.corners).map(|&one| (one.dot(SLANT), one)).collect();
        all.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut distinct = Self(Vec::new());
        for (key, corner) in all {
            if distinct.find(corner).is_none() {
                distinct.0.push((key, corner));
            }
        }
        distinct
    }

    fn find(&self, point: DVec3) -> Option<DVec3> {
        self.between(point, point).find(|corner| corner.distance_squared(point) <= NEAR * NEAR)
    }

    /// At least those that are near the line.
    fn between(&self, from: DVec3, to: DVec3) -> impl Iterator<Item = DVec3> {
        let (from, to) = (from.dot(SLANT), to.dot(SLANT));
        let first = self.0.partition_point(|one| one.0 < from.min(to) - 2.0 * NEAR);
        self.0[first..].iter().take_while(move |one| one.0 <= from.max(to) + 2.0 * NEAR).map(|one| one.1)
    }

    /// Those on an edge, in order, without its ends.
    fn on(&self, from: DVec3, to: DVec3) -> impl Iterator<Item = DVec3> {
        let (way, length) = (to - from).normalize_and_length();
        let placed =
            self.between(from, to).filter(|&corner| corner != to).map(|corner| ((corner - from).dot(way), corner));
        let is_on = |&(along, corner): &(f64, DVec3)| {
            along > 0.0 && along < length && corner.distance_squared(from + way * along) <= NEAR * NEAR
        };
        let mut found: Vec<_> = placed.filter(is_on).collect();
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        found.into_iter().map(|(_, corner)| corner)
    }
}

/// A polygon's triangles.
pub struct Patch<'a> {
    pub polygon: &'a Polygon,
    pub corners: Vec<DVec3>,
    pub indices: Vec<u32>,
}

pub fn patches<'a>(polygons: &'a [Polygon]) -> Vec<Patch<'a>> {
    let all = Corners::of(polygons);
    let patch = |polygon: &'a Polygon| {
        let mut own: Vec<DVec3> = polygon.corners.iter().filter_map(|&corner| all.find(corner)).collect();
        own.dedup();
        if own.first() == own.last() {
            own.pop();
        }
        let edges = own.iter().zip(own.iter().cycle().skip(1));
        let mut corners: Vec<_> = edges.flat_map(|(&from, &to)| [from].into_iter().chain(all.on(from, to))).collect();
        let count = corners.len() as u32;
        let indices = match own.len() {
            ..3 => return None,
            plain if plain == corners.len() => (2..count).flat_map(|last| [0, last - 1, last]).collect(),
            // A fan from a corner would have triangles of no area along the edges that have gained corners.
            plain => {
                corners.push(own.iter().sum::<DVec3>() / plain as f64);
                (0..count).flat_map(|corner| [count, corner, (corner + 1) % count]).collect()
            }
        };
        Some(Patch { polygon, corners, indices })
    };
    polygons.iter().filter_map(patch).collect()
}
