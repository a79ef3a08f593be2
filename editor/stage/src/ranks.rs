//! Numbers that rise in the order of the scene tree, with gaps, so that a new object seldom renumbers the others.

use foldhash::HashMap;
use maquette_model::{Id, Record, World};

/// Between neighbours, when all are numbered afresh.
const GAP: u64 = 1 << 32;
/// The most that a newcomer takes of a gap, since more are likely to follow it.
const STEP: u64 = 1 << 12;

/// Zero is before every object.
#[derive(Default)]
pub(crate) struct Ranks(HashMap<Id, u64>);

impl Ranks {
    pub fn of(world: &World) -> Self {
        Self(world.descendants(None).zip(1..).map(|(record, place)| (record.id, place * GAP)).collect())
    }

    pub fn get(&self, id: Id) -> Option<u64> {
        self.0.get(&id).copied()
    }

    /// `arrived` are new or have a new place in the tree.
    pub fn follow(&mut self, world: &World, arrived: &[Id], deleted: &[Id]) {
        let roots = world.outermost(arrived);
        let inside = roots.iter().flat_map(|&id| world.descendants(Some(id))).map(|record| record.id);
        inside.chain(roots.iter().chain(deleted).copied()).for_each(|id| _ = self.0.remove(&id));
        for root in roots.iter().filter_map(|&id| world.record(id)) {
            // One that follows another newcomer is numbered in that one's run.
            let Some(low) = before(world, root).map_or(Some(0), |id| self.get(id)) else { continue };
            let onwards = std::iter::successors(Some(root), |record| after(world, record));
            let run: Vec<&Record> = onwards.take_while(|record| self.get(record.id).is_none()).collect();
            let Some(last) = run.last() else { continue };
            let high = after(world, last).and_then(|next| self.get(next.id)).unwrap_or(u64::MAX);
            match (high.saturating_sub(low) / (run.len() as u64 + 1)).min(STEP) {
                0 => return *self = Self::of(world),
                step => self.0.extend(run.iter().zip(1..).map(|(record, place)| (record.id, low + place * step))),
            }
        }
    }
}

fn before(world: &World, record: &Record) -> Option<Id> {
    let elder = world.sibling_index(record).checked_sub(1).and_then(|index| world.child(record.parent, index));
    let youngest = std::iter::successors(elder, |one| world.children(Some(one.id)).next_back()).last();
    youngest.map(|one| one.id).or(record.parent)
}

fn after<'a>(world: &'a World, record: &Record) -> Option<&'a Record> {
    let younger = |one: &Record| world.child(one.parent, world.sibling_index(one) + 1);
    world.child(Some(record.id), 0).or_else(|| world.lineage(Some(record.id)).find_map(younger))
}

#[cfg(test)]
mod tests {
    use maquette_model::{Op, Order};

    use super::*;

    #[test]
    fn ranks_follow_the_tree_through_any_edits() {
        let (mut world, mut ranks, mut random) = (World::default(), Ranks::default(), 1_u64);
        let mut below = |limit: u64| {
            random = random.wrapping_mul(6364136223846793005).wrapping_add(1);
            (random >> 33) % limit
        };
        for round in 0..400 {
            let (mut arrived, mut deleted) = (Vec::new(), Vec::new());
            for _ in 0..=below(4) {
                let [id, parent] = [(); 2].map(|()| Id::derived(b"", below(60)));
                // Going to the front of the root, again and again, uses a gap up.
                let parent = Some(parent).filter(|&parent| round % 2 == 0 && world.contains(parent));
                let order = Order::nth(if round % 2 == 0 { below(400) as usize } else { 400 - round });
                let (op, list) = match (world.contains(id), below(3)) {
                    (false, _) => {
                        (Op::Create(Box::new(Record { parent, order, ..Record::new(id, "a") })), &mut arrived)
                    }
                    (true, 0) => (Op::Delete(id), &mut deleted),
                    (true, _) => (Op::Move { id, parent, order }, &mut arrived),
                };
                list.extend(world.apply(op).ok().map(|_| id));
            }
            ranks.follow(&world, &arrived, &deleted);
            let found: Vec<u64> = world.descendants(None).map(|record| ranks.get(record.id).unwrap()).collect();
            assert!(found.is_sorted_by(|a, b| a < b) && ranks.0.len() == world.len(), "round {round}: {found:?}");
        }
    }
}
