//! Makes scenes from another tool's files comparable. Their ids and order keys are made up each time they are read.

use foldhash::HashMap;
use maquette_model::{EditError, Id, Order, Record, World};

use crate::rebuild;

/// `later` with the order keys of `earlier` wherever it can keep them, so that adding or removing an object does not
/// seem to move all that follow it.
pub fn in_order_of(earlier: &World, later: &World) -> Result<World, EditError> {
    let mut keys: HashMap<Id, Order> = HashMap::default();
    for parent in later.records().map(|record| Some(record.id)).chain([None]) {
        let children: Vec<Id> = later.children(parent).map(|child| child.id).collect();
        let old = |(at, id): (usize, &Id)| Some((at, &earlier.record(*id).filter(|old| old.parent == parent)?.order));
        let unmoved = longest_rise(&Vec::from_iter(children.iter().enumerate().filter_map(old)));
        keys.extend(children.iter().copied().zip(filled(&unmoved, children.len()).unwrap_or_default()));
    }
    rebuild::changed(later, |record| {
        if let Some(key) = keys.remove(&record.id) {
            record.order = key;
        }
    })
}

/// A sibling's place, and its key.
type Placed<'a> = (usize, &'a Order);

/// The most of `all` whose keys are still in order.
fn longest_rise<'a>(all: &[Placed<'a>]) -> Vec<Placed<'a>> {
    let (mut ends, mut before) = (Vec::<usize>::new(), Vec::new());
    for (index, (_, key)) in all.iter().enumerate() {
        let length = ends.partition_point(|&end| all[end].1 < *key);
        before.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let mut rise = Vec::from_iter(std::iter::successors(ends.last().copied(), |&at| before[at]).map(|at| all[at]));
    rise.reverse();
    rise
}

/// A key for each of `count` siblings, or `None` if the fixed ones leave no room.
fn filled(fixed: &[Placed<'_>], count: usize) -> Option<Vec<Order>> {
    let mut keys: Vec<Order> = Vec::with_capacity(count);
    for (at, key) in fixed.iter().map(|&(at, key)| (at, Some(key))).chain([(count, None)]) {
        let between = Order::spread(keys.last(), key, at - keys.len())?;
        keys.extend(between.into_iter().chain(key.cloned()));
    }
    Some(keys)
}

/// `theirs` with new ids for what it added under the same id as something else that `ours` added. Another tool
/// numbers what it adds by counting, so that happens whenever two people add anything.
pub fn set_apart(base: &World, ours: &World, theirs: &World) -> Result<World, EditError> {
    let mut ids: HashMap<Id, Id> = HashMap::default();
    for record in theirs.descendants(None).filter(|record| !base.is_empty() && !base.contains(record.id)) {
        let parent = record.parent.map(|parent| ids.get(&parent).copied().unwrap_or(parent));
        let is_same =
            |own: &Record| (own.parent, own.type_id, &own.properties) == (parent, record.type_id, &record.properties);
        if ours.record(record.id).is_some_and(|own| !is_same(own)) {
            ids.insert(record.id, Id::derived(&record.id.to_bytes(), 1));
        }
    }
    rebuild::with_ids(theirs, &ids)
}
