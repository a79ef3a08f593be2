//! The properties panel.

mod adder;
mod change;
mod editing;
mod panel;
mod prefab;
mod sheet;

use std::cell::Cell;
use std::rc::Rc;

use maquette_sdk::prelude::*;

use crate::panel::Panel;

fn register(plugin: &mut Plugin) {
    let changed = Rc::new(Cell::new(true));
    plugin.on_changes({
        let changed = changed.clone();
        move |_, _| changed.set(true)
    });
    let mut panel = Panel::default();
    plugin
        .window("properties", "Properties", move |ui| panel.draw(ui, changed.take()))
        .icon("sliders-horizontal")
        .place(Place::Right)
        .in_front();
}

export_plugin!("core.properties", register);
