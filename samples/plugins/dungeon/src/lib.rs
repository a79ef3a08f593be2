//! A small game's plugin. Each file shows one thing that a plugin can add.

mod budget;
mod close_up;
mod dice;
mod keys;
mod lights_out;
mod lock;
mod place;
mod stars;
mod table;
mod tally;
mod torch;
mod wall;

use maquette_sdk::prelude::*;

fn register(plugin: &mut Plugin) {
    torch::register(plugin);
    wall::register(plugin);
    table::register(plugin);
    lock::register(plugin);
    stars::register(plugin);
    place::register(plugin);
    close_up::register(plugin);
    lights_out::register(plugin);
    budget::register(plugin);
    keys::register(plugin);
    tally::register(plugin);
    dice::register(plugin);
}

// The table's parts are `core.mesh` objects, and every model here is a built-in shape.
export_plugin!("dungeon", register, after: ["core.objects"]);
