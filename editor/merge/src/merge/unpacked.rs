//! Carries one side's new overrides over to the objects that the other side has unpacked, where they still count.

use std::borrow::Cow;

use foldhash::HashMap;
use maquette_model::conflict::{Conflict, Side};
use maquette_model::prefab::{self, REMOVED};
use maquette_model::{EditError, Id, Key, Op, Record, Value, World, names};

/// An override, as an edit to the object that its part has become.
pub(super) struct Edit {
    by: Side,
    name: Key,
    value: Value,
    /// The override that the base had. Without one the old value is in the prefab, which a merge does not read.
    was: Option<Value>,
}

/// Gives the world of the side `by` without its new overrides of what `other` has unpacked, and adds those to `edits`.
pub(super) fn lift<'a>(
    by: Side,
    [base, own, other]: [&'a World; 3],
    edits: &mut HashMap<Id, Vec<Edit>>,
) -> Result<Cow<'a, World>, EditError> {
    let source = |record: &'a Record| record.properties.get(names::INSTANCE_OF);
    let mut lifted = Cow::Borrowed(own);
    for (id, _) in own.instances() {
        let [Some(before), Some(instance), Some(unpacked)] = [base, own, other].map(|world| world.record(id)) else {
            continue;
        };
        if source(unpacked).is_some() || source(before) != source(instance) {
            continue;
        }
        for one in prefab::overrides(instance) {
            let (freed, was) = (id.part(one.part.object()), before.properties.get(&one.name).cloned());
            if was.as_ref() != Some(&one.value) && other.contains(freed) {
                lifted.to_mut().apply(Op::Set { id, name: one.name, value: was.clone() })?;
                let name =
                    one.part.rest().map_or(one.property.into(), |rest| prefab::override_name(&rest, one.property));
                edits.entry(freed).or_default().push(Edit { by, name, value: one.value, was });
            }
        }
    }
    Ok(lifted)
}

impl Edit {
    /// Makes it on the merged object, unless the side that unpacked that may have changed the same thing.
    pub(super) fn make(self, record: &mut Record, default: Option<&Value>) -> Option<Conflict> {
        let Self { by, name, value, was } = self;
        if name.as_str() == REMOVED {
            return Some(Conflict::Deleted { by, spared: Vec::new() });
        }
        let stored = |value: Value| Some(value).filter(|value| Some(value) != default);
        let (unpacked, edited) = (record.properties.get(&name).cloned(), stored(value));
        let agrees = unpacked == edited || was.is_some_and(|was| stored(was) == unpacked);
        if agrees || by == Side::Ours {
            record.properties.set(name, edited.clone());
        }
        let (ours, theirs) = if by == Side::Ours { (edited, unpacked) } else { (unpacked, edited) };
        (!agrees).then_some(Conflict::Property { name, ours, theirs })
    }

    pub(super) fn name(&self) -> Key {
        self.name
    }
}
