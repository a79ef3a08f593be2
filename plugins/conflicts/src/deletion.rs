//! Taking a deletion, without losing what the deleting side kept.

use maquette_sdk::model::conflict::Spared;
use maquette_sdk::model::glam::DAffine3;
use maquette_sdk::prelude::*;

use crate::resolve;

/// Deletes an object, once the spared objects that are inside it are back where the deleting side had them.
pub fn take(doomed: Object<'_>, spared: &[Spared]) -> Result {
    let editor = doomed.editor();
    let inside: Vec<&Spared> = spared.iter().filter(|one| is_inside(editor, one.id, doomed.id())).collect();
    inside.into_iter().try_for_each(|one| put_back(editor, one, doomed.id()))?;
    editor.delete(&[doomed.id()])
}

fn put_back(editor: Editor<'_>, spared: &Spared, doomed: Id) -> Result {
    let object = editor.object(spared.id);
    let can_hold = |&id: &Id| {
        editor.object(id).info().is_some() && !is_inside(editor, id, doomed) && !is_inside(editor, id, spared.id)
    };
    let parent = spared.ancestors.iter().copied().find(can_hold);
    let mut siblings = editor.children(parent).into_iter();
    let before = match spared.after {
        Some(after) => siblings.skip_while(|&id| id != after).nth(1),
        None => siblings.next(),
    };
    resolve::reparent(object, parent, before)?;

    let world_from_parent = editor
        .lineage(parent)
        .fold(DAffine3::IDENTITY, |inner, id| editor.object(id).pose(Space::Local).to_affine() * inner);
    let pose = if world_from_parent.abs_diff_eq(spared.world_from_parent, 1e-9) {
        spared.pose
    } else {
        let matrix = world_from_parent.inverse() * spared.world_from_parent * spared.pose.to_affine();
        Pose::from_affine(matrix, spared.pose).tidied()
    };
    let parts: [(&str, Value); 3] = [
        (names::POSITION, pose.position.into()),
        (names::ROTATION, pose.rotation.into()),
        (names::SCALE, pose.scale.into()),
    ];
    for (name, value) in parts {
        // Its type may lack this part of a pose, or use the name for something else.
        if object.value(name).is_some_and(|present| present.kind() == value.kind() && present != value) {
            object.store(name, Some(value))?;
        }
    }
    Ok(())
}

fn is_inside(editor: Editor<'_>, id: Id, outer: Id) -> bool {
    editor.lineage(id).any(|above| above == outer)
}
