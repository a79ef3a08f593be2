//! Edits to the tree: create, delete, duplicate and reparent. Each is one transaction.

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use maquette_model::{EditError, Id, Key, ObjectPath, Op, Order, Record, Value, conflict};

use crate::Document;
use crate::space::keep_pose;

impl Document {
    /// Adds an object with no values as the last child of `parent`.
    pub fn create(&mut self, type_id: Key, version: u32, parent: Option<Id>) -> Result<Id, EditError> {
        self.transact("Create", |document| {
            let order = document.make_room(parent, None, 1)?.remove(0);
            let id = document.fresh_id();
            let record = Record { version, parent, order, ..Record::new(id, type_id) };
            document.apply("Create", [Op::Create(Box::new(record))]).map(|()| id)
        })
    }

    /// Deletes objects and everything inside them. References to them are left, so that undo mends them.
    pub fn delete(&mut self, ids: &[Id]) -> Result<(), EditError> {
        let mut doomed = Vec::new();
        for root in self.outermost(ids)? {
            doomed.push(root);
            doomed.extend(self.world().descendants(Some(root)).map(|record| record.id));
        }
        self.apply("Delete", doomed.into_iter().rev().map(Op::Delete))
    }

    /// Copies objects and everything inside them, and gives the copy of each of `ids`. The copies follow their
    /// originals in the tree. They refer to each other as the originals did, and keep their other references.
    /// Merge conflicts stay with the originals.
    pub fn duplicate(&mut self, ids: &[Id]) -> Result<Vec<Id>, EditError> {
        let mut families: IndexMap<Option<Id>, Vec<(usize, Id)>> = IndexMap::new();
        for root in self.outermost(ids)? {
            let record = self.world().require(root)?;
            families.entry(record.parent).or_default().push((self.world().sibling_index(record), root));
        }
        self.transact("Duplicate", |document| {
            let mut copies: Vec<Record> = Vec::new();
            for (parent, mut siblings) in families {
                siblings.sort_unstable();
                let next = siblings.last().and_then(|(index, _)| document.world().child(parent, index + 1));
                let orders = document.make_room(parent, next.map(|record| record.id), siblings.len())?;
                for ((_, root), order) in siblings.into_iter().zip(orders) {
                    copies.push(Record { order, ..document.world().require(root)?.clone() });
                    copies.extend(document.world().descendants(Some(root)).cloned());
                }
            }
            let copy_of: HashMap<Id, Id> = copies.iter().map(|record| (record.id, document.fresh_id())).collect();
            let redirect = |id: Id| copy_of.get(&id).copied().unwrap_or(id);
            for record in &mut copies {
                (record.id, record.parent) = (redirect(record.id), record.parent.map(redirect));
                record.properties.set(conflict::PROPERTY.into(), None);
                record.properties.replace_leaves(&mut |value| match value {
                    Value::Object(Some(path)) => {
                        let copy = copy_of.get(&path.object())?;
                        Some(Value::Object(Some(ObjectPath::new(*copy, path.parts()))))
                    }
                    _ => None,
                });
            }
            document.apply("Duplicate", copies.into_iter().map(|record| Op::Create(Box::new(record))))?;
            Ok(ids.iter().copied().map(redirect).collect())
        })
    }

    /// Moves objects into `parent`, ahead of its child `before` or else last, and keeps their pose in the world.
    /// Gives those whose pose could be kept only roughly, as when it would need shear.
    pub fn reparent(&mut self, ids: &[Id], parent: Option<Id>, before: Option<Id>) -> Result<Vec<Id>, EditError> {
        let roots = self.outermost(ids)?;
        let moving: HashSet<Id> = roots.iter().copied().collect();
        let world = self.world();
        let start = match before.map(|id| world.require(id)).transpose()? {
            Some(record) if record.parent == parent => world.sibling_index(record),
            _ => usize::MAX,
        };
        let onwards = (start..world.children(parent).len()).filter_map(|index| world.child(parent, index));
        let before = onwards.map(|record| record.id).find(|id| !moving.contains(id));
        self.transact("Reparent", |document| {
            let mut inexact = Vec::new();
            for (&id, order) in roots.iter().zip(document.make_room(parent, before, roots.len())?) {
                let kept = keep_pose(document.world(), document.world().require(id)?, parent)?;
                document.apply("Reparent", [Op::Move { id, parent, order }])?;
                kept.values.into_iter().try_for_each(|(name, value)| document.store(id, name.into(), Some(value)))?;
                inexact.extend((!kept.exact).then_some(id));
            }
            Ok(inexact)
        })
    }

    fn outermost(&self, ids: &[Id]) -> Result<Vec<Id>, EditError> {
        ids.iter().try_for_each(|&id| self.world().require(id).map(drop))?;
        Ok(self.world().outermost(ids))
    }

    fn fresh_id(&mut self) -> Id {
        loop {
            let id = self.ids.fresh();
            if !self.world().contains(id) {
                return id;
            }
        }
    }

    /// Order keys for `count` objects ahead of `before`. If the neighbours' keys leave no room, which takes a merge, a
    /// hand-written file or hundreds of insertions in one spot, the siblings are renumbered.
    fn make_room(&mut self, parent: Option<Id>, before: Option<Id>, count: usize) -> Result<Vec<Order>, EditError> {
        let world = self.world();
        let at = match before {
            Some(id) => world.sibling_index(world.require(id)?),
            None => world.children(parent).len(),
        };
        let order = |index: Option<usize>| Some(&world.child(parent, index?)?.order);
        if let Some(orders) = Order::spread(order(at.checked_sub(1)), order(Some(at)), count) {
            return Ok(orders);
        }
        let renumber = |(index, record): (usize, &Record)| Op::Move {
            id: record.id,
            parent,
            order: Order::nth(if index < at { index } else { index + count }),
        };
        let moves: Vec<Op> = world.children(parent).enumerate().map(renumber).collect();
        self.apply("Reorder", moves)?;
        Ok((at..at + count).map(Order::nth).collect())
    }
}
