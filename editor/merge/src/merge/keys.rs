//! Makes one object of two that the sides added with the same [key](Fact::Identifies).

use foldhash::HashMap;
use maquette_model::{EditError, Fact, Id, Key, Op, Record, World};

use crate::rebuild;

/// The base with a blank object for each such pair, and theirs with our ids for them. `None` if there is none.
pub(super) fn join(base: &World, ours: &World, theirs: &World) -> Result<Option<[World; 2]>, EditError> {
    let declared = theirs.declarations().chain(ours.declarations());
    let declared = declared.map(|one| (one.type_id, Vec::from_iter(one.names(Fact::Identifies))));
    let keys: HashMap<Key, Vec<&str>> = declared.filter(|(_, names)| !names.is_empty()).collect();
    let added = |own: &World, other: &World| -> HashMap<_, Id> {
        let identity = |record: &Record| {
            let key = keys.get(&record.type_id).filter(|_| !base.contains(record.id) && !other.contains(record.id))?;
            let has_place = record.parent.is_none_or(|parent| base.contains(parent));
            let values: Option<Vec<String>> =
                key.iter().map(|name| Some(own.value(record, name)?.to_string())).collect();
            has_place.then_some(((record.parent, record.type_id, values?), record.id))
        };
        own.records().filter_map(identity).collect()
    };
    let our_ids = added(ours, theirs);
    let their_ids = if our_ids.is_empty() { HashMap::default() } else { added(theirs, ours) };
    let ids: HashMap<Id, Id> = their_ids.into_iter().filter_map(|(key, id)| Some((id, *our_ids.get(&key)?))).collect();
    if ids.is_empty() {
        return Ok(None);
    }
    let mut base = base.clone();
    for &id in ids.values() {
        base.apply(Op::Create(Box::new(Record { properties: <_>::default(), ..ours.require(id)?.clone() })))?;
    }
    Ok(Some([base, rebuild::with_ids(theirs, &ids)?]))
}
