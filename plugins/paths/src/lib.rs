//! Paths, polygons and rectangles, whose points are drawn and edited in the viewport.

mod figure;
mod handles;
mod pen;
mod points;

use maquette_sdk::prelude::*;

use crate::handles::{Handles, Touch};

fn register(plugin: &mut Plugin) {
    figure::register(plugin);
    points::register(plugin);
    let selected = handles::follow_selection(plugin);
    pen::register(plugin, &selected);
    let mut handles = Handles::new(&selected);
    plugin.tool("paths.handles", move |viewport| Ok(handles.update(viewport)? != Touch::Nothing));
}

export_plugin!("core.paths", register);
