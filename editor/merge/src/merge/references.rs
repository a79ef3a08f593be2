//! Finds what one side removed and the other side's work refers to.
//!
//! A blob is opaque, and may name any reference of its object, or of one above it, by a number. So a change to a blob
//! counts as a new use of all those.

use foldhash::{HashMap, HashSet};
use maquette_model::conflict::{Conflict, PROPERTY, Side};
use maquette_model::prefab::{self, REMOVED};
use maquette_model::{Fact, Id, Key, ObjectPath, Record, Value, World, names};

use super::Inputs;

/// One side's removals, seen from the other.
pub(super) struct Removals<'a> {
    by: Side,
    base: &'a World,
    remover: &'a World,
    keeper: &'a World,
    /// The objects that it deleted, and that the keeper has.
    deleted: HashSet<Id>,
    /// The keeper's objects that have a changed blob, or hold one that has.
    painted: HashSet<Id>,
}

impl<'a> Removals<'a> {
    pub(super) fn of(inputs: &Inputs<'a>) -> [Self; 2] {
        let Inputs { base, ours, theirs, .. } = *inputs;
        [(Side::Ours, ours, theirs), (Side::Theirs, theirs, ours)].map(|(by, remover, keeper)| {
            let ids = base.records().map(|record| record.id);
            let deleted = ids.filter(|&id| !remover.contains(id) && keeper.contains(id)).collect();
            let is_painted = |record: &&Record| {
                let mut blobs = record.properties.iter().filter(|(_, value)| matches!(value, Value::Blob(_)));
                blobs.any(|(name, blob)| [base, remover].iter().all(|one| stored(one, record.id, name) != Some(blob)))
            };
            let holders = keeper.records().filter(is_painted).flat_map(|record| keeper.lineage(Some(record.id)));
            Self { by, base, remover, keeper, deleted, painted: holders.map(|record| record.id).collect() }
        })
    }

    /// The deleted objects that the result needs if it has this one.
    pub(super) fn needed_by(&self, id: Id) -> Vec<Id> {
        let uses = if self.deleted.is_empty() { Vec::new() } else { self.uses(id) };
        let targets = uses.into_iter().flat_map(|path| [path.target(), path.object()]);
        targets.filter(|target| self.deleted.contains(target)).collect()
    }

    /// The objects that went with a sibling that they are tied to, as wires go with a node, now that it is kept.
    pub(super) fn tied(&self, is_kept: impl Fn(Id) -> bool) -> Vec<Id> {
        let is_tied = |record: &&Record| {
            let ties = self.keeper.declaration(record.type_id).into_iter().flat_map(|one| one.names(Fact::Tied));
            let mut ends = ties.filter_map(|name| self.keeper.record(self.keeper.value(record, name)?.to()?));
            ends.any(|end| end.parent == record.parent && self.deleted.contains(&end.id))
                && self
                    .uses(record.id)
                    .iter()
                    .all(|path| !self.keeper.contains(path.object()) || is_kept(path.object()))
        };
        let gone = self.deleted.iter().filter(|&&id| !is_kept(id)).filter_map(|&id| self.keeper.record(id));
        let mut tied = Vec::from_iter(gone.filter(is_tied).map(|record| record.id));
        tied.sort_unstable();
        tied
    }

    /// The values whose change takes something away from the keeper's work: a reference that a blob may use, and the
    /// override that leaves out a part of a prefab.
    pub(super) fn contested(&self) -> Vec<(Id, Key)> {
        let mut found = Vec::new();
        for was in
            self.painted.iter().filter_map(|&id| self.base.record(id)).filter(|was| self.remover.contains(was.id))
        {
            let is_dropped = |&(name, value): &(Key, &Value)| {
                value.to::<Id>().is_some()
                    && !name.starts_with(names::EDITOR_PREFIX)
                    && stored(self.keeper, was.id, name) == Some(value)
                    && stored(self.remover, was.id, name).and_then(Value::to::<Id>).is_none()
            };
            found.extend(was.properties.iter().filter(is_dropped).map(|(name, _)| (was.id, name)));
        }
        let mut left_out: HashMap<Id, Vec<prefab::Override>> = HashMap::default();
        for instance in self.remover.instances().filter_map(|(id, _)| self.remover.record(id)) {
            let is_new = |name| [self.base, self.keeper].iter().all(|world| stored(world, instance.id, name).is_none());
            for one in prefab::overrides(instance).filter(|one| one.property == REMOVED && is_new(one.name)) {
                left_out.entry(instance.id).or_default().push(one);
            }
        }
        let added = self.keeper.records().filter(|_| !left_out.is_empty());
        for path in added.filter(|record| self.base.record(record.id) != Some(record)).flat_map(|one| self.uses(one.id))
        {
            let overrides = left_out.get(&path.object()).into_iter().flatten();
            let on_the_way = overrides.filter(|one| path.parts().starts_with(&Vec::from_iter(one.part.ids())));
            found.extend(on_the_way.map(|one| (path.object(), one.name)));
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// Gives a merged object the keeper's value of a [contested](Self::contested) property.
    pub(super) fn restore(&self, record: &mut Record, name: Key) -> Conflict {
        let [removed, kept] = [self.remover, self.keeper].map(|world| stored(world, record.id, name).cloned());
        record.properties.set(name, kept.clone());
        let (ours, theirs) = if self.by == Side::Ours { (removed, kept) } else { (kept, removed) };
        Conflict::Property { name, ours, theirs }
    }

    /// An object's references on the keeper's side that the remover could not know to be in use.
    fn uses(&self, id: Id) -> Vec<&'a ObjectPath> {
        let Some(record) = self.keeper.record(id) else { return Vec::new() };
        let mut uses = Vec::new();
        for (name, value) in record.properties.iter().filter(|(name, _)| name.as_str() != PROPERTY) {
            let is_all_new =
                !self.remover.contains(id) || (self.painted.contains(&id) && !name.starts_with(names::EDITOR_PREFIX));
            let was = stored(self.base, id, name).filter(|_| !is_all_new);
            if was != Some(value) {
                let old: HashSet<&ObjectPath> = was.into_iter().flat_map(paths_in).collect();
                uses.extend(paths_in(value).into_iter().filter(|path| !old.contains(path)));
            }
        }
        uses
    }
}

fn stored(world: &World, id: Id, name: Key) -> Option<&Value> {
    world.record(id)?.properties.get(&name)
}

fn paths_in(value: &Value) -> Vec<&ObjectPath> {
    let mut paths = Vec::new();
    value.visit_leaves(&mut |leaf| {
        if let Value::Object(Some(path)) = leaf {
            paths.push(path);
        }
    });
    paths
}
