//! Tile maps, tilesets and sprites, and how they look.

mod batch;
mod cell_layer;
mod checks;
mod creating;
mod grid_lines;
mod ink;
mod lettering;
mod objects;
mod overview;
mod palette;
mod pictures;
mod renumbering;
mod setting;
mod types;

use maquette_sdk::prelude::*;

fn register(plugin: &mut Plugin) {
    types::register(plugin);
    creating::register(plugin);
    checks::register(plugin);
    grid_lines::register(plugin);
}

export_plugin!("core.tiles", register);
