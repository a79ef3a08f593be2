//! Conflicts over parents that can only be settled together, as a mix of sides could put an object inside itself.

use std::collections::BTreeSet;

use maquette_sdk::model::conflict::Conflict;
use maquette_sdk::prelude::*;

use crate::stored;

/// The conflicts over parents that are not among `chosen`, but share a possible cycle with one that is.
pub fn with(editor: Editor<'_>, chosen: &[(Id, Conflict)]) -> Vec<(Id, Conflict)> {
    let is_parent = |conflict: &Conflict| matches!(conflict, Conflict::Parent { .. });
    let starts: BTreeSet<Id> = chosen.iter().filter(|(_, conflict)| is_parent(conflict)).map(|(id, _)| *id).collect();
    let (mut settled, mut linked) = (starts.clone(), Vec::new());
    for start in starts {
        for id in possible_ancestors(editor, start) {
            let mut conflicts = stored::on(editor.object(id));
            conflicts.retain(is_parent);
            if !conflicts.is_empty() && !settled.contains(&id) && possible_ancestors(editor, id).contains(&start) {
                settled.insert(id);
                linked.extend(conflicts.into_iter().map(|conflict| (id, conflict)));
            }
        }
    }
    linked
}

/// All that some choice of sides would put above an object.
fn possible_ancestors(editor: Editor<'_>, id: Id) -> BTreeSet<Id> {
    let (mut found, mut waiting) = (BTreeSet::new(), vec![id]);
    while let Some(object) = waiting.pop().map(|id| editor.object(id)) {
        let Some(info) = object.info() else { continue };
        let contested = stored::on(object).into_iter().flat_map(|conflict| match conflict {
            Conflict::Parent { ours, theirs } => [ours, theirs],
            _ => [None; 2],
        });
        waiting.extend(contested.chain([info.parent]).flatten().filter(|&parent| found.insert(parent)));
    }
    found
}
