//! Materials: files that say what a surface is made of, and a window to edit them in.

mod commands;
mod file;
mod surface;
mod window;

use maquette_sdk::prelude::*;

use crate::file::{ENDING, MaterialFile, TYPE};
use crate::window::{MaterialWindow, WINDOW};

fn register(plugin: &mut Plugin) {
    plugin
        .loader("core.materials", |source| {
            let file = MaterialFile::parse(source.path(), source.bytes())?;
            file.warnings().iter().for_each(|warning| source.warn(warning));
            Ok(surface::model(&file))
        })
        .endings(&[ENDING])
        .reads_materials();
    // So that the file is understood wherever a scene is: by `check`, `diff` and `merge`.
    let material = plugin.object_type(TYPE).icon("sphere").hidden();
    surface::properties().into_iter().fold(material, |material, property| material.property(property));
    commands::register(plugin);
    let mut window = MaterialWindow::default();
    plugin.window(WINDOW, "Material", move |ui| window.draw(ui)).icon("sphere").place(Place::Right).closed();
}

export_plugin!("core.materials", register);
