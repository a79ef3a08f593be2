//! Merging with the plugins' help: types bring the three scenes to the same terms first. See [`merging`].

use std::borrow::Cow;
use std::path::Path;

use maquette_document::Document;
use maquette_merge::{Merged, in_order_of, merge, restatements, set_apart};
use maquette_model::conflict::Side;
use maquette_model::{Fact, Id, Key, Op, Record, Space, Value, World, merging, prefab};
use maquette_storage::Origin;

use super::open::import_title;
use crate::{Host, Level, Result};

/// The base, ours and theirs.
type Worlds<'a> = [Cow<'a, World>; 3];

impl Host {
    /// Merges a base, ours and theirs, which have no parts, and whose asset paths are relative to `folder`.
    pub fn merge_worlds(&self, given: [&World; 3], folder: &Path) -> Result<Merged> {
        self.merge_prepared(given, self.restate(given, folder))
    }

    /// Merges three versions of another tool's file. That tool may change a unit otherwise than our types do, so
    /// nothing is restated.
    pub fn merge_imports(&self, [base, ours, theirs]: [&World; 3]) -> Result<Merged> {
        let theirs = in_order_of(base, &set_apart(base, ours, theirs)?)?;
        let given = [base, &in_order_of(base, ours)?, &theirs];
        self.merge_prepared(given, Ok(given.map(Cow::Borrowed)))
    }

    fn merge_prepared<'a>(&self, given: [&'a World; 3], restated: Result<Worlds<'a>>) -> Result<Merged> {
        let prepared = restated.and_then(|worlds| self.make_way(worlds)).unwrap_or_else(|error| {
            self.console.write(Level::Warning, format!("The scenes are merged just as they are: {error}"));
            given.map(Cow::Borrowed)
        });
        let [base, ours, theirs] = prepared.each_ref().map(|world| world.stored());
        Ok(merge(&base, &ours, &theirs)?)
    }

    /// Makes a merge of other tools' files the open scene, as if it had been imported from `path`.
    pub fn open_merged(&self, world: World, path: &Path) -> Result {
        self.settle()?;
        let folder = path.parent().unwrap_or(path).into();
        self.install(world, Origin { title: import_title(path), folder, path: None, fingerprint: None });
        Ok(())
    }

    fn restate<'a>(&self, given: [&'a World; 3], folder: &Path) -> Result<Worlds<'a>> {
        let mut worlds = given.map(Cow::Borrowed);
        if given.iter().any(|world| overrides_bulk(world)) {
            for world in worlds.iter_mut().map(Cow::to_mut) {
                while let Some(reference) = world.wanted_prefab().cloned() {
                    world.provide_prefab(&reference, self.prefab(&reference, folder));
                }
            }
            start_from_prefabs(&mut worlds)?;
        }
        for one in restatements(&worlds[0], &worlds[1], &worlds[2]) {
            if self.type_of(worlds[1].require(one.id)?).is_some() {
                for at in one.behind.map(|side| if side == Side::Ours { 1 } else { 2 }).into_iter().chain([0]) {
                    self.set_in(&mut worlds[at], one.id, &one.name, one.value.clone())?;
                }
            }
        }
        Ok(worlds)
    }

    fn make_way<'a>(&self, mut worlds: Worlds<'a>) -> Result<Worlds<'a>> {
        let types = self.types();
        let asking =
            Vec::from_iter(types.iter().filter(|one| one.property(merging::MAKE_WAY).is_some()).map(|one| one.id));
        let asks = |record: &&Record| asking.contains(&record.type_id) && self.type_of(record).is_some();
        let mut ids = Vec::from_iter(worlds[2].records().filter(asks).map(|record| record.id));
        ids.sort_unstable();
        for id in ids {
            if let [Some(base), Some(other), Some(own)] = worlds.each_ref().map(|world| outline(world, id))
                && other != base
                && own != base
            {
                self.set_in(&mut worlds[2], id, merging::MAKE_WAY, Value::map([("base", base), ("other", other)]))?;
            }
        }
        Ok(worlds)
    }

    fn set_in(&self, world: &mut Cow<'_, World>, id: Id, name: &str, value: Value) -> Result {
        let (result, changed) = self.visit(std::mem::take(world).into_owned(), || {
            self.set(&[id], name, Some(value), Space::Local).inspect(|()| drop(self.edit(Document::take_committed)))
        });
        *world = Cow::Owned(changed);
        result
    }
}

/// Whether an instance overrides a unit, or anything that a unit may measure, so that its parts matter.
fn overrides_bulk(world: &World) -> bool {
    let units = Vec::from_iter(world.declarations().flat_map(|declaration| declaration.names(Fact::Measures)));
    let mut overrides = world.instances().filter_map(|(id, _)| world.record(id)).flat_map(prefab::overrides);
    overrides.any(|one| merging::has_parts(&one.value) || units.contains(&one.property))
}

/// Where both sides have begun to override a blob or a map, gives the base the prefab's, which is what both changed.
fn start_from_prefabs([base, ours, theirs]: &mut Worlds<'_>) -> Result {
    for instance in ours.instances().filter_map(|(id, _)| ours.record(id)) {
        let has =
            |world: &World, name: Key| world.record(instance.id).is_some_and(|own| own.properties.get(&name).is_some());
        for one in prefab::overrides(instance).filter(|one| merging::has_parts(&one.value)) {
            let value = base.prefab_value(instance.id.part(one.part.target()), one.property);
            if value.is_some() && has(theirs, one.name) && !has(base, one.name) {
                base.to_mut().apply(Op::Set { id: instance.id, name: one.name, value })?;
            }
        }
    }
    Ok(())
}

/// An object as [`merging::MAKE_WAY`] describes it.
fn outline(world: &World, id: Id) -> Option<Value> {
    let values = |record: &Record| {
        let simple = record
            .properties
            .iter()
            .filter(|(_, value)| !matches!(value, Value::List(_)) && !merging::has_parts(value));
        Value::map(simple.map(|(name, value)| (name.as_str(), value.clone())))
    };
    let own = values(world.record(id)?);
    let children = Value::map(world.children(Some(id)).map(|child| (child.id.to_string(), values(child))));
    Some(Value::map([("values", own), ("children", children)]))
}
