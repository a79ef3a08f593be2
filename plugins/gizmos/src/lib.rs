//! Gizmos, snapping, nudging and the ruler.

mod bar;
mod drag;
mod faces;
mod footing;
mod handles;
mod keys;
mod lens;
mod marks;
mod motion;
mod options;
mod ruler;
mod snapping;
mod target;
mod tool;
mod transform;
mod vertices;

use std::cell::Cell;
use std::rc::Rc;

use maquette_sdk::prelude::*;

use crate::keys::Facing;
use crate::options::Options;
use crate::tool::Tool;

fn register(plugin: &mut Plugin) {
    let (options, facing) = (Rc::new(Cell::new(Options::default())), Rc::new(Cell::new(Facing::default())));
    options::register(plugin, &options);
    snapping::register(plugin);
    transform::register(plugin, &options);
    keys::register(plugin, &options, &facing);
    ruler::register(plugin);

    let (changed, shown) = (changes(plugin), options.clone());
    let mut tool = Tool::default();
    plugin
        .tool("gizmos", move |viewport| {
            facing.update(|facing| facing.following(viewport));
            tool.update(viewport, options.get(), changed.take())
        })
        .options(move |ui| bar::show(ui, shown.get()));
}

/// A flag that is raised whenever the scene or the selection changes.
fn changes(plugin: &mut Plugin) -> Rc<Cell<bool>> {
    let changed = Rc::new(Cell::new(true));
    let raised = changed.clone();
    plugin.on_changes(move |_, _| raised.set(true));
    changed
}

export_plugin!("core.gizmos", register);
