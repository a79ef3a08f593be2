//! Poses models by their cues, and carries along what rides on their bones.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;
use maquette_document::{Change, Changes};
use maquette_model::glam::{Affine3A, DAffine3};
use maquette_model::rig::{CUES, Cue, Outline};
use maquette_model::visual::ModelVisual;
use maquette_model::{Id, Record, Text, World};
use maquette_stage::{Prop, Rigging, Sample, Stage};

use crate::{Error, Host, PropState, Result};

/// The last model with bones that an object has drawn.
struct Figure {
    rigging: Arc<Rigging>,
    object_from_rig: DAffine3,
    /// `None` at rest.
    posture: Option<Vec<Affine3A>>,
}

#[derive(Default)]
pub(crate) struct Posing {
    figures: RefCell<HashMap<Id, Figure>>,
    previews: RefCell<HashMap<Id, Vec<Cue>>>,
    /// Each object that rides on a bone of its parent. `None` if it has stopped, and has yet to be put back.
    riders: RefCell<BTreeMap<Id, Option<Text>>>,
}

impl Posing {
    /// Before the stage takes in some changes.
    pub(crate) fn follow(&self, changes: &Changes) {
        if changes.reset {
            self.figures.borrow_mut().clear();
            self.riders.borrow_mut().clear();
        }
        changes.deleted.iter().for_each(|&id| self.forget(id));
    }

    /// Before an object is described again.
    pub(crate) fn forget(&self, id: Id) {
        self.figures.borrow_mut().remove(&id);
        self.riders.borrow_mut().entry(id).and_modify(|bone| *bone = None);
    }

    /// How far a bone of an object has moved from rest, in the object's space.
    fn swing(&self, object: Id, bone: &str) -> Option<DAffine3> {
        let figures = self.figures.borrow();
        let Figure { rigging, object_from_rig, posture } = figures.get(&object)?;
        let at = rigging.skeleton.bone(bone)?;
        let [now, rest] =
            [posture.as_ref()?[at], rigging.skeleton.rest()[at]].map(|bone| *object_from_rig * bone.as_daffine3());
        Some(now * rest.inverse()).filter(DAffine3::is_finite)
    }

    /// Puts each rider, and all inside it, where its bone has taken it.
    pub(crate) fn carry(&self, world: &World, stage: &mut Stage) {
        let mut riders = self.riders.borrow_mut();
        let parent_from_local = |record: &Record| {
            let bone = riders.get(&record.id).and_then(Option::as_ref);
            let swing = record.parent.zip(bone).and_then(|(parent, bone)| self.swing(parent, bone));
            swing.unwrap_or(DAffine3::IDENTITY) * world.local_pose(record).to_affine()
        };
        for &rider in riders.keys().filter(|&&rider| world.contains(rider)) {
            for id in world.descendants(Some(rider)).map(|record| record.id).chain([rider]) {
                let pose =
                    world.lineage(Some(id)).fold(DAffine3::IDENTITY, |inner, record| parent_from_local(record) * inner);
                stage.set_pose(id, pose);
            }
        }
        riders.retain(|_, bone| bone.is_some());
    }
}

impl Host {
    /// A model's bones and clips. It is loaded at once.
    pub fn rig_of(&self, model: &str) -> Result<Outline> {
        let state = match self.prop(model) {
            PropState::Loading => self.loading_at_once(|| self.prop(model)),
            state => state,
        };
        self.release_prop(model);
        match state {
            PropState::Ready(prop) => Ok(prop.rigging().map(|rigging| rigging.outline()).unwrap_or_default()),
            PropState::Failed(cause) => Err(Error::refused(cause)),
            PropState::Loading => Err(Error::refused(format!("{model} is still loading"))),
        }
    }

    /// Shows an object posed by these cues and not its own, until it is given none. It is no edit.
    pub fn preview_pose(&self, object: Id, cues: Vec<Cue>) {
        let mut previews = self.posing.previews.borrow_mut();
        if previews.get(&object).map_or(&[][..], Vec::as_slice) != cues {
            drop(if cues.is_empty() { previews.remove(&object) } else { previews.insert(object, cues) });
            self.unshown.borrow_mut().add(Change::Property(object, Some(CUES.into())));
            self.console.wake();
        }
    }

    /// Has the object that is being described for the stage ride on a bone of its parent.
    pub(crate) fn ride(&self, bone: &str) {
        self.posing.riders.borrow_mut().extend(self.watchers.describing().map(|id| (id, Some(bone.into()))));
    }

    /// `prop` as `look` poses it at the scene's time, and where it goes in its object.
    pub(crate) fn posed(&self, owner: Id, prop: Arc<Prop>, look: &ModelVisual) -> (Arc<Prop>, DAffine3) {
        let is_riding = !look.bone.is_empty();
        let place =
            if is_riding { self.bone_place(owner, look) * look.object_from_model } else { look.object_from_model };
        let Some(rigging) = prop.rigging().cloned() else { return (prop, place) };
        let lent = if look.cues.is_empty() && !is_riding { self.cues_of(owner) } else { Vec::new() };
        let cues = if lent.is_empty() { &look.cues } else { &lent };
        let posture = (!cues.is_empty()).then(|| self.posture(owner, &rigging, cues, &look.asset));
        let prop = posture.as_ref().map_or(prop.clone(), |posture| Arc::new(prop.posed(posture)));
        if !is_riding {
            let object_from_rig = place * rigging.model_from_rig;
            self.posing.figures.borrow_mut().insert(owner, Figure { rigging, object_from_rig, posture });
        }
        (prop, place)
    }

    fn cues_of(&self, object: Id) -> Vec<Cue> {
        let preview = self.posing.previews.borrow().get(&object).cloned();
        preview.filter(|_| self.watchers.describing() == Some(object) && !self.is_playing()).unwrap_or_else(|| {
            let document = self.document();
            let stored = document.world().record(object).and_then(|record| document.world().value(record, CUES));
            stored.map(Cue::list).unwrap_or_default()
        })
    }

    fn posture(&self, owner: Id, rigging: &Arc<Rigging>, cues: &[Cue], model: &str) -> Vec<Affine3A> {
        let time = self.scene_time();
        let cues = &cues[cues.iter().rposition(|cue| cue.weight_at(time) >= 1.0).unwrap_or(0)..];
        if cues.iter().any(|cue| cue.moves_after(time)) {
            self.clock.again_at(time);
        }
        // Another file that is loading, or cannot be read, is waited for or reported as any model is.
        let source = |cue: &Cue| match cue.file.is_empty() {
            true => Some(rigging.skeleton.clone()),
            false => Some(self.scene_prop(owner, &cue.file)?.rigging()?.skeleton.clone()),
        };
        let sources: Vec<_> = cues.iter().filter_map(|cue| Some((cue, source(cue)?))).collect();
        let samples = sources.iter().filter_map(|(cue, source)| {
            let Some(clip) = source.clips().iter().find(|clip| clip.name == cue.clip) else {
                let file = if cue.file.is_empty() { model } else { &cue.file };
                self.warn_of_pose(owner, format!("{file} has no clip called {:?}", cue.clip));
                return None;
            };
            Some(Sample { source, clip, second: cue.second_at(time) as f32, weight: cue.weight_at(time) as f32 })
        });
        rigging.skeleton.posture(&samples.collect::<Vec<_>>())
    }

    fn bone_place(&self, owner: Id, look: &ModelVisual) -> DAffine3 {
        let place =
            self.posing.figures.borrow().get(&owner).and_then(|Figure { rigging, object_from_rig, posture }| {
                let at = rigging.skeleton.bone(&look.bone)?;
                Some(*object_from_rig * posture.as_deref().unwrap_or(rigging.skeleton.rest())[at].as_daffine3())
            });
        if place.is_none() && !self.is_loading_scene_models() {
            self.warn_of_pose(
                owner,
                format!("{} is drawn on the bone {:?}, which the model before it lacks", look.asset, look.bone),
            );
        }
        place.unwrap_or(DAffine3::IDENTITY)
    }

    fn warn_of_pose(&self, owner: Id, warning: String) {
        let (about, assets) = (Text::new(&warning), &mut *self.assets.borrow_mut());
        assets.warn(&self.console, &about, vec![warning]);
        assets.note_use(owner, &about);
    }
}
