//! A custom gizmo that moves, turns and scales the texture on the selected object.
//!
//! It names no type: it works on whatever has the ability [`MAP_TEXTURE`](maquette_sdk::model::abilities::MAP_TEXTURE).

mod drag;
mod handles;
mod patch;
mod tool;

use std::cell::Cell;
use std::rc::Rc;

use maquette_sdk::prelude::*;

use crate::tool::Tool;

fn register(plugin: &mut Plugin) {
    let on = Rc::new(Cell::new(false));
    let (toggled, shown) = (on.clone(), on.clone());
    plugin
        .command("uv_mapper.toggle", "Map texture", move |_, _| {
            toggled.update(|on| !on);
            Ok(())
        })
        .menu("Tools")
        .toolbar()
        .icon("checkerboard")
        .shortcut("U")
        .help(
            "Drag the selected object's texture to slide it, the ring to turn it and a square to scale it. Ctrl snaps",
        )
        .state(move |_| CommandState { checked: shown.get(), disabled: false });

    let mut tool = Tool::default();
    plugin.tool("uv_mapper.gizmo", move |viewport| tool.update(viewport, on.get()));
}

export_plugin!("uv_mapper", register);
