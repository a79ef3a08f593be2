//! Keeps the parts of each prefab instance in step with the instance's record.

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use crate::prefab::{self, Prefab, REMOVED};
use crate::{EditError, Id, Key, ObjectPath, Record, Text, Value, World, limits, names};

/// Something that happened to a part because of a change to its instance or its prefab.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum PartChange {
    /// It has appeared.
    Created(Id),
    /// It has gone.
    Deleted(Id),
    /// A property has been overridden or reverted.
    Set(Id, Key),
}

#[derive(Clone, Debug)]
struct Instance {
    reference: Text,
    /// What its parts were made from.
    prefab: Option<Arc<Prefab>>,
}

#[derive(Clone, Default, Debug)]
pub(crate) struct Parts {
    /// By reference. `None` for one that cannot be read.
    prefabs: HashMap<Text, Option<Arc<Prefab>>>,
    wanted: HashSet<Text>,
    instances: HashMap<Id, Instance>,
    /// Each part's instance, and its place in that instance's prefab.
    sources: HashMap<Id, (Id, u32)>,
    /// Stored objects that have the id of a part, as unpacked ones do, with the instance that goes without it meanwhile.
    displacing: HashMap<Id, Id>,
    changes: Vec<PartChange>,
}

fn reference_of(record: &Record) -> Option<&Text> {
    match record.properties.get(names::INSTANCE_OF)? {
        Value::Asset(reference) if !reference.is_empty() => Some(reference),
        _ => None,
    }
}

impl Parts {
    /// Notes a record that has no parts yet, and says whether it is an instance.
    #[inline]
    pub(crate) fn note(&mut self, record: &Record) -> bool {
        let Some(reference) = reference_of(record) else { return false };
        self.instances.insert(record.id, Instance { reference: reference.clone(), prefab: None });
        self.wanted.extend((!self.prefabs.contains_key(reference)).then(|| reference.clone()));
        true
    }
}

impl World {
    /// A prefab that an instance names and that has not been provided.
    pub fn wanted_prefab(&self) -> Option<&Text> {
        self.parts.wanted.iter().min()
    }

    /// Says what a reference names, or that it cannot be read. Its instances get their parts.
    pub fn provide_prefab(&mut self, reference: &Text, prefab: Option<Arc<Prefab>>) {
        self.parts.wanted.remove(reference);
        let mut compared: Option<(Option<Arc<Prefab>>, bool)> = None;
        let mut is_stale = |old: &Option<Arc<Prefab>>| match &compared {
            Some((known, stale)) if known.as_ref().map(Arc::as_ptr) == old.as_ref().map(Arc::as_ptr) => *stale,
            _ => compared.insert((old.clone(), *old != prefab)).1,
        };
        let users = self.parts.instances.iter().filter(|(_, one)| one.reference == *reference && is_stale(&one.prefab));
        let mut stale: Vec<Id> = users.map(|(&id, _)| id).collect();
        stale.sort_unstable();
        self.parts.prefabs.insert(reference.clone(), prefab);
        stale.into_iter().for_each(|id| self.expand(id));
    }

    /// Makes every prefab wanted again. Parts stay as they are until theirs is provided.
    pub fn forget_prefabs(&mut self) {
        let Parts { prefabs, wanted, instances, .. } = &mut self.parts;
        prefabs.clear();
        for (id, instance) in instances.iter_mut() {
            if let Some(reference) = self.index.get(*id).and_then(|slot| reference_of(self.slots.get(slot))) {
                instance.reference = reference.clone();
            }
        }
        *wanted = instances.values().map(|one| one.reference.clone()).collect();
    }

    /// The stored records that are instances, with the prefab that each names.
    pub fn instances(&self) -> impl Iterator<Item = (Id, &Text)> {
        self.parts.instances.iter().map(|(&id, one)| (id, &one.reference))
    }

    /// What an instance's parts were made from.
    pub fn prefab_of(&self, instance: Id) -> Option<&Arc<Prefab>> {
        self.parts.instances.get(&instance)?.prefab.as_ref()
    }

    /// The stored instance that `id` is a part of, if it is a part.
    #[inline]
    pub fn instance_of(&self, id: Id) -> Option<Id> {
        self.parts.sources.get(&id).map(|(instance, _)| *instance)
    }

    /// Whether `id` comes from a prefab, and so is never saved.
    #[inline]
    pub fn is_part(&self, id: Id) -> bool {
        self.parts.sources.contains_key(&id)
    }

    /// The path that a reference to `id` must hold.
    pub fn path_to(&self, id: Id) -> ObjectPath {
        self.source(id).map_or(id.into(), |(instance, _, (path, _))| path.inside(instance))
    }

    /// The instance, and the name of its property, that overrides a property of the part `id`.
    pub fn override_of(&self, id: Id, name: &str) -> Option<(Id, Key)> {
        self.source(id).map(|(instance, _, (path, _))| (instance, prefab::override_name(path, name)))
    }

    /// What its prefab stores for a property of the part `id`.
    pub fn prefab_value(&self, id: Id, name: &str) -> Option<Value> {
        let (instance, prefab, (_, record)) = self.source(id)?;
        let value = record.properties.get(name)?;
        Some(value.replace_leaves(&mut |leaf| prefab.redirect(leaf, instance)).unwrap_or_else(|| value.clone()))
    }

    /// What has happened to parts since the last call.
    pub fn take_part_changes(&mut self) -> Vec<PartChange> {
        std::mem::take(&mut self.parts.changes)
    }

    /// The world as it is saved, with no parts.
    pub fn stored(&self) -> Cow<'_, Self> {
        if self.parts.prefabs.is_empty() && self.parts.sources.is_empty() {
            return Cow::Borrowed(self);
        }
        let mut stored = self.clone();
        self.parts.instances.keys().for_each(|&id| stored.collapse(id));
        stored.forget_prefabs();
        stored.parts.changes.clear();
        Cow::Owned(stored)
    }

    /// Refuses a part.
    pub fn require_stored(&self, id: Option<Id>) -> Result<(), EditError> {
        match id.filter(|&id| self.is_part(id)) {
            Some(id) => Err(EditError::Part(self.require(id)?.describe())),
            None => Ok(()),
        }
    }

    fn source(&self, id: Id) -> Option<(Id, &Prefab, &(ObjectPath, Record))> {
        let &(instance, at) = self.parts.sources.get(&id)?;
        let prefab = self.prefab_of(instance)?;
        Some((instance, prefab, &prefab.objects[at as usize]))
    }

    /// Brings parts into line after a property of the stored record `id` has been set.
    #[inline]
    pub(crate) fn follow(&mut self, id: Id, name: Key) {
        if name.as_str() == names::INSTANCE_OF {
            return self.expand(id);
        }
        let Some((path, property)) = prefab::overridden(&name) else { return };
        let part = id.part(path.target());
        if property == REMOVED {
            self.expand(id);
        } else if self.instance_of(part) == Some(id) && property != names::INSTANCE_OF {
            let own = self.record(id).and_then(|instance| instance.properties.get(&name)).cloned();
            let value = own.or_else(|| self.prefab_value(part, property));
            self.slots.get_mut(self.known_slot(part)).properties.set(property.into(), value);
            self.parts.changes.push(PartChange::Set(part, property.into()));
        }
    }

    /// Makes the parts of `id` afresh, or removes them if it is no instance.
    pub(crate) fn expand(&mut self, id: Id) {
        self.forget_instance(id);
        let Some(instance) = self.index.get(id).map(|slot| self.slots.get(slot)) else { return };
        let known = self.parts.note(instance).then(|| self.parts.prefabs.get(reference_of(instance)?)?.clone());
        let Some(prefab) = known.flatten().filter(|one| self.len() + one.objects.len() <= limits::OBJECTS) else {
            return;
        };
        let mut overrides: HashMap<Id, Vec<(&str, Value)>> = HashMap::default();
        for one in prefab::overrides(instance).filter(|one| one.property != names::INSTANCE_OF) {
            overrides.entry(one.part.target()).or_default().push((one.property, one.value));
        }
        for (at, (_, record)) in prefab.objects.iter().enumerate() {
            let (mut part, own) = (prefab.instantiate(record, id), overrides.remove(&record.id).unwrap_or_default());
            let has_parent = part.parent.is_some_and(|parent| parent == id || self.instance_of(parent) == Some(id));
            let is_taken = self.contains(part.id);
            self.parts.displacing.extend(is_taken.then_some((part.id, id)));
            if !has_parent || is_taken || own.iter().any(|(name, _)| *name == REMOVED) {
                continue;
            }
            part.properties.retain(|name, _| prefab::overridden(&name).is_none());
            own.into_iter().for_each(|(name, value)| drop(part.properties.set(name.into(), Some(value))));
            self.parts.sources.insert(part.id, (id, at as u32));
            self.parts.changes.push(PartChange::Created(part.id));
            self.insert(part, true);
        }
        self.parts.instances.entry(id).and_modify(|instance| instance.prefab = Some(prefab));
    }

    /// Adds a stored record. A part that has its id gives way, so that undo can always bring an unpacked object back.
    pub(crate) fn insert_stored(&mut self, record: Record) {
        let (id, displaced) = (record.id, self.instance_of(record.id));
        if let Some(instance) = displaced {
            self.collapse(instance);
            self.parts.changes.retain(|change| *change != PartChange::Deleted(id));
        }
        self.insert(record, false);
        displaced.into_iter().chain([id]).for_each(|instance| self.expand(instance));
    }

    /// Removes a stored record, and brings back any part that had given way to it.
    pub(crate) fn extract_stored(&mut self, id: Id) -> Record {
        self.forget_instance(id);
        let record = self.extract(self.known_slot(id));
        self.parts.displacing.remove(&id).into_iter().for_each(|instance| self.expand(instance));
        record
    }

    fn forget_instance(&mut self, id: Id) {
        self.collapse(id);
        self.parts.instances.remove(&id);
    }

    fn collapse(&mut self, id: Id) {
        let Some(prefab) = self.parts.instances.get_mut(&id).and_then(|instance| instance.prefab.take()) else {
            return;
        };
        for part in prefab.objects.iter().rev().map(|(_, record)| id.part(record.id)) {
            if self.instance_of(part) == Some(id) {
                self.parts.sources.remove(&part);
                self.parts.changes.push(PartChange::Deleted(part));
                self.extract(self.known_slot(part));
            }
        }
    }
}
