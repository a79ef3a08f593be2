//! Solids as convex faces and convex cells, and cutting one from another.
//!
//! Faces are only ever clipped by cells. A face that lies in a cell's own plane is judged as if it were a hair to one
//! [`Side`] of itself, so flush cuts need no tolerance of their own and leave no skin.

use maquette_sdk::prelude::*;

use crate::face::Face;

/// Metres within which a point is on a plane.
pub const FLUSH: f64 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub struct Plane {
    pub normal: DVec3,
    offset: f64,
}

impl Plane {
    pub fn height_of(self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.offset
    }

    fn reversed(self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }

    /// `for_normals` is the inverse transpose of the transform.
    fn moved(self, by: DAffine3, for_normals: DAffine3) -> Self {
        let normal = for_normals.transform_vector3(self.normal).normalize();
        Self { normal, offset: normal.dot(by.transform_point3(self.normal * self.offset)) }
    }
}

/// Convex, and anticlockwise from outside.
#[derive(Clone, Debug)]
pub struct Polygon {
    pub corners: Vec<DVec3>,
    pub plane: Plane,
    pub face: Face,
    /// The cutter that left it, or `None` if it is the shape's own.
    pub cutter: Option<Id>,
    /// Whether it bounds a hollow, and so faces into the box that it came from.
    pub sunken: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Behind,
    Before,
}

impl Polygon {
    pub fn edges(&self) -> impl Iterator<Item = (DVec3, DVec3)> {
        self.corners.iter().copied().zip(self.corners.iter().copied().cycle().skip(1))
    }

    /// How far a point is from it, or a little less near a corner.
    pub fn distance(&self, point: DVec3) -> f64 {
        let beyond =
            |(from, to): (DVec3, DVec3)| (to - from).cross(self.plane.normal).normalize_or_zero().dot(point - from);
        self.edges().map(beyond).fold(self.plane.height_of(point).abs(), f64::max)
    }

    /// Its parts behind and before a plane.
    fn split(self, plane: Plane, side: Side) -> [Option<Self>; 2] {
        let height = |point| Some(plane.height_of(point)).filter(|height| height.abs() > FLUSH).unwrap_or(0.0);
        let reaches = |sign: f64| self.corners.iter().any(|&corner| height(corner) * sign > 0.0);
        match (reaches(-1.0), reaches(1.0)) {
            (true, true) => {}
            (false, false) if (self.plane.normal.dot(plane.normal) > 0.0) == (side == Side::Before) => {
                return [None, Some(self)];
            }
            (false, true) => return [None, Some(self)],
            _ => return [Some(self), None],
        }
        [-1.0, 1.0].map(|sign| {
            let mut corners = Vec::with_capacity(self.corners.len() + 1);
            for (from, to) in self.edges() {
                let (start, end) = (height(from), height(to));
                corners.extend((start * sign >= 0.0).then_some(from));
                corners.extend((start * end < 0.0).then(|| from.lerp(to, start / (start - end))));
            }
            Some(Self { corners, ..self })
        })
    }

    fn inside(&self, cell: &Cell, side: Side) -> Option<Self> {
        let misses = |plane: &Plane| self.corners.iter().all(|&corner| plane.height_of(corner) > FLUSH);
        if cell.iter().any(misses) {
            return None;
        }
        cell.iter().try_fold(self.clone(), |part, &plane| {
            let [behind, _] = part.split(plane, side);
            behind
        })
    }

    fn outside(self, cell: &Cell, side: Side, parts: &mut Vec<Self>) {
        // A cell that misses it must not break it up.
        if self.inside(cell, side).is_none() {
            return parts.push(self);
        }
        cell.iter().try_fold(self, |rest, &plane| {
            let [behind, before] = rest.split(plane, side);
            parts.extend(before);
            behind
        });
    }
}

/// The space behind all of these planes.
type Cell = Vec<Plane>;

fn outside(polygons: Vec<Polygon>, cells: &[Cell], side: Side) -> Vec<Polygon> {
    cells.iter().fold(polygons, |polygons, cell| {
        let mut parts = Vec::with_capacity(polygons.len());
        polygons.into_iter().for_each(|polygon| polygon.outside(cell, side, &mut parts));
        parts
    })
}

fn inside(polygons: &[Polygon], cells: &[Cell], side: Side) -> Vec<Polygon> {
    polygons.iter().flat_map(|polygon| cells.iter().filter_map(move |cell| polygon.inside(cell, side))).collect()
}

/// The space in `cells`, which do not overlap, less that in `holes`.
#[derive(Clone, Default, Debug)]
pub struct Solid {
    pub surface: Vec<Polygon>,
    cells: Vec<Cell>,
    holes: Vec<Cell>,
}

impl Solid {
    /// A convex outline swept `along`. Each corner names the face that starts at it, and `ends` names the other two.
    pub fn prism(outline: &[(DVec3, Face)], along: DVec3, ends: [Face; 2]) -> Self {
        let edges = outline.iter().zip(outline.iter().cycle().skip(1));
        let edges: Vec<_> = edges.filter(|(from, to)| from.0.distance(to.0) > FLUSH).collect();
        let near: Vec<DVec3> = edges.iter().map(|(from, _)| from.0).collect();
        let middle = near.iter().sum::<DVec3>() / near.len() as f64 + along / 2.0;
        let polygon = |mut corners: Vec<DVec3>, face| {
            let fan = corners.windows(2).map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0]));
            let normal = fan.sum::<DVec3>().try_normalize()?;
            let mut plane = Plane { normal, offset: normal.dot(corners[0]) };
            if plane.height_of(middle) > 0.0 {
                corners.reverse();
                plane = plane.reversed();
            }
            Some(Polygon { corners, plane, face, cutter: None, sunken: false })
        };
        let walls =
            edges.iter().map(|&(&(from, face), &(to, _))| polygon(vec![from, to, to + along, from + along], face));
        let far = near.iter().map(|&corner| corner + along).collect();
        // One with no thickness has no faces to tell inside from outside, and is nothing.
        let surface: Option<Vec<_>> = walls.chain([polygon(near.clone(), ends[0]), polygon(far, ends[1])]).collect();
        surface.map_or_else(Self::default, |surface| Self {
            cells: vec![surface.iter().map(|polygon| polygon.plane).collect()],
            surface,
            holes: Vec::new(),
        })
    }

    /// Prisms in a row, each touching only the next.
    pub fn row(prisms: &[Self]) -> Self {
        let mut row = Self::default();
        for (index, prism) in prisms.iter().enumerate() {
            let neighbours = [index.wrapping_sub(1), index + 1].into_iter().filter_map(|index| prisms.get(index));
            let bare = neighbours.fold(prism.surface.clone(), |bare, other| outside(bare, &other.cells, Side::Before));
            row.surface.extend(bare);
            row.cells.extend_from_slice(&prism.cells);
        }
        row
    }

    /// Somewhere else. Nothing is left of it if `by` squashes it flat.
    pub fn moved(mut self, by: DAffine3) -> Self {
        let for_normals = DAffine3::from_mat3(by.matrix3.inverse().transpose());
        if !for_normals.is_finite() || !by.is_finite() {
            return Self::default();
        }
        for polygon in &mut self.surface {
            polygon.corners.iter_mut().for_each(|corner| *corner = by.transform_point3(*corner));
            polygon.plane = polygon.plane.moved(by, for_normals);
            if by.matrix3.determinant() < 0.0 {
                polygon.corners.reverse();
            }
        }
        self.cells.iter_mut().chain(&mut self.holes).flatten().for_each(|plane| *plane = plane.moved(by, for_normals));
        self
    }

    /// Takes away the space of a solid that has no holes. The faces that this lays bare are marked as `cutter`'s.
    pub fn cut(&mut self, by: &Self, cutter: Option<Id>) {
        let sides = [Side::Behind, Side::Before];
        let within = sides.iter().fold(by.surface.clone(), |faces, &side| inside(&faces, &self.cells, side));
        let bared = sides.iter().fold(within, |faces, &side| outside(faces, &self.holes, side));
        self.surface = outside(std::mem::take(&mut self.surface), &by.cells, Side::Behind);
        self.surface.extend(bared.into_iter().map(|mut polygon| {
            polygon.corners.reverse();
            Polygon { plane: polygon.plane.reversed(), cutter, sunken: true, ..polygon }
        }));
        self.holes.extend_from_slice(&by.cells);
    }

    /// Whether cutting `other` from it would take anything away.
    pub fn overlaps(&self, other: &Self) -> bool {
        let mut rest = self.clone();
        rest.cut(other, None);
        self.volume() - rest.volume() > FLUSH
    }

    fn volume(&self) -> f64 {
        let cones =
            self.surface.iter().flat_map(|one| one.edges().map(|(from, to)| one.corners[0].dot(from.cross(to))));
        cones.sum::<f64>() / 6.0
    }

    /// The polygon that a point of its surface is on.
    pub fn polygon_at(&self, point: DVec3) -> Option<&Polygon> {
        self.surface.iter().min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
    }
}
