//! The editor for logic graphs. The runtime runs them, and packs supply their nodes.

mod arguments;
mod clipboard;
mod commands;
mod faults;
mod grants;
mod library;
mod look;
mod mirror;
mod offers;
mod quick;
mod recordings;
mod sheet;
mod subgraphs;
mod tidy;
mod types;
mod window;
mod wiring;
mod witness;

use std::cell::RefCell;
use std::rc::Rc;

use maquette_sdk::prelude::*;

use crate::library::Library;
use crate::window::Window;

const WINDOW: &str = "logic";

fn register(plugin: &mut Plugin) {
    let library = Rc::new(Library::default());
    let window = Rc::new(RefCell::new(Window::new(library.clone())));
    types::register(plugin);
    commands::register(plugin, &library);
    quick::register(plugin, &library);
    plugin.on_changes({
        let (library, window) = (library.clone(), window.clone());
        move |editor, changes| {
            library.hear(editor, changes);
            window.borrow_mut().hear(changes);
        }
    });
    plugin.system("logic.tests", recordings::Recordings(library.clone()));
    plugin.check("logic.graphs", move |editor| faults::check(editor, &library));
    plugin
        .window(WINDOW, "Logic", move |ui| window.borrow_mut().draw(ui))
        .icon("flow-arrow")
        .place(Place::Centre)
        .raised_on(occasions::BREAKPOINT)
        .raised_on(occasions::FAILED_TEST);
}

export_plugin!("core.logic", register);
