//! Playing in two dimensions: a top-down and a side-view character, their camera, and logic for tile maps.

mod body;
mod camera;
mod character;
mod figure;
mod parts;
mod side_view;
mod surroundings;
mod system;
mod top_down;

use maquette_sdk::prelude::*;

fn register(plugin: &mut Plugin) {
    parts::register(plugin);
    maquette_tile_logic::pack().into_iter().for_each(|node_type| plugin.node(node_type));
    plugin.system("flat", system::FlatPlay::default());
}

export_plugin!("core.flat", register);
