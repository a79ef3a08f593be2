//! The surface through a terrain's samples, in its own space.

use maquette_model::glam::{DVec2, DVec3, IVec2, Vec3Swizzles};

use crate::{Area, Grid, Patch, Source, gather};

/// Each cell is two flat triangles, which meet along the diagonal from its least corner to its greatest.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    /// Where the samples are.
    pub grid: Grid,
    /// The chunks of its heights.
    pub heights: Source<'a>,
}

impl Ground<'_> {
    /// The height at an X and Z. Beyond the edge, that of the nearest place on it.
    pub fn height(self, place: DVec2) -> f64 {
        let (corner, share, slope) = self.facet(place);
        corner + slope.dot(share)
    }

    /// Which way the triangle at an X and Z faces.
    pub fn normal(self, place: DVec2) -> DVec3 {
        let slope = self.facet(place).2;
        DVec3::new(-slope.x, self.grid.spacing(), -slope.y).normalize()
    }

    /// The height of a cell's least corner, how far across it a place is, and how its triangle rises over the cell.
    fn facet(self, place: DVec2) -> (f64, DVec2, DVec2) {
        let index = self.grid.index(place).max(DVec2::ZERO).min(DVec2::splat(self.grid.cells().into()));
        let cell = index.as_ivec2().min(IVec2::splat(self.grid.cells() - 1));
        let corners: Vec<f32> = gather(self.heights, &[cell.x, cell.x + 1], &[cell.y, cell.y + 1]);
        let ([a, b, c, d], share) = ([0, 1, 2, 3].map(|at| f64::from(corners[at])), index - cell.as_dvec2());
        (a, share, if share.x >= share.y { DVec2::new(b - a, d - b) } else { DVec2::new(d - c, c - a) })
    }

    /// Where a ray first goes into the ground from above.
    pub fn cast(self, origin: DVec3, direction: DVec3) -> Option<DVec3> {
        let (half, flat) = (self.grid.size / 2.0, direction.xz());
        if flat.length() < 1e-9 {
            let below = origin.with_y(self.height(origin.xz()));
            return (self.grid.covers(origin.xz()) && direction.y < 0.0 && below.y <= origin.y).then_some(below);
        }
        let (a, b) = ((-half - origin.xz()) / flat, (half - origin.xz()) / flat);
        let (mut near, end) = (a.min(b).max_element().max(0.0), a.max(b).min_element());
        let clearance = |along: f64| origin.y + direction.y * along - self.height(origin.xz() + flat * along);
        let (cell, mut was) = (self.grid.spacing() / flat.length(), clearance(near));
        for _ in 0..4 * self.grid.resolution {
            if near >= end {
                break;
            }
            // Far above the ground it hurries, trusting no slope to be steeper than about 80°.
            let far = (near + (was.abs() / 6.0 / direction.length()).max(cell / 2.0)).min(end);
            let now = clearance(far);
            if was >= 0.0 && now <= 0.0 {
                let halve = |(near, far): (f64, f64), _| match near.midpoint(far) {
                    middle if clearance(middle) > 0.0 => (middle, far),
                    middle => (near, middle),
                };
                return Some(origin + direction * (0..48).fold((near, far), halve).1);
            }
            (near, was) = (far, now);
        }
        None
    }

    /// The triangles between an area's samples, anticlockwise from above.
    pub fn triangles(self, area: Area) -> Vec<[DVec3; 3]> {
        let patch = Patch::<f32>::read(self.heights, area);
        let corner = |sample: IVec2| self.grid.place(sample).extend(patch.at(sample).into()).xzy();
        let halves = |cell: IVec2| {
            let [a, b, c, d] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|step| corner(cell + step));
            [[a, c, d], [a, d, b]]
        };
        Area { max: area.max - 1, ..area }.places().flat_map(halves).collect()
    }
}
