//! Move, rotate and scale gizmos.

mod drag;
mod handles;
mod motion;
mod options;
mod target;
mod tool;

use std::cell::Cell;
use std::rc::Rc;

use maquette_sdk::prelude::*;

use crate::options::Options;
use crate::tool::Tool;

fn register(plugin: &mut Plugin) {
    let options = Rc::new(Cell::new(Options::default()));
    options::register(plugin, &options);

    let changed = Rc::new(Cell::new(true));
    let mut tool = Tool::default();
    plugin.on_changes({
        let changed = changed.clone();
        move |_, _| changed.set(true)
    });
    plugin.tool("core.gizmos", move |viewport| tool.update(viewport, options.get(), changed.take()));
}

export_plugin!("core.gizmos", register);
