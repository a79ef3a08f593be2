//! What a game has of the open scene, and the edits that bring it up to date.
//!
//! Edits are worked out by comparing, when there is room to send them. So a game that is slow, or is still being built,
//! costs a list of ids, and undo, prefabs and reloads need no case of their own.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use maquette_document::Changes;
use maquette_model::{Id, Key, Op, Record, World};

use crate::Target;

#[derive(Default)]
pub(super) struct Mirror {
    /// The objects that the game has been told of since its level began. `None` if it was told that one has gone.
    told: HashMap<Id, Option<Record>>,
    /// The objects that may differ, or `None` if any may.
    touched: Option<HashSet<Id>>,
}

impl Mirror {
    pub fn hear(&mut self, changes: &Changes) {
        if changes.reset {
            self.doubt_everything();
        }
        if let Some(touched) = &mut self.touched {
            touched.extend(changes.created.iter().chain(changes.deleted.iter()));
            touched.extend(changes.moved().chain(changes.changed().map(|(id, _)| id)));
        }
    }

    pub fn doubt_everything(&mut self) {
        self.touched = None;
    }

    pub fn may_be_behind(&self) -> bool {
        self.touched.as_ref().is_none_or(|touched| !touched.is_empty())
    }

    /// Each object comes after its parent, and deletions come last, so that no edit finds its parent missing.
    pub fn catch_up(&mut self, target: &Target, exported: &World, world: &World) -> Vec<Op> {
        let touched = self.touched.replace(HashSet::default());
        let mut suspects = touched.unwrap_or_else(|| self.all_suspects(exported, world));
        let (mut waiting, mut edits): (Vec<Id>, _) = (suspects.iter().copied().collect(), Vec::new());
        while let Some(id) = waiting.pop() {
            let old = self.told.get(&id).cloned().unwrap_or_else(|| target.view_of(exported, id));
            let new = target.view_of(world, id);
            if old.is_some() != new.is_some() {
                // What is inside an object comes and goes with it when it is made editor-only.
                waiting.extend(world.children(Some(id)).map(|child| child.id).filter(|&child| suspects.insert(child)));
            }
            if old != new {
                let depth = new.as_ref().map_or(usize::MAX, |_| world.lineage(Some(id)).count());
                edits.extend(differences(id, old.as_ref(), new.as_ref()).into_iter().map(|edit| (depth, edit)));
                self.told.insert(id, new);
            }
        }
        edits.sort_by_key(|(depth, edit)| (*depth, edit.id()));
        edits.into_iter().map(|(_, edit)| edit).collect()
    }

    fn all_suspects(&self, exported: &World, world: &World) -> HashSet<Id> {
        let is_same_type = |type_id: Key| exported.declaration(type_id) == world.declaration(type_id);
        let types = exported.declarations().chain(world.declarations()).map(|one| one.type_id);
        let redeclared: HashSet<Key> = types.filter(|&type_id| !is_same_type(type_id)).collect();
        let new =
            world.records().filter(|one| exported.record(one.id) != Some(one) || redeclared.contains(&one.type_id));
        let gone = exported.records().filter(|one| !world.contains(one.id));
        new.chain(gone).map(|record| record.id).chain(self.told.keys().copied()).collect()
    }
}

fn differences(id: Id, old: Option<&Record>, new: Option<&Record>) -> Vec<Op> {
    let Some(new) = new else { return vec![Op::Delete(id)] };
    let Some(old) = old else { return vec![Op::Create(Box::new(new.clone()))] };
    let Record { type_id, version, parent, ref order, .. } = *new;
    let retyped = ((old.type_id, old.version) != (type_id, version)).then_some(Op::Retype { id, type_id, version });
    let moved = ((old.parent, &old.order) != (parent, order)).then(|| Op::Move { id, parent, order: order.clone() });
    let names: BTreeSet<Key> = old.properties.iter().chain(new.properties.iter()).map(|(name, _)| name).collect();
    // The game may hold a value only as a default of the old type, and has none for the new.
    let changed =
        names.into_iter().filter(|name| retyped.is_some() || old.properties.get(name) != new.properties.get(name));
    let sets: Vec<Op> = changed.map(|name| Op::Set { id, name, value: new.properties.get(&name).cloned() }).collect();
    retyped.into_iter().chain(moved).chain(sets).collect()
}
