//! Scenes as compact binary.

use maquette_codec::binary;
use maquette_sdk::prelude::*;

fn register(plugin: &mut Plugin) {
    plugin
        .format("core.binary", "Maquette scene (binary)", &[".mqb"])
        .lossless()
        .read(|file| file.read_ahead(|bytes, sink| Ok(binary::read(bytes, sink)?)))
        .write(|scene| {
            let mut writer = binary::Writer::new(scene.output(), &scene.declarations()?)?;
            scene.records(|record| Ok(writer.record(record)?))?;
            Ok(writer.finish()?)
        });
}

export_plugin!("core.binary", register);
