//! Scenes as JSON text, the default format.

use maquette_codec::json;
use maquette_sdk::prelude::*;

fn register(plugin: &mut Plugin) {
    plugin
        .format("core.json", "Maquette scene (JSON)", &[".mq.json"])
        .lossless()
        .usual()
        .read(|file| file.read_ahead(|bytes, sink| Ok(json::read(bytes, sink)?)))
        .write(|scene| {
            let mut writer = json::Writer::new(scene.output(), &scene.declarations()?)?;
            scene.records(|record| Ok(writer.record(record)?))?;
            Ok(writer.finish()?)
        });
}

export_plugin!("core.json", register);
