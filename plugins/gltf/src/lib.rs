//! Reads glTF and GLB files, as models to place and as scenes to import, and exports scenes as them.

mod accessor;
mod buffers;
mod camera;
mod clip;
mod document;
mod export;
mod extras;
mod hierarchy;
mod light;
mod material;
mod model;
mod pieces;
mod primitive;
mod rig;
mod scene;
mod skin;
#[cfg(test)]
mod tests;
mod transform;
mod uri;

use maquette_sdk::prelude::*;

pub use model::load;
pub use scene::import;

const ENDINGS: &[&str] = &[".gltf", ".glb"];

fn register(plugin: &mut Plugin) {
    plugin
        .loader("core.gltf", |file| {
            let (mut model, warnings) = load(file.bytes(), file.path())?;
            if !model.rig.bones.is_empty() {
                model.files.extend(maquette_skeleton::companions(file.path()));
            }
            warnings.iter().for_each(|warning| file.warn(warning));
            Ok(model)
        })
        .endings(ENDINGS);
    let format = plugin.format("core.gltf", "glTF", ENDINGS).export(export::write);
    export::options().into_iter().for_each(|option| _ = format.option(option));
    format.read(|file| {
        let (records, warnings) = import(file.bytes(), file.path())?;
        warnings.iter().for_each(|warning| file.warn(warning));
        records.into_iter().try_for_each(|record| file.add(record))
    });
}

export_plugin!("core.gltf", register);
