//! Finds the objects that taking a deletion must not take with it.

use foldhash::{HashMap, HashSet};
use maquette_model::conflict::{Side, Spared};
use maquette_model::glam::DAffine3;
use maquette_model::{Id, Record, World};

use super::Inputs;
use super::tree::Place;

/// For each contested deletion, the objects that the deleting side has elsewhere and that may be inside it.
pub(super) fn find(inputs: &Inputs<'_>, places: &[(Id, Place)]) -> HashMap<Id, Vec<Spared>> {
    let mut found: HashMap<Id, Vec<Spared>> = HashMap::default();
    for (side, deleter, keeper) in
        [(Side::Ours, inputs.ours, inputs.theirs), (Side::Theirs, inputs.theirs, inputs.ours)]
    {
        let deleted: HashSet<Id> =
            places.iter().filter(|(_, place)| place.deleted_by == Some(side)).map(|(id, _)| *id).collect();
        if deleted.is_empty() {
            continue;
        }
        let parents: HashMap<Id, Option<Id>> = places.iter().map(|(id, place)| (*id, place.parent)).collect();
        for record in deleter.descendants(None) {
            let Some(moved) = keeper.record(record.id).filter(|moved| moved.parent != record.parent) else { continue };
            // One that the merge left outside goes in if a conflict over its parent is settled for the keeper.
            let merged = std::iter::successors(Some(record.id), |id| *parents.get(id)?);
            let above = keeper.lineage(moved.parent).map(|outer| outer.id).chain(merged);
            for outer in above.filter(|outer| deleted.contains(outer)).collect::<HashSet<_>>() {
                found.entry(outer).or_default().push(place_in(deleter, record));
            }
        }
    }
    found
}

fn place_in(world: &World, record: &Record) -> Spared {
    let ahead = world.sibling_index(record).checked_sub(1).and_then(|index| world.child(record.parent, index));
    let world_from_parent = world.world_from_local(record.parent);
    Spared {
        id: record.id,
        ancestors: world.lineage(record.parent).map(|outer| outer.id).collect(),
        after: ahead.map(|sibling| sibling.id),
        // A matrix that overflowed cannot be stored.
        world_from_parent: if world_from_parent.is_finite() { world_from_parent } else { DAffine3::IDENTITY },
        pose: world.local_pose(record),
    }
}
