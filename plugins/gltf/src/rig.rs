//! Makes bones of the scene's nodes, and says which of them each mesh follows.

use std::ops::Range;

use maquette_sdk::Warnings;
use maquette_sdk::model::Pose;
use maquette_sdk::model::geometry::{Fragment, Mesh, Model, Placement};
use maquette_sdk::model::glam::DAffine3;
use maquette_sdk::model::rig::{Binding, Bone, Follows, Rig};

use crate::buffers::Buffers;
use crate::document::label;
use crate::hierarchy::Visit;
use crate::transform::Poses;
use crate::{clip, skin};

/// What each placement of each visit follows. It is empty if nothing in the file moves.
#[derive(Default)]
pub(crate) struct Following(Vec<Vec<Follows>>);

impl Following {
    /// Binds a fragment that shows a run of visits.
    pub fn bind(&self, model: &mut Model, fragment: &str, visits: Range<usize>, fragment_from_rig: DAffine3) {
        if let Some(run) = self.0.get(visits) {
            model.rig.bindings.push(Binding { fragment: fragment.into(), fragment_from_rig, follows: run.concat() });
        }
    }
}

/// The fragment that shows the mesh of one visit, in its node's space, moving as it does in the whole.
pub(crate) fn part_name(visit: usize) -> String {
    format!("part/{visit}")
}

/// Gives a model its rig, and a fragment for each mesh that can move. `meshes` has its meshes for each of the file's.
pub(crate) fn add(
    model: &mut Model,
    buffers: &Buffers<'_>,
    visits: &[Visit<'_>],
    meshes: &[Range<u32>],
    warnings: &mut Warnings,
) -> Following {
    let document = buffers.document;
    if visits.is_empty() || (document.animations.is_empty() && document.skins.is_empty()) {
        return Following::default();
    }
    let (bones, of_visit) = bones(visits);
    let mut of_node = vec![None; document.nodes.len()];
    visits.iter().zip(&of_visit).for_each(|(visit, &bone)| _ = of_node[visit.index].get_or_insert(bone));
    let mut rig = Rig { bones, clips: clip::read(buffers, &of_node, warnings), ..Rig::default() };
    let mut skins = Vec::new();
    for (index, json) in document.skins.iter().enumerate() {
        let place = label("skin", index, &json["name"].as_str().map(String::from));
        let joints = skin::read(buffers, json, &of_node);
        let joints = joints.inspect_err(|error| warnings.add(format!("{place} is left out: {error}"))).ok();
        skins.push(joints.as_ref().map(|joints| (rig.skins.len() as u32, joints.len())));
        rig.skins.extend(joints);
    }
    let mut moves = vec![false; rig.bones.len()];
    rig.clips.iter().flat_map(|clip| &clip.tracks).for_each(|track| moves[track.bone as usize] = true);
    for (at, bone) in rig.bones.iter().enumerate() {
        moves[at] |= bone.parent.is_some_and(|parent| moves[parent as usize]);
    }
    model.rig = rig;

    let own = |visit: &Visit<'_>| visit.node.mesh.map_or(0..0, |mesh| meshes[mesh.value()].clone());
    let mut follow = |visit: &Visit<'_>, bone: u32, mesh: &Mesh| {
        let skin = skin_of(visit, mesh, &skins);
        let skin = skin.inspect_err(|cause| warnings.add(format!("{} is not skinned: {cause}", visit.label())));
        skin.ok().flatten().map_or(Follows::Bone(bone), Follows::Skin)
    };
    let of_each = |(visit, &bone)| own(visit).map(|mesh| follow(visit, bone, &model.meshes[mesh as usize])).collect();
    let following = Following(visits.iter().zip(&of_visit).map(of_each).collect());
    following.bind(model, "", 0..visits.len(), DAffine3::IDENTITY);
    for (at, visit) in visits.iter().enumerate().filter(|(_, visit)| !own(visit).is_empty()) {
        let is_skinned = following.0[at].iter().any(|follows| matches!(follows, Follows::Skin(_)));
        let node_from_scene = visit.scene_from_node.inverse();
        if (is_skinned || moves[of_visit[at] as usize]) && node_from_scene.is_finite() {
            let placements = own(visit).map(|mesh| Placement { mesh, model_from_mesh: DAffine3::IDENTITY }).collect();
            model.fragments.push(Fragment { name: part_name(at).into(), placements });
            following.bind(model, &part_name(at), at..at + 1, node_from_scene);
        }
    }
    following
}

/// `skins` has the index and the count of joints of each of the file's that could be read.
fn skin_of(visit: &Visit<'_>, mesh: &Mesh, skins: &[Option<(u32, usize)>]) -> Result<Option<u32>, String> {
    let Some(number) = visit.node.skin.map(|skin| skin.value()) else { return Ok(None) };
    let skin = skins.get(number).ok_or_else(|| format!("there is no skin {number}; the file has {}", skins.len()))?;
    let Some((index, count)) = *skin else { return Ok(None) };
    match mesh.joints.as_flattened().iter().max() {
        None => Err("its mesh has no JOINTS_0 and WEIGHTS_0".into()),
        Some(&joint) if usize::from(joint) >= count => {
            Err(format!("its mesh uses joint {joint}, but skin {number} has only {count}"))
        }
        Some(_) => Ok(Some(index)),
    }
}

/// The bones, and which stands for each visit. A node that shears takes two.
fn bones(visits: &[Visit<'_>]) -> (Vec<Bone>, Vec<u32>) {
    let (mut bones, mut of_visit) = (Vec::new(), Vec::new());
    let mut add = |name: &str, parent, Pose { position, rotation, scale }| {
        let (position, rotation, scale) = (position.as_vec3(), rotation.as_quat(), scale.as_vec3());
        bones.push(Bone { name: name.into(), parent, position, rotation, scale });
        bones.len() as u32 - 1
    };
    for visit in visits {
        let parent = visit.parent.map(|at| of_visit[at]);
        let (parent, pose) = match visit.local.to_poses() {
            Poses::One(pose) | Poses::Nearest(pose) => (parent, pose),
            Poses::Two { outer, inner } => (Some(add("", parent, outer)), inner),
        };
        let name = visit.node.name.clone().filter(|name| !name.is_empty());
        of_visit.push(add(&name.unwrap_or_else(|| format!("Node {}", visit.index)), parent, pose));
    }
    (bones, of_visit)
}
