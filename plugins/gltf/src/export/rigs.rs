//! Bones, skins and clips, for the objects that have the Animation component. They are read again from the glTF file
//! that the model came from.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::rc::Rc;

use maquette_sdk::model::asset;
use maquette_sdk::model::export::{Convention, Object, Placement};
use maquette_sdk::model::geometry::{Mesh, Model};
use maquette_sdk::model::glam::Mat4;
use maquette_sdk::model::rig::{Bone, Channel, Follows, Interpolation, Rig};
use maquette_sdk::prelude::*;
use maquette_skeleton::player;
use serde_json::{Value as Json, json};

use super::File;
use super::nodes::posed;
use crate::transform::{Local, Poses, decimal};

#[derive(Default)]
pub(super) struct Rigs {
    /// By their files' paths. `None` for one that is not glTF, or has no bones.
    sources: HashMap<Text, Option<Rc<Model>>>,
    /// By an object's node: the name and node of each bone of its model, and where that rests in the object.
    bones: HashMap<usize, Vec<(Text, usize, DAffine3)>>,
    pub skins: Vec<Json>,
    /// By a file's path and a clip's place there. Every object with that model is in the one animation.
    animations: BTreeMap<(Text, usize), Json>,
}

impl Rigs {
    /// Where two files have clips of one name, each gets its file's before it.
    pub fn animations(&self) -> Vec<Json> {
        let named = |((file, _), animation): (&(Text, usize), &Json)| {
            let mut animation = animation.clone();
            if self.animations.values().filter(|other| other["name"] == animation["name"]).count() > 1 {
                animation["name"] =
                    format!("{} {}", asset::stem(file), animation["name"].as_str().unwrap_or_default()).into();
            }
            animation
        };
        self.animations.iter().map(named).collect()
    }
}

fn plain_pose(matrix: DAffine3) -> Option<Pose> {
    if let (true, Poses::One(pose)) = (matrix.is_finite(), Local::Matrix(matrix).to_poses()) {
        Some(pose)
    } else {
        None
    }
}

fn pose_of(bone: &Bone) -> Pose {
    let rotation = DQuat::from_array(bone.rotation.to_array().map(decimal)).normalize();
    Pose {
        position: bone.position.to_array().map(decimal).into(),
        rotation,
        scale: bone.scale.to_array().map(decimal).into(),
    }
}

impl File<'_> {
    /// Writes a model inside an object's node with all that moves it. False if it is to be written as it rests.
    pub(super) fn add_rigged(
        &mut self,
        node: usize,
        object: &Object,
        name: &str,
        placement: &Placement,
    ) -> Result<bool> {
        let exported = &self.scene.models[placement.model as usize];
        let (file, fragment) = asset::split_fragment(&exported.source);
        if object.record.properties.get(player::MARKER).is_none() || file.is_empty() {
            return Ok(false);
        }
        let read = || {
            crate::load(&maquette_sdk::read_file(file.as_ref()).ok()?, Path::new(file))
                .ok()
                .map(|(model, _)| Rc::new(model))
        };
        let source = self.rigs.sources.entry(file.into()).or_insert_with(read).clone();
        let found = source.as_deref().filter(|_| self.scene.convention == Convention::EDITOR).and_then(|source| {
            let binding = source.rig.bindings.iter().find(|binding| binding.fragment == fragment)?;
            let placements = &source.fragments.iter().find(|one| one.name == fragment)?.placements;
            let object_from_rig = placement.object_from_model * binding.fragment_from_rig;
            (placements.len() == exported.pieces.len()).then_some((
                source,
                binding,
                placements,
                plain_pose(object_from_rig)?,
            ))
        });
        let Some((source, binding, placements, pose)) = found else {
            self.warnings.add(format!(
                "the clips of {name:?} are left out: only those of a glTF model are kept, in glTF's own axes"
            ));
            return Ok(false);
        };
        let bones = self.add_bones(node, name, pose, &source.rig);
        let pieces: Vec<_> = exported.pieces.iter().zip(placements).zip(&binding.follows).collect();
        for group in pieces.chunk_by(|a, b| a.1 == b.1) {
            let (((_, first), &follows), mut primitives) = (group[0], Vec::new());
            for ((piece, its), _) in group {
                let bound = &source.meshes[its.mesh as usize];
                primitives.push(match follows {
                    Follows::Skin(_) => self.skinned_primitive(piece.mesh, piece.material, bound)?,
                    _ => self.primitive(piece)?,
                });
            }
            // A skinned mesh ignores its node, but a reader that knows no skins does not.
            let (parent, pose) = match follows {
                Follows::Bone(bone) => (bones[bone as usize], None),
                _ => (node, plain_pose(placement.object_from_model * first.model_from_mesh)),
            };
            let mut part = posed(&self.name_for_a_part(name), pose.unwrap_or(Pose::IDENTITY));
            part["mesh"] = self.meshes.add(asset::stem(file), primitives.into()).into();
            if let Follows::Skin(skin) = follows {
                let joints = &source.rig.skins[skin as usize];
                let matrices: Vec<_> =
                    joints.iter().map(|joint| Mat4::from(joint.bone_from_mesh).to_cols_array()).collect();
                let joints: Vec<usize> = joints.iter().map(|joint| bones[joint.bone as usize]).collect();
                part["skin"] = self.rigs.skins.len().into();
                self.rigs.skins.push(json!({ "joints": joints, "inverseBindMatrices": self.buffer.keys(&matrices) }));
            }
            self.add_child(parent, part);
        }
        self.add_clips(file, &source.rig, &bones);
        Ok(true)
    }

    /// The node that an object goes in: its parent's, or one that stands for that on the bone that it is attached to.
    pub(super) fn mount(&mut self, parent: usize, object: &Object) -> usize {
        let wanted = object.record.properties.get(maquette_skeleton::BONE).and_then(Value::as_str);
        let bone = self.rigs.bones.get(&parent).into_iter().flatten().find(|(name, ..)| Some(name.as_str()) == wanted);
        let Some((bone, pose)) = bone.and_then(|&(_, bone, rest)| Some((bone, plain_pose(rest.inverse())?))) else {
            return parent;
        };
        let name = self.name_for_a_part(object.record.name());
        self.add_child(bone, posed(&name, pose))
    }

    /// Gives the node of each.
    fn add_bones(&mut self, object: usize, name: &str, pose: Pose, rig: &Rig) -> Vec<usize> {
        let name = self.name_for_a_part(name);
        let root = (self.add_child(object, posed(&name, pose)), pose.to_affine());
        let mut added: Vec<(Text, usize, DAffine3)> = Vec::new();
        for bone in &rig.bones {
            let (parent, around) =
                bone.parent.map_or(root, |parent| (added[parent as usize].1, added[parent as usize].2));
            let node = self.add_child(parent, posed(&bone.name, pose_of(bone)));
            added.push((bone.name.clone(), node, around * pose_of(bone).to_affine()));
        }
        let nodes = added.iter().map(|(_, node, _)| *node).collect();
        self.rigs.bones.insert(object, added);
        nodes
    }

    /// The scene's mesh, with its vertices as the skin was bound to them.
    fn skinned_primitive(&mut self, mesh: u32, material: u32, bound: &Mesh) -> Result<Json> {
        let (positions, normals) = (bound.positions.clone(), bound.normals.clone());
        let mesh = Mesh { positions, normals, ..self.scene.meshes[mesh as usize].clone() };
        let mut primitive = self.made_primitive(&mesh, material)?;
        let whole = |weights: &[f32; 4]| match weights.iter().sum::<f32>() {
            sum if sum.is_normal() => weights.map(|weight| weight / sum),
            _ => [1.0, 0.0, 0.0, 0.0],
        };
        primitive["attributes"]["JOINTS_0"] = self.buffer.joints(&bound.joints).into();
        primitive["attributes"]["WEIGHTS_0"] =
            self.buffer.vectors(&bound.weights.iter().map(whole).collect::<Vec<_>>()).into();
        Ok(primitive)
    }

    fn add_clips(&mut self, file: &str, rig: &Rig, bones: &[usize]) {
        for (at, clip) in rig.clips.iter().enumerate().filter(|(_, clip)| !clip.tracks.is_empty()) {
            let buffer = &mut self.buffer;
            let animation = self.rigs.animations.entry((file.into(), at)).or_insert_with(|| {
                let samplers = clip.tracks.iter().map(|track| {
                    let output = match track.channel {
                        Channel::Rotation => buffer.keys(&track.values),
                        _ => buffer.keys(&track.values.iter().map(|&[x, y, z, _]| [x, y, z]).collect::<Vec<_>>()),
                    };
                    let interpolation = match track.interpolation {
                        Interpolation::Linear => "LINEAR",
                        Interpolation::Step => "STEP",
                        Interpolation::Cubic => "CUBICSPLINE",
                    };
                    json!({ "input": buffer.times(&track.times), "output": output, "interpolation": interpolation })
                });
                json!({ "name": clip.name.as_str(), "samplers": samplers.collect::<Vec<_>>(), "channels": [] })
            });
            let channels = clip.tracks.iter().enumerate().map(|(sampler, track)| {
                let path = ["translation", "rotation", "scale"][track.channel as usize];
                json!({ "sampler": sampler, "target": { "node": bones[track.bone as usize], "path": path } })
            });
            if let Json::Array(all) = &mut animation["channels"] {
                all.extend(channels);
            }
        }
    }
}
