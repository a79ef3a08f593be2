//! Rigid bodies, colliders and a character for play mode.

mod bodies;
mod character;
mod contacts;
mod outline;
mod parts;
mod patches;
mod shape;
mod simulation;
mod space;
mod walking;

use maquette_sdk::prelude::*;

fn register(plugin: &mut Plugin) {
    parts::register(plugin);
    outline::register(plugin);
    plugin.system("physics", simulation::Physics::default());
}

export_plugin!("core.physics", register);
