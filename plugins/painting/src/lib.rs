//! Painting tile maps: the tool, its keys and commands, autotiling, and the Tiles window.

mod art;
mod board;
mod brush;
mod chunked;
mod clipboard;
mod commands;
mod keys;
mod lattice;
mod layer;
mod making;
mod panel;
mod region;
mod stamp;
mod starter_tiles;
mod studio;
mod template;
mod terrain;
mod tool;

use maquette_sdk::prelude::*;

fn register(plugin: &mut Plugin) {
    let studio = studio::Studio::new(plugin);
    tool::register(plugin, &studio);
    keys::register(plugin, &studio);
    clipboard::register(plugin, &studio);
    commands::register(plugin, &studio);
    making::register(plugin, &studio);
    panel::register(plugin, &studio);
    template::register(plugin, &studio);
}

export_plugin!("core.painting", register);
