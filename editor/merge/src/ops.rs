//! The edits that turn one world into another.

use foldhash::HashMap;
use maquette_model::{Id, Op, Record, World, limits};

/// Operations that apply to `from` in order, with no error, and leave it with exactly the records of `to`.
///
/// Declarations are not records, so the caller carries those over.
pub fn ops_between(from: &World, to: &World) -> Vec<Op> {
    let mut deletions: Vec<Op> =
        from.descendants(None).filter(|old| !to.contains(old.id)).map(|old| Op::Delete(old.id)).collect();
    deletions.reverse();

    // An object that moves takes along children that have yet to leave or be deleted, which near a limit could pass
    // it. Then whatever changes parent waits at the root, and deletions come first.
    let is_tight = height(from) + height(to) > limits::TREE_DEPTH || to.len() + deletions.len() > limits::OBJECTS;
    let mut ops = Vec::new();
    if is_tight {
        let is_leaving = |old: &&Record| to.record(old.id).is_some_and(|new| new.parent != old.parent);
        let leaving = from.descendants(None).filter(|old| old.parent.is_some()).filter(is_leaving);
        ops.extend(leaving.map(|old| Op::Move { id: old.id, parent: None, order: old.order.clone() }));
        ops.append(&mut deletions);
    }
    // Parents come first, so each object's new ancestors are all in their final places and there can be no cycle.
    for new in to.descendants(None) {
        match from.record(new.id) {
            Some(old) if old == new => {}
            Some(old) => update(old, new, &mut ops),
            None => ops.push(Op::Create(Box::new(new.clone()))),
        }
    }
    ops.append(&mut deletions);
    ops
}

fn update(old: &Record, new: &Record, ops: &mut Vec<Op>) {
    let Record { id, type_id, version, parent, .. } = *new;
    if (old.parent, &old.order) != (parent, &new.order) {
        ops.push(Op::Move { id, parent, order: new.order.clone() });
    }
    if (old.type_id, old.version) != (type_id, version) {
        ops.push(Op::Retype { id, type_id, version });
    }
    // Removals come first, for an object that has as many properties as it may.
    let removed = old.properties.iter().filter(|(name, _)| new.properties.get(name).is_none());
    ops.extend(removed.map(|(name, _)| Op::Set { id, name, value: None }));
    let changed = new.properties.iter().filter(|(name, value)| old.properties.get(name) != Some(value));
    ops.extend(changed.map(|(name, value)| Op::Set { id, name, value: Some(value.clone()) }));
}

fn height(world: &World) -> usize {
    let mut parent_depths: HashMap<Id, usize> = HashMap::default();
    let depths = world.descendants(None).map(|record| {
        let depth = 1 + record.parent.and_then(|parent| parent_depths.get(&parent)).unwrap_or(&0);
        if world.child(Some(record.id), 0).is_some() {
            parent_depths.insert(record.id, depth);
        }
        depth
    });
    depths.max().unwrap_or(0)
}
