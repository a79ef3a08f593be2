//! Editing a prefab in place: in a tab of its own, with the scene around the instance dimmed behind it.

use std::rc::Rc;

use foldhash::HashSet;
use maquette_model::glam::DAffine3;
use maquette_model::{Colour, Id, Record, Text, Value, names};
use maquette_stage::{Part, Stage};

use crate::{Error, Host, Overwrite, Result, staging};

const DIMMED: Colour = Colour::hex(0x707480);

/// Where the prefab that is being edited was reached from.
#[derive(Clone)]
pub struct PrefabContext {
    /// The serial of that scene's tab.
    pub scene: u64,
    /// That scene's name for people.
    pub title: String,
    /// Takes a place in that scene to the same place in the prefab.
    pub prefab_from_scene: DAffine3,
    surroundings: Rc<[(DAffine3, Vec<Part>)]>,
}

impl PrefabContext {
    pub(crate) fn show_surroundings(&self, stage: &mut Stage) {
        for (index, (pose, parts)) in self.surroundings.iter().enumerate() {
            stage.set(Id::derived(b"surroundings", index as u64), *pose, parts.clone());
        }
    }
}

impl Host {
    /// The scene around the open one, if that is a prefab which is being edited in place.
    pub fn prefab_context(&self) -> Option<PrefabContext> {
        self.files.borrow().context.clone()
    }

    /// The innermost instance that `id` is, or is a part of, with its prefab.
    pub(super) fn nearest_instance(&self, id: Id) -> Option<(Id, Text)> {
        let document = self.document();
        let world = document.world();
        let reference = |record: &Record| match record.properties.get(names::INSTANCE_OF) {
            Some(Value::Asset(reference)) => Some((record.id, reference.clone())),
            _ => None,
        };
        world.lineage(Some(id)).take(if world.is_part(id) { usize::MAX } else { 1 }).find_map(reference)
    }

    pub(super) fn edit_prefab(&self, id: Id) -> Result {
        let (instance, reference) = self.nearest_instance(id).ok_or_else(|| Error::refused("select a prefab first"))?;
        let path = self.resolve_asset(&reference).ok_or_else(|| Error::refused("this instance has no prefab"))?;
        let context = self.context_of(instance);
        self.open_in_tab(&path)?;
        self.files.borrow_mut().context = Some(context);
        self.refresh_everything();
        Ok(())
    }

    pub(super) fn finish_prefab(&self) -> Result {
        let context = self.prefab_context().ok_or_else(|| Error::refused("no prefab is being edited in place"))?;
        if self.is_modified() {
            self.save(None, Overwrite::Never)?;
        }
        let own = self.scene_serial();
        if self.scenes().iter().any(|tab| tab.serial == context.scene) {
            self.switch_scene(context.scene)?;
        }
        self.close_scene(own)
    }

    fn context_of(&self, instance: Id) -> PrefabContext {
        let (stage, document) = (self.stage(), self.document());
        let world = document.world();
        let prefab_from_scene = Some(world.world_from_local(Some(instance)).inverse()).filter(DAffine3::is_finite);
        let prefab_from_scene = prefab_from_scene.unwrap_or_default();
        let inside: HashSet<Id> = world.descendants(Some(instance)).map(|record| record.id).collect();
        let dim = |part: &Part| match part {
            Part::Model { guide: false, .. } | Part::Light(_) => Some(staging::tinted(part.clone(), DIMMED)),
            _ => None,
        };
        let others = world.records().filter(|record| !inside.contains(&record.id)).filter_map(|one| stage.get(one.id));
        let moved =
            others.map(|one| (prefab_from_scene * one.world_from_local, one.parts.iter().filter_map(dim).collect()));
        PrefabContext {
            scene: self.scene_serial(),
            title: self.title(),
            prefab_from_scene,
            surroundings: moved.collect(),
        }
    }
}
