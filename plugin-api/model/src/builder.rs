//! Builds a world from records in any order, mending a broken tree instead of refusing it.

use std::collections::VecDeque;
use std::fmt;

use foldhash::{HashMap, HashSet};

use crate::slots::{Slot, Slots};
use crate::{Declaration, EditError, Id, Record, World, limits};

/// Something wrong with a file's tree that was mended on reading. A line-based merge can cause each of these.
#[derive(Clone, PartialEq, Eq, Debug)]
#[expect(missing_docs, reason = "the messages say it")]
#[non_exhaustive]
pub enum Repair {
    DuplicateId { id: Id, now: Id },
    MissingParent { id: Id, parent: Id },
    ParentCycle { id: Id, parent: Id },
}

impl Repair {
    /// The object that was changed.
    pub fn object(&self) -> Id {
        match *self {
            Self::DuplicateId { now: id, .. } | Self::MissingParent { id, .. } | Self::ParentCycle { id, .. } => id,
        }
    }
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DuplicateId { id, now } => {
                write!(f, "duplicate id: two objects are {id}, so the second is now {now}")
            }
            Self::MissingParent { id, parent } => {
                write!(f, "missing parent: {id} is inside {parent}, which is not in the file, so it is now at the root")
            }
            Self::ParentCycle { id, parent } => {
                write!(f, "parent cycle: {id} is inside itself by way of {parent}, so it is now at the root")
            }
        }
    }
}

/// Collects what a reader finds.
#[derive(Default, Debug)]
pub struct WorldBuilder {
    world: World,
    duplicates: Vec<Record>,
    /// The parents whose children did not come in order.
    unsorted: HashSet<Option<Id>>,
    repairs: Vec<Repair>,
}

impl WorldBuilder {
    /// Adds a type's declaration.
    pub fn declare(&mut self, declaration: Declaration) -> Result<(), EditError> {
        declaration.validate()?;
        if self.world.declarations.len() >= limits::TYPES {
            return Err(EditError::TooManyTypes);
        }
        self.world.declare(declaration);
        Ok(())
    }

    /// Adds a record, whose parent may come later.
    pub fn add(&mut self, record: Record) -> Result<(), EditError> {
        record.validate()?;
        if self.world.len() + self.duplicates.len() >= limits::OBJECTS {
            return Err(EditError::TooManyObjects);
        }
        if self.world.contains(record.id) {
            self.duplicates.push(record);
            return Ok(());
        }
        let World { slots, index, children, parts, .. } = &mut self.world;
        parts.note(&record);
        // The sibling before is still in the cache, which it would not be by the end.
        let (id, siblings) = (record.id, children.entry(record.parent).or_default());
        if siblings.back().map(|&slot| slots.get(slot)).is_some_and(|last| (&last.order, last.id) > (&record.order, id))
        {
            self.unsorted.insert(record.parent);
        }
        let slot = slots.add(record, false);
        siblings.push_back(slot);
        index.insert(id, slot);
        Ok(())
    }

    /// The world, and what had to be mended. Fails only on a tree deeper than the limit.
    pub fn finish(mut self) -> Result<(World, Vec<Repair>), EditError> {
        let mut serial = 0;
        for mut record in std::mem::take(&mut self.duplicates) {
            let id = record.id;
            while self.world.contains(record.id) {
                serial += 1;
                record.id = Id::derived(&id.to_bytes(), serial);
            }
            self.repairs.push(Repair::DuplicateId { id, now: record.id });
            self.add(record)?;
        }
        if !self.is_sound() {
            self.root_every_record()?;
            let World { slots, children, .. } = &mut self.world;
            children.clear();
            for (place, record) in slots.iter().enumerate() {
                children.entry(record.parent).or_default().push_back(Slots::nth(place));
            }
            self.unsorted.extend(children.keys());
        }
        let World { slots, children, .. } = &mut self.world;
        for parent in &self.unsorted {
            let siblings = children.get_mut(parent).map_or(&mut [][..], VecDeque::make_contiguous);
            siblings.sort_by_key(|&slot| (&slots.get(slot).order, slots.get(slot).id));
        }
        Ok((self.world, self.repairs))
    }

    /// Whether every parent is in the scene, reaches the root, and has room below it. It visits parents alone.
    fn is_sound(&self) -> bool {
        let (mut depths, mut path) = (HashMap::<Id, usize>::default(), Vec::new());
        self.world.children.keys().all(|&start| {
            let mut next = start;
            while let Some(id) = next.filter(|id| !depths.contains_key(id)) {
                let Some(record) = self.world.record(id).filter(|_| path.len() < limits::TREE_DEPTH) else {
                    return false;
                };
                path.push(id);
                next = record.parent;
            }
            let above = next.map_or(0, |id| depths[&id]);
            let deepest = above + path.len();
            depths.extend(path.drain(..).rev().zip(above + 1..));
            deepest < limits::TREE_DEPTH
        })
    }

    /// Walks up from each record until it meets one of known depth, so that each is visited once.
    fn root_every_record(&mut self) -> Result<(), EditError> {
        const UNSEEN: usize = 0;
        const ON_PATH: usize = usize::MAX;
        let mut depths = vec![UNSEEN; self.world.len()];
        let mut path: Vec<Slot> = Vec::new();
        for start in 0..depths.len() {
            let mut slot = Slots::nth(start);
            let mut depth = loop {
                if depths[Slots::place(slot)] != UNSEEN {
                    break depths[Slots::place(slot)];
                }
                depths[Slots::place(slot)] = ON_PATH;
                path.push(slot);
                let Record { id, parent, .. } = *self.world.slots.get(slot);
                let Some(parent) = parent else { break 0 };
                match self.world.index.get(parent) {
                    Some(above) if depths[Slots::place(above)] != ON_PATH => slot = above,
                    found => {
                        self.repairs.push(match found {
                            Some(_) => Repair::ParentCycle { id, parent },
                            None => Repair::MissingParent { id, parent },
                        });
                        self.world.slots.get_mut(slot).parent = None;
                        break 0;
                    }
                }
            };
            for slot in path.drain(..).rev() {
                depth += 1;
                depths[Slots::place(slot)] = depth;
            }
            if depth > limits::TREE_DEPTH {
                return Err(EditError::TooDeep(self.world.slots.get(Slots::nth(start)).id));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn id(serial: u64) -> Id {
        Id::new(1, serial).unwrap()
    }

    fn build(links: impl IntoIterator<Item = (u64, Option<u64>)>) -> Result<(World, Vec<Repair>), EditError> {
        let mut builder = WorldBuilder::default();
        for (serial, parent) in links {
            builder.add(Record { parent: parent.map(id), ..Record::new(id(serial), "t") })?;
        }
        builder.finish()
    }

    #[test]
    fn a_broken_tree_opens_with_every_object() {
        let (world, repairs) = build([(1, Some(2)), (2, Some(1)), (3, Some(9)), (3, None), (4, Some(4))]).unwrap();
        assert_eq!(world.descendants(None).count(), 5);
        assert!(matches!(repairs[0], Repair::DuplicateId { id: twice, .. } if twice == id(3)));
        let rest = [
            Repair::ParentCycle { id: id(2), parent: id(1) },
            Repair::MissingParent { id: id(3), parent: id(9) },
            Repair::ParentCycle { id: id(4), parent: id(4) },
        ];
        assert_eq!(repairs[1..], rest);
    }

    #[test]
    fn a_chain_may_reach_the_depth_limit_but_not_pass_it() {
        let chain = |length: usize| build((1..=length as u64).rev().map(|at| (at, (at > 1).then(|| at - 1))));
        let (mut world, _) = chain(limits::TREE_DEPTH).unwrap();
        let deeper = Record { parent: Some(id(limits::TREE_DEPTH as u64)), ..Record::new(id(0), "t") };
        assert_eq!(world.apply(crate::Op::Create(Box::new(deeper))), Err(EditError::TooDeep(id(0))));
        assert_eq!(chain(limits::TREE_DEPTH + 1).unwrap_err(), EditError::TooDeep(id(limits::TREE_DEPTH as u64 + 1)));
    }
}
