//! Merges one object's type, order and values, and stores its conflicts on it.

use maquette_model::conflict::{Conflict, PROPERTY, Spared};
use maquette_model::{Id, Key, Record, Value};

use super::properties::{self, View};
use super::tree::Place;
use super::{Inputs, pose, three_way};

/// The merged record and its new conflicts, or `None` if neither side has the object.
pub(super) fn merge(inputs: &Inputs<'_>, id: Id, place: Place, spared: Vec<Spared>) -> Option<(Record, Vec<Conflict>)> {
    let mut conflicts = Vec::from_iter(place.deleted_by.map(|by| Conflict::Deleted { by, spared }));
    let record = match (inputs.ours.record(id), inputs.theirs.record(id)) {
        (Some(ours), Some(theirs)) => {
            if place.is_contested {
                conflicts.push(Conflict::Parent { ours: ours.parent, theirs: theirs.parent });
            }
            merge_both(inputs, inputs.base.record(id), [ours, theirs], place.parent, &mut conflicts)
        }
        (Some(ours), None) => carry_over(inputs, inputs.declarations.view(inputs.ours, ours)),
        (None, theirs) => carry_over(inputs, inputs.declarations.view(inputs.theirs, theirs?)),
    };
    Some((record, conflicts))
}

/// Stores new conflicts on their object, after any that it holds.
pub(super) fn hold(record: &mut Record, conflicts: &[Conflict]) {
    if !conflicts.is_empty() {
        let (held, found) = (entries(record.properties.get(PROPERTY)), Conflict::write_all(conflicts));
        let new = entries(Some(&found)).iter().filter(|entry| !held.contains(entry));
        let all = Value::list(held.iter().chain(new).cloned());
        record.properties.set(PROPERTY.into(), Some(all));
    }
}

/// An object that only one side has, with every value as it was there.
fn carry_over(inputs: &Inputs<'_>, view: View<'_>) -> Record {
    let mut record = view.record.clone();
    if !inputs.declarations.is_settled(record.type_id) {
        properties::pin(&mut record.properties, view.defaults, inputs.declarations.defaults(record.type_id));
    }
    record
}

fn merge_both(
    inputs: &Inputs<'_>,
    base: Option<&Record>,
    [ours, theirs]: [&Record; 2],
    parent: Option<Id>,
    conflicts: &mut Vec<Conflict>,
) -> Record {
    let (declarations, is_unsettled) = (&inputs.declarations, inputs.unsettled.contains(&ours.id));
    if !is_unsettled
        && [ours, theirs].into_iter().chain(base).all(|record| declarations.is_settled(record.type_id))
        && let Some(Some(changed)) = three_way(base, Some(ours), Some(theirs))
        && changed.parent == parent
    {
        return changed.clone();
    }

    // An order key means something only under the parent that it was made for.
    let order = match (ours.parent == parent, theirs.parent == parent) {
        (true, true) if base.is_some_and(|base| (base.parent, &base.order) == (parent, &ours.order)) => &theirs.order,
        (true, _) => &ours.order,
        (false, _) => &theirs.order,
    };
    let agreed_type = merge_type(base, ours, theirs);
    let (type_id, version) = agreed_type.unwrap_or(versioned(ours));
    if agreed_type.is_none() {
        conflicts.push(Conflict::Type { ours: versioned(ours), theirs: versioned(theirs) });
    }

    let aligned = base.and_then(|base| pose::align(inputs, [base, ours, theirs], parent));
    let (base, ours, theirs) = aligned.as_ref().map_or((base, ours, theirs), |[b, o, t]| (Some(b), o, t));
    let our_view = declarations.view(inputs.ours, ours);
    let view = |world, record| match agreed_type {
        Some(_) => declarations.view(world, record),
        // The two types' defaults are part of that conflict, and not one more for each property.
        None => View { record, ..our_view },
    };
    let mut merged = Record { id: ours.id, type_id, version, parent, order: order.clone(), properties: <_>::default() };
    let (base_view, their_view) = (base.map(|base| view(inputs.base, base)), view(inputs.theirs, theirs));
    let result = View { record: &merged, defaults: declarations.defaults(type_id) };
    let unsettled = is_unsettled.then(|| declarations.get(type_id)).flatten();
    merged.properties = properties::merge(base_view, [our_view, their_view], result, unsettled, conflicts);
    merged.properties.set(PROPERTY.into(), merge_held(base, ours, theirs));
    merged
}

fn versioned(record: &Record) -> (Key, u32) {
    (record.type_id, record.version)
}

fn merge_type(base: Option<&Record>, ours: &Record, theirs: &Record) -> Option<(Key, u32)> {
    let (older, newer) = if ours.version <= theirs.version { (ours, theirs) } else { (theirs, ours) };
    match base {
        Some(base) if [ours.type_id, theirs.type_id] == [base.type_id; 2] && base.version <= older.version => {
            // When every edit was made at the older version, staying there lets the plugin migrate them too.
            let edits_are_older = newer.properties == base.properties && older.properties != base.properties;
            Some(versioned(if edits_are_older { older } else { newer }))
        }
        _ => three_way(base.map(versioned), Some(versioned(ours)), Some(versioned(theirs))).flatten(),
    }
}

/// The conflicts of earlier merges: all that either side holds, less those that the other has resolved.
fn merge_held(base: Option<&Record>, ours: &Record, theirs: &Record) -> Option<Value> {
    let held = [base, Some(ours), Some(theirs)].map(|record| record?.properties.get(PROPERTY));
    if let Some(changed) = three_way(held[0], held[1], held[2]) {
        return changed.cloned();
    }
    let [base, ours, theirs] = held.map(entries);
    let from_ours = ours.iter().filter(|entry| theirs.contains(entry) || !base.contains(entry));
    let from_theirs = theirs.iter().filter(|entry| !ours.contains(entry) && !base.contains(entry));
    let all: Vec<Value> = from_ours.chain(from_theirs).cloned().collect();
    (!all.is_empty()).then(|| Value::list(all))
}

/// The items of a value of [`PROPERTY`], undecoded so that those of a newer Maquette are kept too.
fn entries(held: Option<&Value>) -> &[Value] {
    match held {
        Some(Value::List(items)) => items,
        Some(other) => std::slice::from_ref(other),
        None => &[],
    }
}
