//! Edits to the tree: create, delete, duplicate and reparent. Each is one transaction.

use foldhash::HashMap;
use indexmap::IndexMap;
use maquette_model::{EditError, Id, IdSet, Key, ObjectPath, Op, Order, Record, conflict};

use crate::space::keep_pose;
use crate::{Document, redirected};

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

    /// Deletes objects and everything inside them. References to them are left, so that undo mends them. A part
    /// of a prefab is left out of its instance, as an override.
    pub fn delete(&mut self, ids: &[Id]) -> Result<(), EditError> {
        let mut ops = Vec::new();
        for root in self.outermost(ids)? {
            ops.push(self.removal(root).unwrap_or(Op::Delete(root)));
            ops.extend(self.stored_inside(root).map(|record| Op::Delete(record.id)));
        }
        self.apply("Delete", ops.into_iter().rev())
    }

    /// Copies objects and everything inside them, and gives the copy of each of `ids`. The copies follow their
    /// originals in the tree. They refer to each other as the originals did, and keep their other references.
    /// Merge conflicts stay with the originals.
    pub fn duplicate(&mut self, ids: &[Id]) -> Result<Vec<Id>, EditError> {
        let mut families: IndexMap<Option<Id>, Vec<(usize, Id)>> = IndexMap::new();
        for root in self.outermost(ids)? {
            self.world().require_stored(Some(root))?;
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
                    copies.extend(document.stored_inside(root).cloned());
                }
            }
            let copy_of = document.add_copies("Duplicate", copies)?;
            let copy = |id: Id| {
                let path = document.world().path_to(id);
                copy_of.get(&path.object()).map_or(id, |&copy| ObjectPath::new(copy, path.parts()).target())
            };
            Ok(ids.iter().copied().map(copy).collect())
        })
    }

    /// Adds copies of objects from anywhere, each given before its children, as [`duplicate`](Self::duplicate) does.
    /// Those with no parent go last at the root, and are given back.
    pub fn paste(&mut self, mut records: Vec<Record>) -> Result<Vec<Id>, EditError> {
        self.transact("Paste", |document| {
            let roots: Vec<Id> = records.iter().filter(|one| one.parent.is_none()).map(|one| one.id).collect();
            let orders = document.make_room(None, None, roots.len())?;
            records
                .iter_mut()
                .filter(|one| one.parent.is_none())
                .zip(orders)
                .for_each(|(one, order)| one.order = order);
            let copy_of = document.add_copies("Paste", records)?;
            Ok(roots.iter().map(|id| copy_of[id]).collect())
        })
    }

    fn add_copies(&mut self, label: &str, mut copies: Vec<Record>) -> Result<HashMap<Id, Id>, EditError> {
        let copy_of: HashMap<Id, Id> = copies.iter().map(|record| (record.id, self.fresh_id())).collect();
        let redirect = |id: Id| copy_of.get(&id).copied().unwrap_or(id);
        for record in &mut copies {
            (record.id, record.parent) = (redirect(record.id), record.parent.map(redirect));
            record.properties.set(conflict::PROPERTY.into(), None);
            record.properties.replace_leaves(&mut |value| {
                redirected(value, &mut |path| Some(ObjectPath::new(*copy_of.get(&path.object())?, path.parts())))
            });
        }
        self.apply(label, copies.into_iter().map(|record| Op::Create(Box::new(record))))?;
        Ok(copy_of)
    }

    fn stored_inside(&self, root: Id) -> impl Iterator<Item = &Record> {
        self.world().descendants(Some(root)).filter(|record| !self.world().is_part(record.id))
    }

    /// Moves objects into `parent`, ahead of its child `before` or else last, and keeps their pose in the world.
    /// Gives those whose pose could be kept only roughly, as when it would need shear.
    pub fn reparent(&mut self, ids: &[Id], parent: Option<Id>, before: Option<Id>) -> Result<Vec<Id>, EditError> {
        let roots = self.outermost(ids)?;
        let moving: IdSet = roots.iter().copied().collect();
        let world = self.world();
        let start = match before.map(|id| world.require(id)).transpose()? {
            Some(record) if record.parent == parent => world.sibling_index(record),
            _ => usize::MAX,
        };
        let onwards = (start..world.children(parent).len()).filter_map(|index| world.child(parent, index));
        let before = onwards.map(|record| record.id).find(|id| !moving.contains(*id));
        self.transact("Reparent", |document| {
            let mut inexact = Vec::new();
            for (&id, order) in roots.iter().zip(document.make_room(parent, before, roots.len())?) {
                let kept = keep_pose(document.world(), document.world().require(id)?, parent)?;
                document.apply("Reparent", [Op::Move { id, parent, order }])?;
                kept.values
                    .into_iter()
                    .try_for_each(|(id, name, value)| document.store(id, name.into(), Some(value)))?;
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
        let moves: Vec<Op> =
            world.children(parent).enumerate().filter(|(_, one)| !world.is_part(one.id)).map(renumber).collect();
        self.apply("Reorder", moves)?;
        Ok((at..at + count).map(Order::nth).collect())
    }
}
