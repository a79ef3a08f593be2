//! Kits: a stamp that lays pieces on a grid, and a brush that scatters props.

mod choice;
mod layout;
mod nearby;
mod piece;
mod plots;
mod scatter;
mod scatter_tool;
mod stamp;
mod stamp_tool;

use maquette_sdk::prelude::*;

fn register(plugin: &mut Plugin) {
    let copies = piece::Copies::new(plugin);
    stamp_tool::register(plugin, &copies);
    scatter_tool::register(plugin, &copies);
}

export_plugin!("core.kits", register);
