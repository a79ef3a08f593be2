//! Finds the first triangle along a ray. The trees are single precision, but every test is done in double.

use std::cell::{Cell, RefCell};

use maquette_model::Id;
use maquette_model::glam::{DAffine3, DVec2, DVec3};
use maquette_model::visual::Flat;
use parry3d::partitioning::{Bvh, BvhNode};

use crate::prop::LEAF_TRIANGLES;
use crate::{Bounds, Depth, Object, Prop, Shape, Stage};

/// A mesh with no more triangles than this is searched without a tree.
const FEW_TRIANGLES: usize = 32;
/// The fraction by which boxes and triangles are widened, so that no ray slips between two that touch.
const SLACK: f64 = 1e-9;
/// Hits are level if their distances differ by no more than this fraction.
const LEVEL: f64 = 1e-7;
/// A flat picture is not picked where its alpha is under this.
const FAINT: u8 = 16;

/// A half line.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Ray {
    /// Where it starts.
    pub origin: DVec3,
    /// Which way it goes.
    pub direction: DVec3,
}

/// Where a ray meets an object.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Hit {
    /// The object.
    pub id: Id,
    /// In the world.
    pub point: DVec3,
    /// The triangle's unit normal, on the side that faces the ray.
    pub normal: DVec3,
    /// Metres from the ray's origin.
    pub distance: f64,
    /// Whether the triangle is a guide's.
    pub guide: bool,
    /// The mesh's own texture coordinates there.
    pub uv: DVec2,
    /// How far `point` moves for each unit of U. Zero if the triangle has no usable coordinates.
    pub along_u: DVec3,
    /// The same for V.
    pub along_v: DVec3,
}

impl Ray {
    /// The point `distance` times `direction` from the origin.
    pub fn at(self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// How far along it enters `bounds`, if it does before `limit`.
    fn enters(self, bounds: Bounds, limit: f64) -> Option<f64> {
        let (mut from, mut to) = (0.0, limit);
        for axis in 0..3 {
            let (low, high) = (bounds.min[axis] - self.origin[axis], bounds.max[axis] - self.origin[axis]);
            if self.direction[axis] != 0.0 {
                let (a, b) = (low / self.direction[axis], high / self.direction[axis]);
                (from, to) = (a.min(b).max(from), a.max(b).min(to));
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        (from <= to * (1.0 + SLACK)).then_some(from)
    }

    /// How far along it meets a triangle, and whether from the front.
    fn meets(self, [a, b, c]: [DVec3; 3]) -> Option<(f64, bool)> {
        let (first, second, offset) = (b - a, c - a, self.origin - a);
        let normal = first.cross(second);
        let facing = -self.direction.dot(normal);
        let swept = offset.cross(self.direction);
        let (u, v, distance) = (second.dot(swept) / facing, -first.dot(swept) / facing, offset.dot(normal) / facing);
        (u >= -SLACK && v >= -SLACK && u + v <= 1.0 + SLACK && distance >= 0.0).then_some((distance, facing > 0.0))
    }

    /// Visits the leaves that it enters before `limit`, nearer ones first. `visit` may lower the limit.
    fn walk(self, bvh: &Bvh, limit: &Cell<f64>, visit: impl Fn(usize)) {
        let cost = |node: &BvhNode, _| {
            let entry = self.enters(Bounds::from_aabb(node.aabb()), limit.get());
            entry.map_or(f32::MAX, |distance| (distance as f32).min(f32::MAX / 2.0))
        };
        bvh.find_best::<f32>(f32::MAX, cost, |leaf, _| {
            visit(leaf as usize);
            None
        });
    }
}

impl Stage {
    /// The first drawn triangle along `ray` of an object that `accept` takes. A guide is hit only from outside.
    pub fn pick(&self, ray: Ray, accept: &dyn Fn(Id) -> bool) -> Option<Hit> {
        self.search(ray, accept, true, &[], &[])
    }

    /// The first of its own hits, with or without guides, those on `others`, and those that are `known`. Of level ones,
    /// it is the one on top.
    pub fn search(
        &self,
        ray: Ray,
        accept: &dyn Fn(Id) -> bool,
        guides: bool,
        others: &[Object],
        known: &[Hit],
    ) -> Option<Hit> {
        let direction = ray.direction.try_normalize().filter(|_| ray.origin.is_finite())?;
        let ray = Ray { direction, ..ray };
        let search = Search { stage: self, ray, guides, limit: Cell::new(f64::MAX), best: RefCell::new(None) };
        known.iter().for_each(|&hit| search.offer(hit, Some(self.depth(hit.id, Flat::default()))));
        others.iter().for_each(|object| search.object(object));
        ray.walk(&self.chunks.bvh, &search.limit, |cell| {
            let mut entered: Vec<(f64, u32)> = (self.chunks.cells[cell].members.iter())
                .filter_map(|&(slot, aabb)| Some((ray.enters(Bounds::from_aabb(aabb), search.limit.get())?, slot)))
                .collect();
            entered.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            let near_enough = entered.into_iter().take_while(|&(entry, _)| entry <= search.limit.get());
            for object in near_enough.filter_map(|(_, slot)| self.object(slot)).filter(|object| accept(object.id)) {
                search.object(object);
            }
        });
        search.best.into_inner().map(|(hit, _)| hit)
    }
}

/// The texture coordinates at a point of a triangle that has an area, and how the point moves with each.
fn texture_at(point: DVec3, [a, b, c]: [DVec3; 3], [uv_a, uv_b, uv_c]: [DVec2; 3]) -> (DVec2, [DVec3; 2]) {
    let (first, second, offset) = (b - a, c - a, point - a);
    let (uv_first, uv_second) = (uv_b - uv_a, uv_c - uv_a);
    let normal = first.cross(second);
    let share = |area: DVec3| area.dot(normal) / normal.length_squared();
    let uv = uv_a + uv_first * share(offset.cross(second)) + uv_second * share(first.cross(offset));
    let along = [first * uv_second.y - second * uv_first.y, second * uv_first.x - first * uv_second.x]
        .map(|along| along / uv_first.perp_dot(uv_second));
    (uv, if along.iter().all(|along| along.is_finite()) { along } else { [DVec3::ZERO; 2] })
}

struct Search<'a> {
    stage: &'a Stage,
    ray: Ray,
    guides: bool,
    /// The farthest that could be level with `best`.
    limit: Cell<f64>,
    best: RefCell<Option<(Hit, Option<Depth>)>>,
}

impl Search<'_> {
    fn offer(&self, hit: Hit, depth: Option<Depth>) {
        let is_better = self.best.borrow().is_none_or(|(best, its_depth)| {
            let is_level = (hit.distance - best.distance).abs() <= best.distance * LEVEL;
            match (depth, its_depth) {
                (Some(depth), Some(its_depth)) if is_level => depth.compare(&its_depth).is_ge(),
                (Some(_), None) | (None, Some(_)) if is_level => depth.is_some(),
                _ => hit.distance < best.distance,
            }
        });
        if is_better {
            self.limit.set(hit.distance * (1.0 + LEVEL));
            self.best.replace(Some((hit, depth)));
        }
    }

    fn object(&self, object: &Object) {
        for (prop, world_from_model, guide) in object.models().filter(|&(_, _, guide)| self.guides || !guide) {
            for piece in prop.pieces() {
                let world_from_mesh = world_from_model * piece.model_from_mesh;
                if self.ray.enters(piece.bounds().transformed(&world_from_mesh), self.limit.get()).is_some() {
                    self.shape(object.id, prop, &piece.settled(), world_from_mesh, guide);
                }
            }
        }
    }

    fn shape(&self, id: Id, prop: &Prop, shape: &Shape, world_from_mesh: DAffine3, guide: bool) {
        let matrix = world_from_mesh.matrix3;
        let determinant = matrix.determinant();
        let depth = prop.finish().flat.map(|flat| self.stage.depth(id, flat));
        let backs = depth.is_some() || (shape.surface().material.double_sided && !guide);
        let is_clear = |uv: DVec2| {
            let map = prop.skin().and_then(|skin| skin.base.as_ref()).or(shape.surface().base.as_ref());
            let uv = prop.skin().map_or(uv, |skin| skin.image_from_uv.transform_point2(uv));
            depth.is_some() && map.is_some_and(|map| map.texel(uv)[3] < FAINT)
        };
        let test = |number: usize| {
            let corners = shape.triangle(number).map(|corner| world_from_mesh.transform_point3(corner));
            if let Some((distance, anticlockwise)) = self.ray.meets(corners)
                && distance <= self.limit.get()
                && (backs || anticlockwise != (determinant < 0.0))
                && let Some(normal) = (corners[1] - corners[0]).cross(corners[2] - corners[0]).try_normalize()
            {
                let normal = if anticlockwise { normal } else { -normal };
                let point = self.ray.at(distance);
                let (uv, [along_u, along_v]) =
                    shape.triangle_uvs(number).map(|uvs| texture_at(point, corners, uvs)).unwrap_or_default();
                if !is_clear(uv) {
                    self.offer(Hit { id, point, normal, distance, guide, uv, along_u, along_v }, depth);
                }
            }
        };
        // A mesh squashed flat is still drawn, but no ray can be taken into its space.
        let longest = matrix.x_axis.length().max(matrix.y_axis.length()).max(matrix.z_axis.length());
        let squashed = !determinant.is_normal() || determinant.abs() < longest.powi(3) * 1e-12;
        if squashed || shape.triangles() <= FEW_TRIANGLES {
            return (0..shape.triangles()).for_each(test);
        }
        let inverse = matrix.inverse();
        let origin = inverse * (self.ray.origin - world_from_mesh.translation);
        Ray { origin, direction: inverse * self.ray.direction }.walk(shape.bvh(), &self.limit, |leaf| {
            (leaf * LEAF_TRIANGLES..shape.triangles().min((leaf + 1) * LEAF_TRIANGLES)).for_each(test);
        });
    }
}
