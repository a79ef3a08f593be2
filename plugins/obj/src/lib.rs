//! Reads Wavefront OBJ files and their MTL materials, as models to place and as scenes to import.

mod files;
mod geometry;
mod mesh;
mod model;
mod mtl;
mod polygon;
mod scene;
#[cfg(test)]
mod tests;
mod text;

use maquette_sdk::prelude::*;

pub use model::load;
pub use scene::import;

const ENDINGS: &[&str] = &[".obj"];

fn register(plugin: &mut Plugin) {
    plugin
        .loader("core.obj", |file| {
            let (model, warnings) = load(file.bytes(), file.path())?;
            warnings.iter().for_each(|warning| file.warn(warning));
            Ok(model)
        })
        .endings(ENDINGS);
    plugin.format("core.obj", "Wavefront OBJ", ENDINGS).read(|file| {
        let (records, warnings) = import(file.bytes(), file.path())?;
        warnings.iter().for_each(|warning| file.warn(warning));
        records.into_iter().try_for_each(|record| file.add(record))
    });
}

export_plugin!("core.obj", register);
