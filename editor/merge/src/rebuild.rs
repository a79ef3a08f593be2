//! A copy of a world whose objects have other ids or places.

use foldhash::HashMap;
use maquette_model::{EditError, Id, ObjectPath, Record, Value, World, WorldBuilder};

pub(crate) fn changed(world: &World, mut change: impl FnMut(&mut Record)) -> Result<World, EditError> {
    let mut builder = WorldBuilder::default();
    world.declarations().try_for_each(|declaration| builder.declare(declaration.clone()))?;
    for mut record in world.records().cloned() {
        change(&mut record);
        builder.add(record)?;
    }
    Ok(builder.finish()?.0)
}

/// Children and references follow.
pub(crate) fn with_ids(world: &World, ids: &HashMap<Id, Id>) -> Result<World, EditError> {
    let new = |id: Id| ids.get(&id).copied().unwrap_or(id);
    changed(world, |record| {
        (record.id, record.parent) = (new(record.id), record.parent.map(new));
        record.properties.replace_leaves(&mut |leaf| match leaf {
            Value::Object(Some(path)) => {
                Some(Value::Object(Some(ObjectPath::new(*ids.get(&path.object())?, path.parts()))))
            }
            _ => None,
        });
    })
}
