//! Lends logic the properties that plugins compute. The runtime's world stores them, and the fork never does.

use std::collections::BTreeSet;

use maquette_document::Document;
use maquette_model::{Id, Key, Op, Record, Space, Value, World};

use crate::{Host, Result};

/// What a tick did to objects that have computed properties.
#[derive(Default)]
pub(super) struct Outdated {
    objects: BTreeSet<Id>,
    /// Writes to the computed properties themselves.
    writes: Vec<(Id, Key, Value)>,
}

impl Host {
    fn computed_names(&self, record: &Record) -> Vec<Key> {
        let mut names = Vec::new();
        for owner in self.owners_of(record) {
            names.extend(owner.properties.iter().filter(|one| one.computed).map(|one| one.name));
        }
        names
    }

    /// An object's computed properties. One that its plugin fails to give is reported, and left out.
    pub(crate) fn computed_values(&self, record: &Record) -> Vec<(Key, Value)> {
        let value = |name: Key| Some((name, self.console.report(self.get(record.id, &name, Space::Local))??));
        self.computed_names(record).into_iter().filter_map(value).collect()
    }

    /// The fork as logic is to see it.
    pub(super) fn world_for_logic(&self) -> Result<World> {
        let (document, mut computing) = (self.document(), self.play.computing.borrow_mut());
        let mut world = document.world().clone();
        computing.clear();
        for record in document.world().descendants(None) {
            for (name, value) in self.computed_values(record) {
                computing.insert(record.id);
                world.apply(Op::Set { id: record.id, name, value: Some(value) }).map_err(crate::Error::refused)?;
            }
        }
        Ok(world)
    }

    /// Takes computed properties out of what is about to be done to the fork.
    pub(super) fn sift_computed(&self, ops: &mut Vec<Op>) -> Outdated {
        let (document, mut computing) = (self.document(), self.play.computing.borrow_mut());
        let mut outdated = Outdated::default();
        ops.retain_mut(|op| match op {
            Op::Create(record) => {
                for name in self.computed_names(record) {
                    record.properties.set(name, None);
                    computing.insert(record.id);
                }
                true
            }
            Op::Set { id, name, value } if computing.contains(id) => {
                outdated.objects.insert(*id);
                let is_computed =
                    document.world().record(*id).is_some_and(|one| self.computed_names(one).contains(name));
                outdated.writes.extend(value.clone().filter(|_| is_computed).map(|value| (*id, *name, value)));
                !is_computed
            }
            Op::Delete(id) => {
                computing.remove(id);
                true
            }
            _ => true,
        });
        outdated
    }

    /// Has types carry out the writes that logic made, and then tells logic how their objects now stand.
    pub(super) fn recompute(&self, outdated: Outdated, by_logic: &BTreeSet<(Id, Key)>) {
        for (id, name, value) in outdated.writes.into_iter().filter(|(id, name, _)| by_logic.contains(&(*id, *name))) {
            self.gather_tweaks();
            if let Err(error) = self.set(&[id], &name, Some(value), Space::Local) {
                self.with_scene(|scene| scene.report(id, &error.to_string()));
            }
            // That step is not the designer's, so it is not one to keep.
            self.edit(Document::take_committed);
        }
        let document = self.document();
        for record in outdated.objects.into_iter().filter_map(|id| document.world().record(id)) {
            let stored = record.properties.iter().map(|(name, value)| (name, value.clone()));
            for (name, value) in stored.chain(self.computed_values(record)) {
                self.with_scene(|scene| {
                    if scene.get(record.id, &name) != Some(&value)
                        && let Err(cause) = scene.set(record.id, &name, value)
                    {
                        scene.report(record.id, &cause);
                    }
                });
            }
        }
    }
}
