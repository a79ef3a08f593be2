//! Finds the objects whose two sides are not in the same [units](Fact::Measures).

use foldhash::{HashMap, HashSet};
use maquette_model::conflict::Side;
use maquette_model::{Fact, Id, Key, Value, World, merging};

/// A unit to set on the base, and on the side that is behind, before they are merged.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Restatement {
    /// The object.
    pub id: Id,
    /// Its property.
    pub name: Key,
    /// What one side or both have changed it to.
    pub value: Value,
    /// The side that worked in the old unit, if either did.
    pub behind: Option<Side>,
}

/// What would let these merge, outer objects first. Only an object's type can do it, so [`merge`](crate::merge) makes
/// a conflict of any that is left undone.
pub fn restatements(base: &World, ours: &World, theirs: &World) -> Vec<Restatement> {
    let restatement = |(id, name, [was, our_unit, their_unit]): Changed<'_>| {
        let (value, behind) = match (our_unit == was, their_unit == was) {
            (true, _) => (their_unit, Some(Side::Ours)),
            (_, true) => (our_unit, Some(Side::Theirs)),
            _ => (Some(our_unit).filter(|&ours| ours == their_unit)?, None),
        };
        Some(Restatement { id, name, value: value.clone(), behind })
    };
    let mut all = Vec::from_iter(changed([base, ours, theirs]).into_iter().filter_map(restatement));
    all.sort_by_cached_key(|one| (ours.lineage(Some(one.id)).count(), one.id));
    all
}

/// The objects whose blobs and maps cannot be merged part by part.
pub(crate) fn unsettled(worlds: [&World; 3]) -> HashSet<Id> {
    changed(worlds).into_iter().map(|(id, ..)| id).collect()
}

/// An object, a unit, and its value in the base, ours and theirs.
type Changed<'a> = (Id, Key, [&'a Value; 3]);

/// Each unit that has changed under someone's work, or on both sides.
fn changed(worlds @ [base, ours, theirs]: [&World; 3]) -> Vec<Changed<'_>> {
    let declared = theirs.declarations().chain(ours.declarations());
    let declared = declared.map(|one| (one.type_id, Vec::from_iter(one.names(Fact::Measures))));
    let units: HashMap<Key, Vec<&str>> = declared.filter(|(_, names)| !names.is_empty()).collect();
    let mut found = Vec::new();
    for record in ours.records() {
        for &name in units.get(&record.type_id).into_iter().flatten() {
            let values = worlds
                .map(|world| world.value(world.record(record.id).filter(|own| own.type_id == record.type_id)?, name));
            let [Some(was), Some(our_unit), Some(their_unit)] = values else { continue };
            let matters = |side: &World, unit: &Value| unit != was || has_worked_on(record.id, base, side);
            if [our_unit, their_unit] != [was; 2] && matters(ours, our_unit) && matters(theirs, their_unit) {
                found.push((record.id, name.into(), [was, our_unit, their_unit]));
            }
        }
    }
    found
}

/// Whether a side has changed anything that the object's units may measure.
fn has_worked_on(id: Id, base: &World, side: &World) -> bool {
    let bulk = |world: &World| {
        let values = world.record(id).into_iter().flat_map(|record| record.properties.iter());
        Vec::from_iter(values.filter(|(_, value)| merging::has_parts(value)).map(|(name, value)| (name, value.clone())))
    };
    bulk(base) != bulk(side) || side.descendants(Some(id)).any(|inner| base.record(inner.id) != Some(inner))
}
