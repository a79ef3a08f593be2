//! Terrain that is generated, sculpted, painted and planted.

mod fields;
mod generating;
mod height_file;
mod height_map;
mod heightfield;
mod mirror;
mod panel;
mod planting;
mod plants;
mod riders;
mod scenery;
mod stroke;
mod terrain;
mod textures;
mod tool;
mod water;

use maquette_sdk::prelude::*;

fn register(plugin: &mut Plugin) {
    let (terrains, brush) = (terrain::Terrains::new(plugin), stroke::options());
    heightfield::register(plugin, &terrains);
    tool::register(plugin, &terrains, &brush);
    stroke::register(plugin, &terrains, &brush);
    generating::register(plugin, &terrains);
    planting::register(plugin, &terrains);
    height_map::register(plugin, &terrains);
    panel::register(plugin, &terrains, &brush);
    plants::register(plugin);
    maquette_terrain::pack().into_iter().for_each(|one| plugin.node(one));
}

export_plugin!("core.terrain", register);
