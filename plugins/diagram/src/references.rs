//! Who refers to whom, kept up to date at the cost of what changes.

use std::collections::{BTreeSet, HashMap};

use maquette_sdk::prelude::*;

/// How many objects are read on one frame, so that a huge scene does not hold up the window.
const READ_AT_ONCE: usize = 10_000;

#[derive(Default)]
pub struct References {
    /// Each property that holds one, and its target.
    outgoing: HashMap<Id, Vec<(Text, Id)>>,
    incoming: HashMap<Id, BTreeSet<Id>>,
    unread: Vec<Id>,
    /// Until the diagram is first shown, nothing is read or noted.
    begun: bool,
}

impl References {
    pub fn hear(&mut self, changes: Changes<'_>) {
        if changes.reset() {
            *self = Self::default();
        }
        if self.begun {
            let is_pose = |name| [names::POSITION, names::ROTATION, names::SCALE].contains(&name);
            let changed = changes.changed().filter(|(_, name)| !is_pose(name)).map(|(id, _)| id);
            let before = self.unread.len();
            self.unread.extend(changed.chain(changes.created()).chain(changes.deleted()));
            // A diagram that stays out of sight starts afresh, rather than gathering notes for ever.
            if before > 100 * READ_AT_ONCE {
                *self = Self::default();
            }
        }
    }

    /// Reads some of what it has yet to, and says whether any reference was different.
    pub fn catch_up(&mut self, editor: Editor<'_>) -> bool {
        if !std::mem::replace(&mut self.begun, true) {
            self.unread = editor.descendants(None);
        }
        let batch = self.unread.split_off(self.unread.len().saturating_sub(READ_AT_ONCE));
        batch.into_iter().filter(|&id| self.read(editor.object(id))).count() > 0
    }

    pub fn unread(&self) -> usize {
        self.unread.len()
    }

    fn read(&mut self, object: Object<'_>) -> bool {
        let (id, mut found) = (object.id(), Vec::new());
        if let Some(Value::Map(values)) = object.stored_values() {
            for (name, value) in values.iter().filter(|(name, _)| *name != names::LAYER) {
                value.visit_leaves(&mut |leaf| found.extend(leaf.to::<Id>().map(|target| (name.clone(), target))));
            }
        }
        if found == self.from(id) {
            return false;
        }
        for (_, target) in self.outgoing.remove(&id).unwrap_or_default() {
            self.incoming.entry(target).or_default().remove(&id);
        }
        found.iter().for_each(|(_, target)| _ = self.incoming.entry(*target).or_default().insert(id));
        self.outgoing.insert(id, found);
        true
    }

    /// What an object refers to, and by which properties.
    pub fn from(&self, id: Id) -> &[(Text, Id)] {
        self.outgoing.get(&id).map_or(&[], Vec::as_slice)
    }

    /// The objects that refer to it.
    pub fn to(&self, id: Id) -> impl Iterator<Item = Id> {
        self.incoming.get(&id).into_iter().flatten().copied()
    }
}
