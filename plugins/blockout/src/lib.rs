//! Blockout: shapes that are drawn, pushed, cut and painted in the viewport.

mod cutting;
mod draw;
mod face;
mod form;
mod grid;
mod look;
mod paint;
mod pull;
mod push;
mod shape;
mod solid;
mod spot;
mod weld;

use maquette_drafting::Census;
use maquette_sdk::prelude::*;

fn register(plugin: &mut Plugin) {
    let shapes = Census::new(plugin, |object| shape::is_shape(object).then(Text::default));
    grid::register(plugin);
    shape::register(plugin, &shapes);
    draw::register(plugin, &shapes);
    push::register(plugin, &shapes);
    pull::register(plugin, &shapes);
    cutting::register(plugin, &shapes);
    paint::register(plugin);
}

export_plugin!("core.blockout", register);
