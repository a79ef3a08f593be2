//! Scenes as XML.

use maquette_codec::xml;
use maquette_sdk::prelude::*;

fn register(plugin: &mut Plugin) {
    plugin
        .format("core.xml", "Maquette scene (XML)", &[".mq.xml"])
        .lossless()
        .read(|file| file.read_ahead(|bytes, sink| Ok(xml::read(bytes, sink)?)))
        .write(|scene| {
            let mut writer = xml::Writer::new(scene.output(), &scene.declarations()?)?;
            scene.records(|record| Ok(writer.record(record)?))?;
            Ok(writer.finish()?)
        });
}

export_plugin!("core.xml", register);
