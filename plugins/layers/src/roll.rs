//! Which layers there are, and who is in them. The scene is read once, and after that only what changes.

use std::collections::{BTreeSet, HashMap};

use maquette_sdk::prelude::*;

use crate::layer::{is_layer, layer_of};

#[derive(Default)]
pub struct Roll {
    pub layers: BTreeSet<Id>,
    /// Each member's layer.
    members: HashMap<Id, Id>,
    counts: HashMap<Id, usize>,
}

impl Roll {
    pub fn read(editor: Editor<'_>) -> Self {
        let mut roll = Self::default();
        editor.descendants(None).into_iter().for_each(|id| roll.note(editor.object(id)));
        roll
    }

    pub fn hear(&mut self, editor: Editor<'_>, changes: Changes<'_>) {
        let changed = changes.changed().filter(|(_, name)| name.is_empty() || *name == names::LAYER).map(|(id, _)| id);
        changed.chain(changes.created()).chain(changes.deleted()).for_each(|id| self.note(editor.object(id)));
    }

    pub fn count(&self, layer: Id) -> usize {
        self.counts.get(&layer).copied().unwrap_or(0)
    }

    pub fn layer_of(&self, id: Id) -> Option<Id> {
        self.members.get(&id).copied()
    }

    fn note(&mut self, object: Object<'_>) {
        let id = object.id();
        // A prefab's layers are its own affair: they cannot be renamed or deleted from here.
        if is_layer(object) && object.info().is_some_and(|info| !info.part) {
            self.layers.insert(id);
        } else {
            self.layers.remove(&id);
        }
        if let Some(old) = self.members.remove(&id) {
            self.counts.entry(old).and_modify(|count| *count -= 1);
        }
        if let Some(new) = layer_of(object) {
            self.members.insert(id, new);
            *self.counts.entry(new).or_default() += 1;
        }
    }
}
