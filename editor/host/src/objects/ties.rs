//! Deleting objects along with those that are tied to them.

use std::collections::{BTreeSet, HashMap};

use maquette_model::{Fact, Id, IdSet, Key, Record};

use crate::{Host, Result};

impl Host {
    /// Deletes objects, all inside them, and each sibling with a tied property that refers to one, as one step.
    pub fn delete(&self, ids: &[Id]) -> Result {
        let doomed: Vec<Id> = ids.iter().copied().chain(self.tied_to(ids)).collect();
        Ok(self.edit(|document| document.delete(&doomed))?)
    }

    fn tied_to(&self, ids: &[Id]) -> Vec<Id> {
        let document = self.document();
        let (world, doomed) = (document.world(), ids.iter().copied().collect::<IdSet>());
        let mut ties: HashMap<Key, Vec<&str>> = HashMap::new();
        for declaration in world.declarations() {
            declaration.names(Fact::Tied).for_each(|name| ties.entry(declaration.type_id).or_default().push(name));
        }
        // Siblings may be a million, and are not looked through in a scene that has no object with a tie.
        ties.retain(|&type_id, _| world.stored_types().any(|(used, _)| used == type_id));
        let parents: BTreeSet<Option<Id>> =
            ids.iter().filter(|_| !ties.is_empty()).filter_map(|&id| Some(world.record(id)?.parent)).collect();
        let is_tied = |record: &&Record| {
            let names = ties.get(&record.type_id).into_iter().flatten();
            names.filter_map(|name| world.value(record, name)?.to::<Id>()).any(|id| doomed.contains(id))
        };
        let siblings = parents.into_iter().flat_map(|parent| world.children(parent));
        siblings.filter(is_tied).map(|record| record.id).filter(|&id| !doomed.contains(id)).collect()
    }
}
