//! Finding the conflicts that objects hold.

use std::collections::BTreeMap;

use maquette_sdk::model::conflict::{self, Conflict};
use maquette_sdk::prelude::*;

pub fn on(object: Object<'_>) -> Vec<Conflict> {
    object.value(conflict::PROPERTY).and_then(|value| Conflict::read_all(&value)).unwrap_or_default()
}

/// Removes a conflict from its object.
pub fn forget(object: Object<'_>, conflict: &Conflict) -> Result {
    let mut left = on(object);
    left.retain(|other| other != conflict);
    object.store(conflict::PROPERTY, (!left.is_empty()).then(|| Conflict::write_all(&left)))
}

pub fn in_scene(editor: Editor<'_>) -> Vec<(Id, Conflict)> {
    let ids = editor.descendants(None).into_iter();
    ids.flat_map(|id| on(editor.object(id)).into_iter().map(move |conflict| (id, conflict))).collect()
}

/// The scene's conflicts. The whole scene is searched once, on first need, and after that only what changes.
#[derive(Default)]
pub struct Watch(Option<BTreeMap<Id, Vec<Conflict>>>);

impl Watch {
    pub fn hear(&mut self, editor: Editor<'_>, changes: Changes<'_>) {
        if changes.reset() {
            self.0 = None;
        }
        let Some(found) = &mut self.0 else { return };
        let changed = changes.changed().filter(|(_, name)| name.is_empty() || *name == conflict::PROPERTY);
        for id in changed.map(|(id, _)| id).chain(changes.created()).chain(changes.deleted()) {
            match on(editor.object(id)) {
                conflicts if conflicts.is_empty() => found.remove(&id),
                conflicts => found.insert(id, conflicts),
            };
        }
    }

    pub fn conflicts(&mut self, editor: Editor<'_>) -> impl Iterator<Item = (Id, &Conflict)> {
        let found = self.0.get_or_insert_with(|| {
            let all = editor.descendants(None).into_iter().map(|id| (id, on(editor.object(id))));
            all.filter(|(_, conflicts)| !conflicts.is_empty()).collect()
        });
        found.iter().flat_map(|(&id, conflicts)| conflicts.iter().map(move |conflict| (id, conflict)))
    }
}
