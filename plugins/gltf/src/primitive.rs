//! Turns a primitive into a mesh of plain triangles.

use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::{Invalid, Valid};
use maquette_sdk::model::geometry::Mesh;
use maquette_sdk::model::glam::{Affine2, Vec3};
use maquette_sdk::{Error, Result};

use crate::accessor::Accessor;
use crate::buffers::Buffers;
use crate::document::{DRACO, unsupported, within};
use crate::material::Mapping;

const UNUSED: u32 = u32::MAX;

pub(crate) struct Primitives<'a> {
    buffers: &'a Buffers<'a>,
    /// The new number of each vertex, and all `UNUSED` between primitives, which often share one large accessor.
    renumbered: Vec<u32>,
}

impl<'a> Primitives<'a> {
    pub fn new(buffers: &'a Buffers<'a>) -> Self {
        Self { buffers, renumbered: Vec::new() }
    }

    /// The primitive's triangles and only the vertices that they use, or `None` if it has no triangle.
    pub fn read(
        &mut self,
        primitive: &Primitive,
        mapping: Option<Mapping>,
        warn: &mut dyn FnMut(&str),
    ) -> Result<Option<Mesh>> {
        let mode = match primitive.mode {
            Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)) => mode,
            Valid(_) => {
                warn("its points and lines are left out; only triangles are shown");
                return Ok(None);
            }
            Invalid => return Err(Error::new("its mode is unknown")),
        };
        let buffers = self.buffers;
        if lacks_fallback_for_draco(buffers, primitive) {
            return Err(unsupported(DRACO));
        }
        let attribute = |semantic: Semantic, widths: &[usize], vertices: usize| -> Result<Option<Accessor<'_>>> {
            let Some(index) = primitive.attributes.get(&Valid(semantic.clone())) else { return Ok(None) };
            let failed = |error| within(semantic.to_string(), error);
            let accessor = Accessor::open(buffers, index.value(), widths).map_err(failed)?;
            if accessor.count < vertices {
                let cause = format!("accessor {index} has {} elements for {vertices} vertices", accessor.count);
                return Err(failed(Error::new(cause)));
            }
            Ok(Some(accessor))
        };
        let positions = attribute(Semantic::Positions, &[3], 0)?;
        let positions = positions.ok_or_else(|| Error::new("it has no POSITION attribute"))?;
        let count = positions.count;
        let mut mesh = Mesh { indices: triangles(self.corners(primitive, count)?, mode, warn), ..Mesh::default() };
        if mesh.indices.is_empty() {
            return Ok(None);
        }
        let used = self.renumber(&mut mesh.indices, count)?;
        // A vertex takes several times the room of an index.
        buffers.spend(4 * used.len())?;

        mesh.positions = gather(&positions, &used);
        if let Some(at) = mesh.positions.iter().position(|position| !position.iter().all(|x| x.is_finite())) {
            return Err(Error::new(format!("the position of vertex {} is not a finite number", used[at])));
        }
        if let Some(normals) = attribute(Semantic::Normals, &[3], count)? {
            mesh.normals = gather(&normals, &used);
            mend_normals(&mut mesh);
        }
        let Mapping { set, transform } = mapping.unwrap_or(Mapping { set: 0, transform: Affine2::IDENTITY });
        if let Some(uvs) = attribute(Semantic::TexCoords(set), &[2, 3], count)? {
            mesh.uvs = gather(&uvs, &used);
            for uv in &mut mesh.uvs {
                let moved = transform.transform_point2((*uv).into());
                *uv = if moved.is_finite() { moved.into() } else { [0.0; 2] };
            }
        } else if mapping.is_some() {
            warn(&format!("its material has a texture, but it has no TEXCOORD_{set}"));
        }
        if let Some(colours) = attribute(Semantic::Colors(0), &[4, 3], count)?.map(Accessor::normalised) {
            mesh.colours = gather(&colours, &used);
            for colour in &mut mesh.colours {
                *colour = colour.map(|channel| if channel.is_nan() { 1.0 } else { channel.clamp(0.0, 1.0) });
                colour[colours.width..].fill(1.0);
            }
        }
        let mut influences = Vec::new();
        for set in 0.. {
            let pair = [Semantic::Joints(set), Semantic::Weights(set)].map(|semantic| attribute(semantic, &[4], count));
            match pair {
                [Ok(Some(joints)), Ok(Some(weights))] => {
                    buffers.spend(2 * used.len())?;
                    influences.push((gather(&joints, &used), gather(&weights.normalised(), &used)));
                }
                [Err(error), _] | [_, Err(error)] => {
                    warn(&format!("{error}, so it is not skinned"));
                    return Ok(Some(mesh));
                }
                _ => break,
            }
        }
        crate::skin::weigh(&mut mesh, &influences, warn);
        Ok(Some(mesh))
    }

    fn corners(&self, primitive: &Primitive, vertices: usize) -> Result<Vec<u32>> {
        let Some(index) = primitive.indices else {
            self.buffers.spend(vertices)?;
            return Ok((0..u32::try_from(vertices)?).collect());
        };
        let accessor = Accessor::open(self.buffers, index.value(), &[1]).map_err(|error| within("indices", error))?;
        self.buffers.spend(accessor.count)?;
        accessor.indices()
    }

    /// Numbers vertices in order of first use, and returns their old numbers.
    fn renumber(&mut self, indices: &mut [u32], vertices: usize) -> Result<Vec<u32>> {
        if let Some(index) = indices.iter().find(|&&index| index as usize >= vertices) {
            return Err(Error::new(format!("it uses vertex {index}, but has only {vertices} vertices")));
        }
        self.renumbered.resize(self.renumbered.len().max(vertices), UNUSED);
        let mut used = Vec::new();
        for index in indices {
            let new = &mut self.renumbered[*index as usize];
            if *new == UNUSED {
                *new = used.len() as u32;
                used.push(*index);
            }
            *index = *new;
        }
        used.iter().for_each(|&old| self.renumbered[old as usize] = UNUSED);
        Ok(used)
    }
}

/// Catches the file that uses Draco but does not say that it requires it, which would otherwise read as all zeros.
fn lacks_fallback_for_draco(buffers: &Buffers<'_>, primitive: &Primitive) -> bool {
    let mut accessors = primitive.attributes.values().filter_map(|index| buffers.document.accessors.get(index.value()));
    primitive.extensions.as_ref().is_some_and(|extensions| extensions.others.contains_key(DRACO))
        && accessors.any(|accessor| accessor.buffer_view.is_none())
}

fn gather<const N: usize>(accessor: &Accessor<'_>, used: &[u32]) -> Vec<[f32; N]> {
    used.iter().map(|&index| accessor.floats(index as usize)).collect()
}

fn triangles(mut corners: Vec<u32>, mode: Mode, warn: &mut dyn FnMut(&str)) -> Vec<u32> {
    let runs = corners.windows(3);
    match mode {
        Mode::TriangleStrip => runs.enumerate().flat_map(|(n, run)| [run[0], run[1 + n % 2], run[2 - n % 2]]).collect(),
        Mode::TriangleFan => runs.flat_map(|run| [run[1], run[2], corners[0]]).collect(),
        _ => {
            if !corners.len().is_multiple_of(3) {
                warn("its last triangle is incomplete, and is left out");
                corners.truncate(corners.len() / 3 * 3);
            }
            corners
        }
    }
}

/// Makes each normal a unit vector. One that is zero or not a number takes that of a triangle that uses it.
fn mend_normals(mesh: &mut Mesh) {
    for normal in &mut mesh.normals {
        *normal = Vec3::from(*normal).normalize_or_zero().into();
    }
    if !mesh.normals.contains(&[0.0; 3]) {
        return;
    }
    for triangle in mesh.indices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|index| Vec3::from(mesh.positions[index as usize]));
        for &index in triangle {
            if mesh.normals[index as usize] == [0.0; 3] {
                mesh.normals[index as usize] = (b - a).cross(c - a).normalize_or(Vec3::Y).into();
            }
        }
    }
}
