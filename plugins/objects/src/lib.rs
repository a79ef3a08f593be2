//! Groups, meshes, lights, cameras and volumes.

mod camera;
mod environment;
mod kinds;
mod light;
mod mesh;
mod outline;
mod shapes;
mod volume;

use maquette_sdk::prelude::*;

fn register(plugin: &mut Plugin) {
    plugin
        .object_type("core.group")
        .help("Holds other objects, and moves them as one")
        .icon("folder-simple")
        .colour(Colour::hex(0xb9b3a4))
        .placeable()
        .ability(abilities::UNGROUP);
    mesh::register(plugin);
    light::register(plugin);
    camera::register(plugin);
    environment::register(plugin);
    volume::register(plugin);
}

export_plugin!("core.objects", register);
