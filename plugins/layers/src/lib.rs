//! Hiding, locking and layers.

mod arguments;
mod flags;
mod layer;
mod panel;
mod roll;

use std::cell::RefCell;
use std::rc::Rc;

use maquette_sdk::prelude::*;

use crate::panel::Panel;

fn register(plugin: &mut Plugin) {
    let focus = Rc::default();
    flags::register(plugin);
    layer::register(plugin, &focus);
    let panel = Rc::new(RefCell::new(Panel::new(focus)));
    plugin.on_changes({
        let panel = panel.clone();
        move |editor, changes| panel.borrow_mut().hear(editor, changes)
    });
    plugin.window("layers", "Layers", move |ui| panel.borrow_mut().draw(ui)).icon("stack").place(Place::Left);
}

export_plugin!("core.layers", register);
