//! Reads skins, and the joints and weights of vertices.

use maquette_sdk::model::geometry::Mesh;
use maquette_sdk::model::glam::{Affine3A, Mat4};
use maquette_sdk::model::rig::{Joint, MOST_JOINTS};
use maquette_sdk::{Error, Result};
use serde::Deserialize;

use crate::accessor::Accessor;
use crate::buffers::Buffers;
use crate::document::within;

/// One set of four joints for each vertex, and their weights.
type Influences = (Vec<[f32; 4]>, Vec<[f32; 4]>);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a skin")]
struct Skin {
    joints: Vec<usize>,
    inverse_bind_matrices: Option<usize>,
}

/// `bones` has the bone of each node that is in the scene.
pub(crate) fn read(buffers: &Buffers<'_>, json: &serde_json::Value, bones: &[Option<u32>]) -> Result<Vec<Joint>> {
    let skin = Skin::deserialize(json)?;
    let count = skin.joints.len();
    if !(1..=MOST_JOINTS).contains(&count) {
        return Err(Error::new(format!("it has {count} joints, and a skin needs from 1 to {MOST_JOINTS}")));
    }
    let matrices = skin.inverse_bind_matrices.map(|index| Accessor::open(buffers, index, &[16])).transpose();
    let matrices = matrices.map_err(|error| within("inverse bind matrices", error))?;
    if let Some(found) = matrices.as_ref().map(|matrices| matrices.count).filter(|&found| found < count) {
        return Err(Error::new(format!("it has {found} inverse bind matrices for {count} joints")));
    }
    buffers.spend(4 * count)?;
    let joint = |(at, &node): (usize, &usize)| {
        let bone = bones.get(node).copied().flatten();
        let bone =
            bone.ok_or_else(|| Error::new(format!("its joint {at} is node {node}, which is not in the scene")))?;
        let matrix = matrices.as_ref().map_or(Mat4::IDENTITY, |all| Mat4::from_cols_array(&all.floats(at)));
        match matrix.is_finite() {
            true => Ok(Joint { bone, bone_from_mesh: Affine3A::from_mat4(matrix) }),
            false => Err(Error::new(format!("the inverse bind matrix of its joint {at} is not finite"))),
        }
    };
    skin.joints.iter().enumerate().map(joint).collect()
}

/// Gives each vertex its four heaviest joints. The editor makes their weights add up to 1.
pub(crate) fn weigh(mesh: &mut Mesh, sets: &[Influences], warn: &mut dyn FnMut(&str)) {
    let (mut has_more, mut has_none) = (false, false);
    for vertex in 0..sets.first().map_or(0, |(joints, _)| joints.len()) {
        let all = sets.iter().flat_map(|(joints, weights)| joints[vertex].into_iter().zip(weights[vertex]));
        let mut pulls: Vec<(f32, f32)> = all.filter(|(_, weight)| weight.is_finite() && *weight > 0.0).collect();
        pulls.sort_by(|a, b| b.1.total_cmp(&a.1));
        (has_more, has_none) = (has_more || pulls.len() > 4, has_none || pulls.is_empty());
        let pull = |at: usize| pulls.get(at).copied().unwrap_or_default();
        mesh.joints.push(std::array::from_fn(|at| pull(at).0 as u16));
        mesh.weights.push(std::array::from_fn(|at| pull(at).1));
    }
    if has_more {
        warn("some vertices have more than four joints, and follow only their heaviest four");
    }
    if has_none {
        warn("some vertices have no weights, and follow the skin's first joint");
    }
}
