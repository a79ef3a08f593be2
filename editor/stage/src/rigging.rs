//! How a prop's pieces follow its skeleton, and the prop in a posture.

use std::sync::Arc;

use maquette_model::Pose;
use maquette_model::geometry::Mesh;
use maquette_model::glam::{Affine3A, DAffine3, Mat3A, Vec3A};
use maquette_model::rig::{Follows, Outline};

use crate::loaded::in_range;
use crate::{Bounds, ModelError, Piece, Prop, Shape, Skeleton};

/// What ties a prop to a skeleton.
#[derive(Debug)]
pub struct Rigging {
    /// The skeleton, which the other fragments of its model share.
    pub skeleton: Arc<Skeleton>,
    /// Takes a posture's space to the prop's.
    pub model_from_rig: DAffine3,
    /// One for each piece.
    pub(crate) ties: Vec<Tie>,
}

#[derive(Debug)]
pub(crate) enum Tie {
    None,
    Bone(usize),
    Skin(usize, Vec<Reach>),
}

/// The box around the vertices that one joint pulls. A vertex lies between the places that its joints take it to, so
/// these boxes together hold the mesh in any posture.
#[derive(Debug)]
pub(crate) struct Reach {
    joint: usize,
    centre: Vec3A,
    half: Vec3A,
}

impl Tie {
    pub(crate) fn new(
        follows: Follows,
        mesh: &Mesh,
        skeleton: &Skeleton,
        user: impl Fn() -> String,
    ) -> Result<Self, ModelError> {
        let skin = match follows {
            Follows::Nothing => return Ok(Self::None),
            Follows::Bone(bone) => return in_range(bone, skeleton.bones().len(), "bone", user).map(Self::Bone),
            Follows::Skin(skin) => in_range(skin, skeleton.skins.len(), "skin", &user)?,
        };
        if mesh.joints.is_empty() {
            return Err(ModelError::Rig(format!("{} puts a skin on a mesh that has no joints", user())));
        }
        let mut boxes = vec![(Vec3A::INFINITY, Vec3A::NEG_INFINITY); skeleton.skins[skin].len()];
        for (&position, joints) in mesh.positions.iter().zip(&mesh.joints) {
            for &joint in joints {
                let at = in_range(joint.into(), boxes.len(), "joint", || format!("a mesh with skin {skin}"))?;
                boxes[at] = (boxes[at].0.min(position.into()), boxes[at].1.max(position.into()));
            }
        }
        let used = boxes.into_iter().enumerate().filter(|(_, (min, _))| min.is_finite());
        let reach = |(joint, (min, max)): (usize, (Vec3A, Vec3A))| Reach {
            joint,
            centre: min.midpoint(max),
            half: (max - min) / 2.0,
        };
        Ok(Self::Skin(skin, used.map(reach).collect()))
    }
}

/// Makes each vertex's weights add up to 1, and has a joint with no share be one that the vertex does follow.
pub(crate) fn mend_weights(mesh: &mut Mesh) {
    for (joints, weights) in mesh.joints.iter_mut().zip(&mut mesh.weights) {
        let sound = weights.map(|weight| if weight.is_finite() { weight.max(0.0) } else { 0.0 });
        let sum: f32 = sound.iter().sum();
        *weights = if sum.is_normal() { sound.map(|weight| weight / sum) } else { [1.0, 0.0, 0.0, 0.0] };
        let followed = joints[weights.iter().position(|&weight| weight > 0.0).unwrap_or(0)];
        *joints = std::array::from_fn(|at| if weights[at] > 0.0 { joints[at] } else { followed });
    }
}

impl Rigging {
    /// Its bones and clips, as plugins are told of them.
    pub fn outline(&self) -> Outline {
        let skeleton = &self.skeleton;
        let named = skeleton.bones().iter().enumerate().filter(|(at, bone)| skeleton.bone(&bone.name) == Some(*at));
        let pose =
            |at: usize| Pose::from_affine(self.model_from_rig * skeleton.rest()[at].as_daffine3(), Pose::IDENTITY);
        Outline {
            bones: named.map(|(at, bone)| (bone.name.clone(), pose(at))).collect(),
            clips: skeleton.clips().iter().map(|clip| (clip.name.clone(), clip.seconds.into())).collect(),
        }
    }

    /// `pieces` in a posture. Rigid ones keep their places unless `moves_rigid`.
    pub(crate) fn pose(&self, pieces: &[Piece], posture: &[Affine3A], moves_rigid: bool) -> Vec<Piece> {
        let mut last: Option<(usize, Arc<[Affine3A]>)> = None;
        let pose = |(piece, tie): (&Piece, &Tie)| match tie {
            Tie::Bone(bone) if moves_rigid => {
                Piece::new(piece.shape.clone(), self.model_from_rig * posture[*bone].as_daffine3())
            }
            Tie::None | Tie::Bone(_) => piece.clone(),
            Tie::Skin(skin, reaches) => {
                let matrices = || {
                    self.skeleton.skins[*skin]
                        .iter()
                        .map(|joint| posture[joint.bone as usize] * joint.bone_from_mesh)
                        .collect()
                };
                last.take_if(|(known, _)| known != skin);
                let joints = last.get_or_insert_with(|| (*skin, matrices())).1.clone();
                let (mut min, mut max) = (Vec3A::INFINITY, Vec3A::NEG_INFINITY);
                for &Reach { joint, centre, half } in reaches {
                    let (centre, half) = (joints[joint].transform_point3a(centre), joints[joint].matrix3.abs() * half);
                    (min, max) = (min.min(centre - half), max.max(centre + half));
                }
                let posed_bounds = Some(Bounds { min: min.as_dvec3(), max: max.as_dvec3() });
                Piece {
                    shape: piece.shape.clone(),
                    model_from_mesh: self.model_from_rig,
                    joints: Some(joints),
                    posed_bounds,
                }
            }
        };
        pieces.iter().zip(&self.ties).map(pose).collect()
    }
}

impl Prop {
    /// The same in a posture of its skeleton.
    pub fn posed(&self, posture: &[Affine3A]) -> Self {
        self.with_pieces(
            self.rigging().map_or_else(|| self.pieces().to_vec(), |rigging| rigging.pose(self.pieces(), posture, true)),
        )
    }
}

impl Piece {
    /// Its shape with each vertex where its joints have put it. If it has joints, this costs a copy.
    pub fn settled(&self) -> Arc<Shape> {
        let Some(matrices) = &self.joints else { return self.shape.clone() };
        let mut mesh = self.shape.mesh().clone();
        let pulls = std::mem::take(&mut mesh.joints).into_iter().zip(std::mem::take(&mut mesh.weights));
        for (vertex, (joints, weights)) in pulls.enumerate() {
            let mut blend = Affine3A { matrix3: Mat3A::ZERO, translation: Vec3A::ZERO };
            for (joint, weight) in joints.into_iter().zip(weights) {
                blend.matrix3 += matrices[usize::from(joint)].matrix3 * weight;
                blend.translation += matrices[usize::from(joint)].translation * weight;
            }
            let position = blend.transform_point3a(mesh.positions[vertex].into());
            mesh.positions[vertex] = if position.is_finite() { position.into() } else { [0.0; 3] };
            if let Some(normal) = mesh.normals.get_mut(vertex) {
                *normal = blend.transform_vector3a((*normal).into()).normalize_or_zero().into();
            }
        }
        // Its UVs have been repeated already.
        let mut surface = self.shape.surface().clone();
        surface.material.repeat = [1.0; 2];
        Shape::new(mesh, surface).map_or_else(|| self.shape.clone(), Arc::new)
    }
}
