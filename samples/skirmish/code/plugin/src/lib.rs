//! Skirmish in the editor: its types, tools and checks, its mission nodes, and the game itself in play mode.

mod editing;
mod library;
mod look;
mod mission;
mod play;
mod reading;

use maquette_sdk::prelude::*;

fn register(plugin: &mut Plugin) {
    let (library, playing) = (library::Library::default(), play::Playing::default());
    editing::register(plugin, &library, &playing);
    mission::register(plugin);
    play::register(plugin, &library, &playing);
}

export_plugin!("skirmish", register);
