//! The exporter to the game's own format, which `skirmish_rules::Map` reads with no editor.

use std::io::Write;

use maquette_sdk::Export;
use maquette_sdk::model::export::Convention;
use maquette_sdk::prelude::*;
use skirmish_rules::Map;

use crate::reading::{self, FIELD};

pub fn register(plugin: &mut Plugin) {
    plugin.format("skirmish.map", "Skirmish map", &[".skmap"]).values_only().export(export);
}

fn export(export: Export<'_>) -> Result {
    let (scene, mut map) = (export.scene()?, Map::default());
    if scene.convention != Convention::default() {
        return Err(Error::new("a map is in metres with Y up, so its target may not change the axes or the unit"));
    }
    for object in &scene.objects {
        let (record, has_field) = (&object.record, map.size > 0);
        if record.type_id.as_str() != FIELD || !has_field {
            reading::add(
                &mut map,
                &record.type_id,
                &|name| record.properties.get(name).cloned(),
                object.world_from_object,
            );
        }
    }
    if map.size == 0 {
        return Err(Error::new("this scene has no battlefield, so it is no map"));
    }
    if map.mission {
        export.warn("a map holds no logic, so export this mission's scene as well, for the runtime");
    }
    let text = map.check().and_then(|()| map.write()).map_err(Error::new)?;
    export.output().write_all(text.as_bytes()).map_err(Error::new)
}
