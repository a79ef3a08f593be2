//! Reads and writes OGRE's dotScene files.

mod inheritance;
mod kept;
mod read;
mod write;
mod xml;

use maquette_sdk::prelude::*;

pub use read::import;

fn register(plugin: &mut Plugin) {
    plugin
        .format("core.dotscene", "OGRE dotScene", &[".scene"])
        .read(|file| {
            let (records, warnings) = import(file.bytes(), file.path())?;
            warnings.iter().for_each(|warning| file.warn(warning));
            records.into_iter().try_for_each(|record| file.add(record))
        })
        .export(write::export);
}

export_plugin!("core.dotscene", register);
