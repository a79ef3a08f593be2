//! Bringing the open scene, and all that undo and redo can reach, into line with plugins that have changed.

use foldhash::HashSet;
use maquette_document::Past;
use maquette_model::{Id, Key, Op, Order, Record, World};

use crate::{Host, Level, Result};

impl Host {
    /// Migrates as opening the scene would: it is no undo step, and undo never brings back an outdated object. Only a
    /// migration that adds, deletes or moves objects is a step, since the older steps would not fit its result.
    pub(crate) fn readopt(&self) -> Result {
        let (mut world, mut warnings) = (self.document().world().stored().into_owned(), Vec::new());
        self.recall_lost_defaults(&mut world);
        let adopted = self.adopt(world, &mut warnings);
        for older in
            self.types().iter().filter(|one| adopted.declaration(one.id).is_some_and(|used| used.version > one.version))
        {
            warnings.push(format!(
                "{} is at version {}, older than this scene's, so its objects are placeholders. Bring the newer version \
                 back, or go back to the saved scene with File > Reload from disk",
                older.id, older.version
            ));
        }
        warnings.iter().for_each(|warning| self.console.write(Level::Warning, warning));
        let ops = maquette_merge::ops_between(&self.document().world().stored(), &adopted);
        let in_place = ops.iter().all(|op| matches!(op, Op::Set { .. } | Op::Retype { .. }));
        if !ops.is_empty() {
            self.edit(|document| document.finish_gesture(true));
        }
        let past = if in_place && self.document().gesture().is_none() { self.migrated_past()? } else { None };
        self.edit(|document| {
            match past {
                Some(past) => document.restate(ops, past)?,
                None if ops.is_empty() => {}
                None => document.apply("Update to changed types", ops)?,
            }
            adopted.declarations().for_each(|declaration| document.declare(declaration.clone()));
            Ok(())
        })
    }

    /// A property that goes in one reload and is back in a later one, as when a typo is mended, still had a default
    /// that objects relied on. This notes the defaults that are going, and declares those that are back.
    fn recall_lost_defaults(&self, world: &mut World) {
        let lost = &mut self.files.borrow_mut().lost_defaults;
        for object_type in self.types() {
            let Some(mut declared) = world.declaration(object_type.id).cloned() else { continue };
            let going = declared.defaults.iter().filter(|(name, _)| object_type.property(name).is_none());
            lost.extend(going.map(|(name, default)| ((object_type.id, declared.version, name), default.clone())));
            for name in object_type.properties.iter().map(|property| property.name) {
                let back = lost.remove(&(object_type.id, declared.version, name));
                if back.is_some() && declared.defaults.get(&name).is_none() {
                    declared.defaults.set(name, back);
                }
            }
            world.declare(declared);
        }
    }

    /// The history's outdated records, each migrated as a stand-in beside the present objects. `None` if migrating
    /// them adds or deletes objects.
    fn migrated_past(&self) -> Result<Option<Past>> {
        let outdated = self.types_unlike_those_of(self.document().world());
        let is_outdated =
            |record: &Record| outdated.contains(&record.type_id) || !self.outdated_components(record).is_empty();
        let mut past = self.document().past(is_outdated);
        if past.records_mut().next().is_none() {
            return Ok(Some(past));
        }
        let mut world = self.document().world().stored().into_owned();
        let stand_in = |index: usize| Id::derived(b"history", index as u64);
        for (index, record) in past.records_mut().enumerate() {
            let record = Record { id: stand_in(index), parent: None, order: Order::nth(0), ..record.clone() };
            world.apply(Op::Create(Box::new(record)))?;
        }
        let count = world.len();
        // One that cannot be migrated stays as it was, and shows as a placeholder if it is ever reached.
        let world = self.adopt(world, &mut Vec::new());
        for (index, record) in past.records_mut().enumerate() {
            let Some(migrated) = world.record(stand_in(index)) else { return Ok(None) };
            *record = Record { id: record.id, parent: record.parent, order: record.order.clone(), ..migrated.clone() };
        }
        Ok((world.len() == count).then_some(past))
    }

    /// The running types that `world` declares otherwise, and their former ids.
    fn types_unlike_those_of(&self, world: &World) -> HashSet<Key> {
        let types = self.types();
        let changed = types.iter().filter(|one| world.declaration(one.id) != Some(&one.declaration(world)));
        let former = types.iter().flat_map(|one| &one.former_ids).map(|id| Key::new(id));
        changed.map(|one| one.id).chain(former).collect()
    }
}
