//! The records that undo and redo lead to, so that a migration can reach them as well as the present ones.

use indexmap::{IndexMap, IndexSet};
use maquette_model::{Id, Op, Record, World};

/// A record before and after travelling through a step. `None` where it does not exist.
type Passage = [Option<Record>; 2];

/// Copies of records from a document's history. Change their types and values, and give them to
/// [`Document::restate`](crate::Document::restate) before any other edit.
pub struct Past {
    /// For each step, in the order of `History::steps_mut`.
    steps: Vec<IndexMap<Id, Passage>>,
}

impl Past {
    /// Each way through the history starts at `world`, and each step's operations apply from last to first.
    pub(crate) fn gather(world: &World, ways: [Vec<&[Op]>; 2], wanted: impl Fn(&Record) -> bool) -> Self {
        let mut steps = Vec::new();
        for way in ways.into_iter().filter(|way| !way.is_empty()) {
            let mut world = world.clone();
            for ops in way {
                let touched: IndexSet<Id> = ops.iter().map(Op::id).collect();
                let before: Vec<_> = touched.iter().map(|&id| world.record(id).cloned()).collect();
                for op in ops.iter().rev() {
                    world.apply(op.clone()).expect("an inverse applies to the world that its operation left");
                }
                let passage = |(id, before): (Id, Option<Record>)| {
                    let after = world.record(id);
                    before.iter().chain(after).any(&wanted).then(|| (id, [before, after.cloned()]))
                };
                steps.push(touched.into_iter().zip(before).filter_map(passage).collect());
            }
        }
        Self { steps }
    }

    /// Every copy. One object may have many.
    pub fn records_mut(&mut self) -> impl Iterator<Item = &mut Record> {
        self.steps.iter_mut().flat_map(IndexMap::values_mut).flatten().flatten()
    }

    /// Makes each step lead to the copies as they now are. What it does to the tree stays as it is.
    pub(crate) fn rewrite<'a>(self, steps: impl Iterator<Item = &'a mut Vec<Op>>) {
        for (ops, passages) in steps.zip(self.steps) {
            ops.retain_mut(|op| match (passages.get(&op.id()), op) {
                (Some(_), Op::Set { .. } | Op::Retype { .. }) => false,
                (Some([_, Some(after)]), Op::Create(record)) => {
                    **record = Record { parent: record.parent, order: record.order.clone(), ..after.clone() };
                    true
                }
                _ => true,
            });
            let lasting = passages.values().filter_map(|[before, after]| before.as_ref().zip(after.as_ref()));
            ops.splice(..0, lasting.flat_map(|(before, after)| differences(before, after)));
        }
    }
}

/// Removals are last, and so apply first, for an object that has as many properties as it may.
fn differences(before: &Record, after: &Record) -> Vec<Op> {
    let Record { id, type_id, version, .. } = *after;
    let retype =
        ((before.type_id, before.version) != (type_id, version)).then_some(Op::Retype { id, type_id, version });
    let changed = after.properties.iter().filter(|(name, value)| before.properties.get(name) != Some(value));
    let removed = before.properties.iter().filter(|(name, _)| after.properties.get(name).is_none());
    let values = changed.map(|(name, value)| (name, Some(value.clone()))).chain(removed.map(|(name, _)| (name, None)));
    retype.into_iter().chain(values.map(|(name, value)| Op::Set { id, name, value })).collect()
}
