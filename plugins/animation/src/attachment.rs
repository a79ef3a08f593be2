//! The component that puts an object on a bone of the model that it is inside.
//!
//! The object's own pose is where it is while the model rests. So gizmos, exports and games that know nothing of bones
//! all have it in the resting hand, and only the drawing moves.

use maquette_sdk::prelude::*;
use maquette_skeleton::BONE;

use crate::choosers::BONE_EDITOR;
use crate::sets::Sets;

const COMPONENT: &str = "animation.attachment";

pub fn register(plugin: &mut Plugin, sets: &Sets) {
    let sets = sets.clone();
    let help = "A bone of the model that this object is inside. Choosing one moves the object to it";
    plugin
        .component(COMPONENT)
        .label("Attachment")
        .help("Has an object follow a bone of the model that it is inside")
        .icon("bone")
        .colour(crate::COLOUR)
        .property(Property::text("bone", "").editor(BONE_EDITOR).help(help))
        .on_set(move |object, _, bone| {
            move_to_bone(&sets, object, bone.as_str().unwrap_or_default()).map(|()| OnSet::Store)
        })
        .visuals(|object, draw| {
            let bone = object.text(BONE);
            if !bone.is_empty() {
                draw.ride(&bone);
            }
        });
}

/// Keeps whatever offset the object had from its last bone.
fn move_to_bone(sets: &Sets, object: Object<'_>, bone: &str) -> Result {
    let (rig, old) = (sets.rig_around(object), object.text(BONE));
    let find = |name: &str| rig.bones.iter().find(|(its, _)| its == name).map(|(_, pose)| *pose);
    let Some(to) = find(bone).filter(|_| old != bone && object.value(names::POSITION).is_some()) else { return Ok(()) };
    let own = object.pose(Space::Local);
    let from = find(&old).unwrap_or(own);
    let turn = to.rotation * from.rotation.inverse();
    let moved = Pose {
        position: to.position + turn * (own.position - from.position),
        rotation: (turn * own.rotation).normalize(),
        ..own
    }
    .tidied();
    object.store(names::POSITION, Some(moved.position.into()))?;
    object.value(names::ROTATION).map_or(Ok(()), |_| object.store(names::ROTATION, Some(moved.rotation.into())))
}
