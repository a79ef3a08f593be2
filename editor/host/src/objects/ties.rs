//! Deleting objects along with those that are tied to them.

use std::collections::BTreeSet;

use maquette_document::Change;
use maquette_model::{Fact, Id, IdSet, Key, Record};

use crate::{Host, Result};

/// A parent with fewer children is quick to look through each time.
const MANY: usize = 256;

/// Parents of many children, none of which is of a type that has a tie.
#[derive(Default)]
pub(crate) struct Untied {
    types: Vec<Key>,
    parents: BTreeSet<Option<Id>>,
}

impl Host {
    /// Deletes objects, all inside them, and each sibling with a tied property that refers to one, as one step.
    pub fn delete(&self, ids: &[Id]) -> Result {
        let doomed: Vec<Id> = ids.iter().copied().chain(self.tied_to(ids)).collect();
        Ok(self.edit(|document| document.delete(&doomed))?)
    }

    pub(crate) fn note_ties(&self, change: Change) {
        if let Change::Created(id) | Change::Moved(id) | Change::Property(id, None) = change
            && let Untied { types, parents } = &mut *self.untied.borrow_mut()
            && !parents.is_empty()
            && let Some(record) = self.document().world().record(id).filter(|one| types.contains(&one.type_id))
        {
            parents.remove(&record.parent);
        }
    }

    fn tied_to(&self, ids: &[Id]) -> Vec<Id> {
        let (document, mut untied) = (self.document(), self.untied.borrow_mut());
        let world = document.world();
        let mut ties: Vec<(Key, &str)> =
            world.declarations().flat_map(|one| one.names(Fact::Tied).map(|name| (one.type_id, name))).collect();
        ties.retain(|&(type_id, _)| world.stored_types().any(|(used, _)| used == type_id));
        if ties.is_empty() {
            return Vec::new();
        }
        if ties.iter().any(|(type_id, _)| !untied.types.contains(type_id)) {
            *untied = Untied { types: ties.iter().map(|tie| tie.0).collect(), parents: BTreeSet::new() };
        }
        let doomed: IdSet = ids.iter().copied().collect();
        let is_tied = |record: &&Record| {
            let names = ties.iter().filter(|tie| tie.0 == record.type_id);
            names.filter_map(|(_, name)| world.value(record, name)?.to::<Id>()).any(|id| doomed.contains(id))
        };
        let parents: BTreeSet<Option<Id>> = ids.iter().filter_map(|&id| Some(world.record(id)?.parent)).collect();
        let mut tied = Vec::new();
        for parent in &parents - &untied.parents {
            let able: Vec<&Record> = world.children(parent).filter(|one| untied.types.contains(&one.type_id)).collect();
            if able.is_empty() && world.children(parent).len() >= MANY {
                untied.parents.insert(parent);
            }
            tied.extend(able.into_iter().filter(is_tied).map(|record| record.id).filter(|&id| !doomed.contains(id)));
        }
        tied
    }
}
