//! A model as one of OGRE's binary meshes, in the format of OGRE 1.10 and later.

use maquette_sdk::model::Colour;
use maquette_sdk::model::export::{Model, Piece, Scene};
use maquette_sdk::model::geometry::Mesh;
use maquette_sdk::model::glam::{Affine3A, Vec3, Vec4};
use maquette_sdk::{Error, Result};

const HEADER: u16 = 0x1000;
const MESH: u16 = 0x3000;
const SUBMESH: u16 = 0x4000;
const GEOMETRY: u16 = 0x5000;
const DECLARATION: u16 = 0x5100;
const ELEMENT: u16 = 0x5110;
const BUFFER: u16 = 0x5200;
const BUFFER_DATA: u16 = 0x5210;
const BOUNDS: u16 = 0x9000;

/// A position, a normal, texture coordinates and a colour.
type Vertex = ([f32; 8], [u8; 4]);
/// For each of those: its buffer, OGRE's numbers for its type and its meaning, its offset, and its set.
const LAYOUT: [[u16; 5]; 4] = [[0, 2, 1, 0, 0], [0, 2, 4, 12, 0], [0, 1, 7, 24, 0], [0, 11, 5, 32, 0]];

pub fn file(scene: &Scene, model: &Model, material_name: impl Fn(&Piece) -> String) -> Result<Vec<u8>> {
    // It has no skeleton.
    let mut body = vec![0];
    let (mut least, mut most, mut radius) = (Vec3::MAX, Vec3::MIN, 0.0_f32);
    for piece in &model.pieces {
        let mesh = &scene.meshes[piece.mesh as usize];
        let (vertices, indices) = placed(mesh, piece, scene.materials[piece.material as usize].base_colour.into());
        if indices.is_empty() {
            continue;
        }
        for point in vertices.iter().map(|vertex| Vec3::from_slice(&vertex.0)) {
            (least, most, radius) = (least.min(point), most.max(point), radius.max(point.length()));
        }
        body.extend(submesh(&material_name(piece), &vertices, &indices, !mesh.colours.is_empty())?);
    }
    let bounds = [least.min(most).to_array(), most.max(least).to_array()];
    body.extend(chunk(BOUNDS, &[&floats(bounds.as_flattened()), &radius.to_le_bytes()])?);
    Ok([&HEADER.to_le_bytes()[..], b"[MeshSerializer_v1.100]\n", &chunk(MESH, &[&body])?].concat())
}

/// A submesh has no matrix, so the piece's goes into its vertices. So does `tint`, since in OGRE the colours of
/// vertices replace a material's.
fn placed(mesh: &Mesh, piece: &Piece, tint: Vec4) -> (Vec<Vertex>, Vec<u32>) {
    let matrix = Affine3A::from_cols_array(&piece.model_from_mesh.to_cols_array().map(|number| number as f32));
    let (for_normals, mirrors) = (matrix.matrix3.inverse().transpose(), matrix.matrix3.determinant() < 0.0);
    let point = |index: u32| matrix.transform_point3(mesh.positions[index as usize].into());
    let vertex = |index: u32, normal: Vec3| {
        let (Vec3 { x, y, z }, normal) = (point(index), normal.normalize_or(Vec3::Y));
        let [u, v] = mesh.uvs.get(index as usize).copied().unwrap_or_default();
        let colour = mesh.colours.get(index as usize).map(|&own| Colour::from_linear((tint * Vec4::from(own)).into()));
        let colour = colour.map_or([0; 4], |colour| colour.0.map(|channel| (channel * 255.0).round() as u8));
        ([x, y, z, normal.x, normal.y, normal.z, u, v], colour)
    };
    let triangles =
        mesh.indices.as_chunks::<3>().0.iter().map(|&[a, b, c]| if mirrors { [a, c, b] } else { [a, b, c] });
    if !mesh.normals.is_empty() {
        let vertices = (0..).zip(&mesh.normals).map(|(index, &normal)| vertex(index, for_normals * Vec3::from(normal)));
        return (vertices.collect(), triangles.flatten().collect());
    }
    // Flat triangles cannot share their corners.
    let corners = triangles.flat_map(|corners| {
        let [a, b, c] = corners.map(point);
        corners.map(|index| vertex(index, (b - a).cross(c - a)))
    });
    (corners.collect(), (0..mesh.indices.len() as u32).collect())
}

fn submesh(material: &str, vertices: &[Vertex], indices: &[u32], has_colours: bool) -> Result<Vec<u8>> {
    let shorts = |numbers: &[u16]| numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<u8>>();
    let is_wide = vertices.len() > usize::from(u16::MAX);
    let width = if is_wide { 4 } else { 2 };
    let index_bytes: Vec<u8> = indices.iter().flat_map(|index| index.to_le_bytes().into_iter().take(width)).collect();

    let (layout, colour_bytes) = if has_colours { (&LAYOUT[..], 4) } else { (&LAYOUT[..3], 0) };
    let elements = layout.iter().map(|element| chunk(ELEMENT, &[&shorts(element)])).collect::<Result<Vec<_>>>()?;
    let data = vertices.iter().flat_map(|(numbers, colour)| [&floats(numbers), &colour[..colour_bytes]].concat());
    let data = chunk(BUFFER_DATA, &[&data.collect::<Vec<u8>>()])?;
    let buffer = chunk(BUFFER, &[&shorts(&[0, (size_of::<[f32; 8]>() + colour_bytes) as u16]), &data])?;
    let geometry = chunk(GEOMETRY, &[&count(vertices.len())?, &chunk(DECLARATION, &[&elements.concat()])?, &buffer])?;
    // The zero after the material's line says that it has vertices of its own.
    chunk(SUBMESH, &[material.as_bytes(), b"\n\0", &count(indices.len())?, &[is_wide.into()], &index_bytes, &geometry])
}

/// Its length counts its own six bytes.
fn chunk(id: u16, parts: &[&[u8]]) -> Result<Vec<u8>> {
    let body = parts.concat();
    Ok([&id.to_le_bytes()[..], &count(body.len() + 6)?, &body].concat())
}

fn count(count: usize) -> Result<[u8; 4]> {
    u32::try_from(count).map(u32::to_le_bytes).map_err(|_| Error::new("a model is too large for OGRE's meshes"))
}

fn floats(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}
