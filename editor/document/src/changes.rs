//! What has changed, for views and listeners.

use maquette_model::{Id, IdBag, IdSet, Key, Op};

/// The effect of one operation, without its values.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Change {
    /// An object is new.
    Created(Id),
    /// An object is gone.
    Deleted(Id),
    /// An object has a new place in the tree.
    Moved(Id),
    /// A property is different, or any may be for `None`.
    Property(Id, Option<Key>),
    /// The selection is different.
    Selection,
}

impl Change {
    pub(crate) fn of(op: &Op) -> Self {
        match op {
            Op::Create(record) => Self::Created(record.id),
            Op::Delete(id) => Self::Deleted(*id),
            Op::Set { id, name, .. } => Self::Property(*id, Some(*name)),
            Op::Move { id, .. } => Self::Moved(*id),
            Op::Retype { id, .. } => Self::Property(*id, None),
        }
    }
}

/// Many changes as one, with each thing listed once. An object that came and went is not listed at all.
#[derive(Default, Debug)]
pub struct Changes {
    /// Everything may be different, and the lists are empty.
    pub reset: bool,
    /// The selection may be different.
    pub selection: bool,
    /// New objects.
    pub created: IdBag,
    /// Objects that are gone.
    pub deleted: IdBag,
    moved: IdBag,
    changed: Vec<(Id, Option<Key>)>,
    /// The same by property.
    changed_in: foldhash::HashMap<Option<Key>, IdSet>,
}

impl Changes {
    /// Changes that say only that everything may be different.
    pub fn everything() -> Self {
        Self { reset: true, selection: true, ..Self::default() }
    }

    /// Whether nothing has happened.
    pub fn is_empty(&self) -> bool {
        let listed = self.created.len() + self.deleted.len() + self.moved.len() + self.changed.len();
        !self.reset && !self.selection && listed == 0
    }

    /// Adds a later change.
    pub fn add(&mut self, change: Change) {
        match change {
            _ if self.reset => {}
            Change::Selection => self.selection = true,
            Change::Created(id) if self.deleted.remove(id) => {
                self.moved.insert(id);
                self.change(id, None);
            }
            Change::Created(id) => drop(self.created.insert(id)),
            Change::Deleted(id) if self.created.remove(id) => {}
            Change::Deleted(id) => drop(self.deleted.insert(id)),
            Change::Moved(id) | Change::Property(id, _) if self.created.contains(id) => {}
            Change::Moved(id) => drop(self.moved.insert(id)),
            Change::Property(id, name) => self.change(id, name),
        }
    }

    fn change(&mut self, id: Id, name: Option<Key>) {
        if self.changed_in.entry(name).or_default().insert(id) {
            self.changed.push((id, name));
        }
    }

    /// Objects that were there before, still are, and have a new place in the tree.
    pub fn moved(&self) -> impl Iterator<Item = Id> {
        self.moved.iter().copied().filter(|id| !self.deleted.contains(*id))
    }

    /// The changed properties of objects that were there before and still are. `None` is any property.
    pub fn changed(&self) -> impl Iterator<Item = (Id, Option<Key>)> {
        self.changed.iter().copied().filter(|(id, _)| !self.deleted.contains(*id))
    }
}
