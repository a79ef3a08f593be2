//! Finding the objects of one sort without asking the whole scene each time.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use maquette_sdk::prelude::*;

type Sort = dyn Fn(Object<'_>) -> Option<Text>;

/// The scene's objects, by sort. It asks every object once when first used, and then only those that have changed.
#[derive(Clone)]
pub struct Census {
    sort: Rc<Sort>,
    count: Rc<RefCell<Count>>,
}

#[derive(Default)]
struct Count {
    taken: bool,
    stale: HashSet<Id>,
    sorts: HashMap<Id, Text>,
    members: BTreeMap<Text, BTreeSet<Id>>,
    revision: u64,
}

impl Census {
    /// `sort` names an object's sort, or gives `None` for one of no interest.
    pub fn new(plugin: &mut Plugin, sort: impl Fn(Object<'_>) -> Option<Text> + 'static) -> Self {
        let count = Rc::<RefCell<Count>>::default();
        let heard = count.clone();
        plugin.on_changes(move |_, changes| {
            let count = &mut *heard.borrow_mut();
            count.revision += 1;
            if changes.reset() {
                *count = Count { revision: count.revision, ..Count::default() };
            } else if count.taken {
                count
                    .stale
                    .extend(changes.created().chain(changes.deleted()).chain(changes.changed().map(|one| one.0)));
            }
        });
        Self { sort: Rc::new(sort), count }
    }

    /// Counts an object that has just been made, of which listeners hear only after the edit.
    pub fn note(&self, id: Id) {
        self.count.borrow_mut().stale.insert(id);
    }

    /// A number that changes whenever the scene does.
    pub fn revision(&self) -> u64 {
        self.count.borrow().revision
    }

    /// The objects of each sort that `wanted` accepts.
    pub fn find(&self, editor: Editor<'_>, wanted: impl Fn(&str) -> bool) -> Vec<Id> {
        self.catch_up(editor);
        let count = self.count.borrow();
        count.members.iter().filter(|(sort, _)| wanted(sort)).flat_map(|(_, members)| members).copied().collect()
    }

    /// The sorts that the scene has objects of.
    pub fn sorts(&self, editor: Editor<'_>) -> Vec<Text> {
        self.catch_up(editor);
        let count = self.count.borrow();
        count.members.iter().filter(|(_, members)| !members.is_empty()).map(|(sort, _)| sort.clone()).collect()
    }

    fn catch_up(&self, editor: Editor<'_>) {
        let count = &mut *self.count.borrow_mut();
        if !std::mem::replace(&mut count.taken, true) {
            count.stale.extend(editor.descendants(None));
        }
        for id in std::mem::take(&mut count.stale) {
            if let Some(members) = count.sorts.remove(&id).and_then(|old| count.members.get_mut(&old)) {
                members.remove(&id);
            }
            if let Some(sort) = (self.sort)(editor.object(id)) {
                count.members.entry(sort.clone()).or_default().insert(id);
                count.sorts.insert(id, sort);
            }
        }
    }
}
