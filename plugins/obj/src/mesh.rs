//! Turns faces into indexed triangles with one list of vertices.

use foldhash::HashMap;
use maquette_sdk::model::Colour;
use maquette_sdk::model::geometry::Mesh;
use maquette_sdk::model::glam::{DVec3, Vec2, Vec3};

use crate::geometry::{ABSENT, Corner, Face, Geometry};
use crate::mtl::Tiling;
use crate::polygon::{Triangulator, area_normal};

/// Where a face's normals come from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shading {
    /// The file.
    Given,
    /// The faces of its smoothing group that meet at each corner.
    Smooth,
    /// Nowhere.
    Flat,
}

pub(crate) struct Meshes<'a> {
    geometry: &'a Geometry,
    pub triangulator: Triangulator,
    /// The first vertex made from each position, and all `ABSENT` between meshes. Most corners need no other lookup.
    first: Vec<u32>,
    /// What a vertex colour's channel is at full strength.
    full_colour: f64,
}

impl<'a> Meshes<'a> {
    pub fn new(geometry: &'a Geometry) -> Self {
        let in_bytes = geometry.colours.iter().flatten().flatten().any(|&channel| channel >= 2.0);
        let (first, full_colour) = (vec![ABSENT; geometry.positions.len()], if in_bytes { 255.0 } else { 1.0 });
        Self { geometry, triangulator: Triangulator::default(), first, full_colour }
    }

    pub fn shading(&self, face: &Face) -> Shading {
        let normal = |corner: &Corner| self.geometry.normals.get(corner.normal as usize);
        let is_usable = |normal: &[f32; 3]| Vec3::from(*normal).try_normalize().is_some();
        match self.corners(face).iter().all(|corner| normal(corner).is_some_and(is_usable)) {
            true => Shading::Given,
            false if face.smoothing != 0 => Shading::Smooth,
            false => Shading::Flat,
        }
    }

    /// One mesh, with no material, of faces that all have this shading.
    pub fn build(&mut self, faces: &[&Face], shading: Shading, tiling: Tiling) -> Mesh {
        let geometry = self.geometry;
        let mut mesh = Mesh::default();
        let mut vertices: Vec<Corner> = Vec::new();
        let mut later: HashMap<Corner, u32> = HashMap::default();
        let mut smoothed: HashMap<(u32, u32), DVec3> = HashMap::default();
        let (mut points, mut indices) = (Vec::new(), Vec::new());
        for face in faces {
            points.clear();
            indices.clear();
            for &corner in self.corners(face) {
                let normal = match shading {
                    Shading::Given => corner.normal,
                    // A position has a normal for each smoothing group, so the group stands for it.
                    Shading::Smooth => face.smoothing,
                    Shading::Flat => ABSENT,
                };
                let (corner, next) = (Corner { normal, ..corner }, vertices.len() as u32);
                let index = match &mut self.first[corner.position as usize] {
                    first @ &mut ABSENT => {
                        *first = next;
                        next
                    }
                    first if vertices[*first as usize] == corner => *first,
                    _ => *later.entry(corner).or_insert(next),
                };
                if index == next {
                    vertices.push(corner);
                }
                indices.push(index);
                points.push(Vec3::from(geometry.positions[corner.position as usize]).as_dvec3());
            }
            if shading == Shading::Smooth {
                let normal = area_normal(&points);
                for corner in self.corners(face) {
                    *smoothed.entry((corner.position, face.smoothing)).or_default() += normal;
                }
            }
            mesh.indices.extend(self.triangulator.cut(&points).as_flattened().iter().map(|&at| indices[at]));
        }
        vertices.iter().for_each(|vertex| self.first[vertex.position as usize] = ABSENT);

        mesh.positions = vertices.iter().map(|vertex| geometry.positions[vertex.position as usize]).collect();
        let normal = |vertex: &Corner| match shading {
            Shading::Given => Some(Vec3::from(geometry.normals[vertex.normal as usize]).normalize()),
            Shading::Smooth => Some(smoothed[&(vertex.position, vertex.normal)].normalize_or(DVec3::Y).as_vec3()),
            Shading::Flat => None,
        };
        mesh.normals = vertices.iter().map_while(normal).map(Into::into).collect();
        mesh.uvs = attribute(&vertices, [0.0, 1.0], |vertex| {
            let uv = Vec2::from(*geometry.uvs.get(vertex.uv as usize)?) * tiling.scale + tiling.offset;
            // OBJ's V runs up from the bottom of the image.
            uv.is_finite().then_some([uv.x, 1.0 - uv.y])
        });
        mesh.colours = attribute(&vertices, [1.0; 4], |vertex| {
            let colour = (*geometry.colours.get(vertex.position as usize)?)?;
            let [red, green, blue] = colour.map(|channel| (f64::from(channel) / self.full_colour).clamp(0.0, 1.0));
            Some(Colour([red, green, blue, 1.0]).to_linear())
        });
        mesh
    }

    fn corners(&self, face: &Face) -> &'a [Corner] {
        &self.geometry.corners[face.corners.start as usize..face.corners.end as usize]
    }
}

/// A value for every vertex if any has one, and otherwise for none.
fn attribute<T: Copy>(vertices: &[Corner], fallback: T, value: impl Fn(&Corner) -> Option<T>) -> Vec<T> {
    match vertices.iter().any(|vertex| value(vertex).is_some()) {
        true => vertices.iter().map(|vertex| value(vertex).unwrap_or(fallback)).collect(),
        false => Vec::new(),
    }
}
