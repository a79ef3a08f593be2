//! The edges that a wireframe shows of a mesh.

use foldhash::HashMap;
use maquette_model::geometry::Mesh;
use maquette_model::glam::{DVec3, Vec3};

/// The cosine of about a quarter of a degree, within which two triangles are one face.
const FLAT: f64 = 0.99999;

/// Two indices for each edge where the surface bends or ends, so a flat face shows no diagonals.
pub fn creases(mesh: &Mesh) -> Vec<u32> {
    // Vertices are repeated wherever normals or texture coordinates jump.
    let mut first_at = HashMap::default();
    let weld =
        |(index, position): (u32, &[f32; 3])| *first_at.entry(position.map(|x| (x + 0.0).to_bits())).or_insert(index);
    let welded: Vec<u32> = (0..).zip(&mesh.positions).map(weld).collect();
    // Each edge's first normal, and whether every later one has agreed.
    let mut edges: HashMap<[u32; 2], (DVec3, Option<bool>)> = HashMap::default();
    for triangle in mesh.indices.as_chunks::<3>().0 {
        let corners = triangle.map(|index| welded[index as usize]);
        let [a, b, c] = corners.map(|index| Vec3::from(mesh.positions[index as usize]).as_dvec3());
        let Some(normal) = (b - a).cross(c - a).try_normalize() else { continue };
        for side in 0..3 {
            let (from, to) = (corners[side], corners[(side + 1) % 3]);
            (edges.entry([from.min(to), from.max(to)]))
                .and_modify(|(first, flat)| *flat = Some(flat.unwrap_or(true) && first.dot(normal) > FLAT))
                .or_insert((normal, None));
        }
    }
    edges.into_iter().filter(|(_, (_, flat))| *flat != Some(true)).flat_map(|(ends, _)| ends).collect()
}
