//! Particle emitters: their type, how they are drawn, and some to start from.

mod billboards;
mod presets;

use maquette_particles::{EMITTER, Emitter};
use maquette_sdk::prelude::*;

const COLOUR: Colour = Colour::hex(0xf2_9a5a);

fn register(plugin: &mut Plugin) {
    let emitter = plugin
        .object_type(EMITTER)
        .label("Particle emitter")
        .help("Gives off particles, such as flames, smoke or spray")
        .icon("sparkle")
        .colour(COLOUR)
        .placeable();
    for property in Emitter::properties() {
        emitter.property(property);
    }
    emitter
        .visuals(|_, draw| draw.sprite("sparkle", COLOUR))
        .scenery(billboards::list)
        .bounds(|object| Some(billboards::bounds(object)))
        .cast(|_, _, _| None);
    maquette_particles::pack().into_iter().for_each(|node| plugin.node(node));
    presets::register(plugin);
}

export_plugin!("core.particles", register);
