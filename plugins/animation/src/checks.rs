//! Finds faulty sets, clips that are not there, and attachments with no bone.

use std::collections::HashSet;

use maquette_sdk::model::asset;
use maquette_sdk::prelude::*;
use maquette_skeleton::player;

use crate::sets::{Sets, model_of};

pub fn register(plugin: &mut Plugin, sets: &Sets) {
    let sets = sets.clone();
    plugin.check("animation", move |editor| {
        let mut models = HashSet::new();
        for object in editor.descendants(None).into_iter().map(|id| editor.object(id)) {
            let mut faults = Vec::new();
            if object.value(player::MARKER).is_some() {
                faults.extend(faults_of_player(&sets, object, &mut models));
            }
            faults.extend(
                object.get::<Text>(maquette_skeleton::BONE).and_then(|bone| fault_of_attachment(&sets, object, &bone)),
            );
            faults.iter().try_for_each(|fault| editor.report(Level::Warning, Some(object.id()), fault))?;
        }
        Ok(())
    });
}

/// Those of a set are given for the first object that uses it.
fn faults_of_player(sets: &Sets, object: Object<'_>, seen: &mut HashSet<Text>) -> Vec<String> {
    let name = object.name();
    let Some(model) = model_of(object) else {
        return vec![format!("{name:?} has the Animation component, but no model file")];
    };
    let (is_first, clip) = (seen.insert(asset::split_fragment(&model).0.into()), object.text(player::CLIP));
    let set = match sets.of(object.editor(), &model) {
        Ok(set) => set,
        Err(cause) => return is_first.then(|| format!("{name:?} cannot be animated: {cause}")).into_iter().collect(),
    };
    let mut faults = if is_first { set.problems.clone() } else { Vec::new() };
    if set.clips().is_empty() {
        faults.push(format!("{name:?} has the Animation component, but {model} has no clips"));
    } else if !clip.is_empty() && set.clip(&clip).is_none() {
        faults.push(format!("{name:?} cannot play: {}", set.lacks(&clip)));
    }
    faults
}

fn fault_of_attachment(sets: &Sets, object: Object<'_>, bone: &str) -> Option<String> {
    let (rig, name) = (sets.rig_around(object), object.name());
    if rig.bones.is_empty() {
        Some(format!("{name:?} is an attachment, but is not directly inside a model with bones"))
    } else if bone.is_empty() {
        Some(format!("{name:?} is an attachment with no bone. Choose one"))
    } else {
        let is_missing = rig.bones.iter().all(|(its, _)| its != bone);
        is_missing.then(|| format!("{name:?} is attached to the bone {bone:?}, which its model does not have"))
    }
}
