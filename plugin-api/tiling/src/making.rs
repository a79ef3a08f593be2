//! Adding to the maps of the open scene.

use std::collections::HashMap;

use maquette_sdk::model::{IdSource, Record};
use maquette_sdk::prelude::*;
use maquette_tiles::{Field, Recorder, Slot, Source, schema};

use crate::Scene;

/// The slot by which a map's cells name a tileset. One is added if the map has none for it.
pub fn link(editor: Editor<'_>, map: Id, tileset: Id) -> Result<Slot> {
    let slots = Scene(editor).slots(map);
    if let Some((slot, _)) = slots.iter().find(|(_, linked)| *linked == tileset) {
        return Ok(*slot);
    }
    let map = editor.object(map);
    let slot = Slot::free(tileset, |slot| map.value(&slot.property()).is_some());
    let slot = slot.ok_or_else(|| Error::new(format!("a map can have at most {} tilesets", Slot::LAST.0)))?;
    map.set(&slot.property(), tileset).map(|()| slot)
}

/// Creates what `record` records, and gives the id in the scene of the one that it returns. A parent that it does not
/// record is one that the scene has.
pub fn create(editor: Editor<'_>, record: impl FnOnce(&mut Recorder<'_>) -> Result<Id, String>) -> Result<Id> {
    let (mut ids, mut records) = (IdSource::random(), Vec::<Record>::new());
    let mut put = |record| {
        records.push(record);
        Ok(())
    };
    let root = record(&mut Recorder::new(&mut || ids.fresh(), &mut put)).map_err(Error::new)?;
    editor.transact("Create", || {
        let mut made: HashMap<Id, Id> = HashMap::new();
        for record in &records {
            let parent = record.parent.map(|parent| made.get(&parent).copied().unwrap_or(parent));
            let values: Vec<_> = record.properties.iter().map(|(name, value)| (name.as_str(), value.clone())).collect();
            let object = editor.object(editor.create(&record.type_id, parent, &values)?);
            // A game that reads the scene as it was saved cannot measure images.
            if let Some(size) = object.get::<DVec2>(schema::MEASURED_SIZE).filter(|size| size.x > 0.0) {
                object.set("image_size", size.to_value())?;
            }
            made.insert(record.id, object.id());
        }
        for record in &records {
            for (name, value) in record.properties.iter() {
                let mut real = |leaf: &Value| made.get(&leaf.to::<Id>()?).map(|id| Value::from(*id));
                if let Some(value) = value.replace_leaves(&mut real) {
                    editor.object(made[&record.id]).set(&name, value)?;
                }
            }
        }
        Ok(made.get(&root).copied().unwrap_or(root))
    })
}
