//! Bakes a crowd of one small mesh into a single mesh, for software rasterisers.
//!
//! They pay for each instance and for each triangle, even one that faces away. So the triangles are sorted by the way
//! they face, and whole ranges are skipped.

use std::ops::Range;

use maquette_model::geometry::Alpha;
use maquette_model::glam::{DVec3, Mat3A, Vec3A};
use maquette_stage::{Bounds, Shape};

use crate::RenderError;
use crate::batch::Placed;
use crate::gl::{Attribute, Geometry, Gl, Indices};

/// A smaller crowd is not worth a draw call of its own.
pub const FEWEST: usize = 16;
/// A larger one could overflow 16-bit indices.
pub const MOST: usize = (1 << 16) / SMALL;
/// The most vertices, and triangles, in a mesh that is merged.
const SMALL: usize = 48;
/// Facings around the vertical, in each of three bands between straight up and straight down.
const SECTORS: usize = 16;
const FACINGS: usize = SECTORS * 3 + 2;

/// Whether `shape` is small, and plain enough to need only positions and normals.
pub fn suits(shape: &Shape) -> bool {
    let (mesh, surface) = (shape.mesh(), shape.surface());
    let maps = [&surface.base, &surface.emissive, &surface.normal, &surface.metallic_roughness];
    mesh.positions.len().max(shape.triangles()) <= SMALL
        && mesh.colours.is_empty()
        && maps.iter().all(|map| map.is_none())
        && surface.material.alpha == Alpha::Opaque
}

pub struct Merged {
    pub geometry: Geometry,
    pub tint: [f32; 4],
    /// The radius of its largest instance.
    pub radius: f64,
    /// Consecutive ranges of triangles, each with a box around their normals.
    facings: Vec<(Range<u32>, Bounds)>,
}

#[derive(Clone)]
struct Facing {
    indices: Vec<u16>,
    low: Vec3A,
    high: Vec3A,
}

impl Merged {
    /// `crowd` has one tint, and is no larger than [`MOST`].
    pub fn new(gl: &Gl, shape: &Shape, crowd: &[Placed], mirrored: bool) -> Result<Self, RenderError> {
        let mesh = shape.mesh();
        let mut positions: Vec<[f32; 3]> = Vec::with_capacity(crowd.len() * mesh.positions.len());
        let mut normals = Vec::with_capacity(crowd.len() * mesh.normals.len());
        let mut facings =
            vec![Facing { indices: Vec::new(), low: Vec3A::INFINITY, high: Vec3A::NEG_INFINITY }; FACINGS];
        let front = |corners: &[u32; 3]| {
            let [a, b, c] = corners.map(|index| Vec3A::from(mesh.positions[index as usize]));
            (corners.map(|index| index as u16), (b - a).cross(c - a).normalize_or_zero())
        };
        let triangles: Vec<_> = mesh.indices.as_chunks::<3>().0.iter().map(front).collect();
        for placed in crowd {
            let transform = placed.chunk_from_mesh.as_affine3a();
            let Mat3A { x_axis: x, y_axis: y, z_axis: z } = transform.matrix3;
            let turn = Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y)) * if mirrored { -1.0 } else { 1.0 };
            let first = positions.len() as u16;
            positions.extend(mesh.positions.iter().map(|&point| transform.transform_point3a(point.into()).to_array()));
            normals.extend(mesh.normals.iter().map(|&normal| {
                let normal = ((turn * Vec3A::from(normal)).normalize_or_zero() * 127.0).round();
                [normal.x as i8, normal.y as i8, normal.z as i8, 0]
            }));
            for &([a, b, c], normal) in &triangles {
                let normal = (turn * normal).normalize_or_zero();
                let facing = &mut facings[facing_of(normal)];
                facing.indices.extend_from_slice(&[first + a, first + b, first + c]);
                (facing.low, facing.high) = (facing.low.min(normal), facing.high.max(normal));
            }
        }
        let mut indices = Vec::with_capacity(crowd.len() * mesh.indices.len());
        let facings = (facings.into_iter().filter(|facing| !facing.indices.is_empty()))
            .map(|facing| {
                let start = indices.len() as u32 / 3;
                indices.extend(facing.indices);
                (start..indices.len() as u32 / 3, Bounds { min: facing.low.as_dvec3(), max: facing.high.as_dvec3() })
            })
            .collect();
        let attributes = [Attribute::Positions(&positions), Attribute::SmallNormals(&normals)];
        Ok(Self {
            geometry: Geometry::new(gl, &attributes, Indices::Short(&indices))?,
            tint: crowd.first().map_or([1.0; 4], |placed| placed.tint),
            radius: crowd.iter().map(|placed| placed.bounds.radius()).fold(0.0, f64::max),
            facings,
        })
    }

    /// The ranges of triangles whose fronts may show along any of `ways` to the eye.
    pub fn facing(&self, ways: Bounds) -> Vec<Range<u32>> {
        let mut ranges: Vec<Range<u32>> = Vec::new();
        for (range, normals) in &self.facings {
            let most = |normal: DVec3| (normal * ways.min).max(normal * ways.max);
            if most(normals.min).max(most(normals.max)).element_sum() < 0.0 {
                continue;
            }
            match ranges.last_mut() {
                Some(last) if last.end == range.start => last.end = range.end,
                _ => ranges.push(range.clone()),
            }
        }
        ranges
    }
}

/// Neighbouring sectors get neighbouring numbers, so that those in sight form few ranges.
fn facing_of(normal: Vec3A) -> usize {
    let band = match normal.y {
        0.92.. => return 0,
        0.38.. => 0,
        -0.38.. => 1,
        -0.92.. => 2,
        _ => return FACINGS - 1,
    };
    // From 0 to 4 around the circle, in the order of the angle but far cheaper.
    let across = normal.x / (normal.x.abs() + normal.z.abs());
    let turn = if normal.z < 0.0 { 3.0 + across } else { 1.0 - across };
    1 + band * SECTORS + ((turn * SECTORS as f32 / 4.0) as usize).min(SECTORS - 1)
}
