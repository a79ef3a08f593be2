//! An event listener: counts torches as they come and go, and warns when they go over budget.

use std::collections::HashSet;

use maquette_sdk::prelude::*;

use crate::{budget, torch};

pub fn register(plugin: &mut Plugin) {
    let mut torches: HashSet<Id> = HashSet::new();
    plugin.on_changes(move |editor, changes| {
        // Only a reset needs a look at the whole scene. An edit, or its undoing, costs what it touched.
        let before = if changes.reset() { 0 } else { torches.len() };
        if changes.reset() {
            torches = torch::all(editor).into_iter().collect();
        }
        for id in changes.deleted() {
            torches.remove(&id);
        }
        // A change with no name may be a change of type.
        let retyped = changes.changed().filter(|(_, name)| name.is_empty()).map(|(id, _)| id);
        for id in changes.created().chain(retyped) {
            if torch::is_torch(editor.object(id)) {
                torches.insert(id);
            } else {
                torches.remove(&id);
            }
        }
        let (count, budget) = (torches.len(), budget::torches(editor));
        if count > before.max(budget) {
            editor.log(Level::Warning, format!("This level has {count} torches, and the budget is {budget}"));
        }
    });
}
