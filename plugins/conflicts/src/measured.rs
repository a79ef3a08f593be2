//! Conflicts that can only be settled together, as an object's blobs and maps, and the positions inside it, mean
//! something only in their own side's units.

use maquette_sdk::model::conflict::Conflict;
use maquette_sdk::model::merging;
use maquette_sdk::prelude::*;

use crate::stored;

/// The conflicts that are not among `chosen`, but must take the same side as one that is.
pub fn with(editor: Editor<'_>, chosen: &[(Id, Conflict)]) -> Vec<(Id, Conflict)> {
    let mut linked = Vec::new();
    for (id, conflict) in chosen {
        let mut units = editor.object(*id).properties();
        units.retain(|one| one.property.measures);
        let is_unit = |conflict: &Conflict| match conflict {
            Conflict::Property { name, .. } => units.iter().any(|unit| unit.property.name == *name),
            _ => false,
        };
        let is_measured = |conflict: &Conflict| match conflict {
            Conflict::Property { ours, theirs, .. } => ours.iter().chain(theirs).any(merging::has_parts),
            _ => false,
        };
        let mut group = stored::on(editor.object(*id));
        group.retain(|conflict| is_unit(conflict) || is_measured(conflict));
        if group.iter().any(is_unit) && group.contains(conflict) {
            let inside = editor.descendants(Some(*id)).into_iter().flat_map(|inner| {
                let conflicts = stored::on(editor.object(inner)).into_iter();
                conflicts.filter(is_position).map(move |conflict| (inner, conflict))
            });
            let others = group.into_iter().map(|conflict| (*id, conflict)).chain(inside);
            linked.extend(Vec::from_iter(others.filter(|other| !chosen.contains(other) && !linked.contains(other))));
        }
    }
    linked
}

fn is_position(conflict: &Conflict) -> bool {
    matches!(conflict, Conflict::Property { name, .. } if name.is(names::POSITION))
}
