//! How OGRE passes a pose down the tree. It multiplies scales axis by axis, so nothing is ever sheared.

use maquette_sdk::prelude::*;

/// Where OGRE puts a node, given where it has put its parent.
pub fn inherit(parent: Pose, local: Pose) -> Pose {
    Pose {
        position: parent.position + parent.rotation * (parent.scale * local.position),
        rotation: parent.rotation * local.rotation,
        scale: parent.scale * local.scale,
    }
}

/// Whether that is the shape and place that the editor's matrix gives, to the eye.
pub fn agrees(in_ogre: Pose, matrix: DAffine3) -> bool {
    let near = 1e-4 * in_ogre.scale.abs().max_element();
    in_ogre.to_affine().matrix3.abs_diff_eq(matrix.matrix3, near)
        && in_ogre.position.abs_diff_eq(matrix.translation, 1e-4 * (1.0 + matrix.translation.length()))
}
