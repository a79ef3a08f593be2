//! The node-graph widget that is lent to plugins.

mod board;
mod camera;
mod canvas;
mod cards;
mod curve;
mod hand;
mod ink;
mod notes;
mod paint;
mod popups;
mod search;
mod table;
mod wiring;

use std::cell::RefCell;
use std::collections::HashMap;

use maquette_model::Text;
use maquette_model::graph::Event;

use crate::desk::Desk;
pub use table::TABLE;

/// A window's id, and a graph's within it.
type Name = (Text, Text);

/// Every graph that a plugin has shown.
#[derive(Default)]
pub struct Graphs(RefCell<HashMap<Name, canvas::Canvas>>);

fn widget_id(name: &Name) -> egui::Id {
    egui::Id::new(("graph", name))
}

/// A window that has just come to the front gets the keys, so that Delete means what it does on its canvas.
fn take_keys_if_new(ctx: &egui::Context, desk: &Desk, window: &Text) {
    if !desk.graphs.0.borrow().iter().any(|((own, _), canvas)| own == window && canvas.is_showing(ctx)) {
        desk.active_tab.replace(window.clone());
    }
}

/// Whether the pointer is over a graph's canvas.
pub fn is_under_pointer(ctx: &egui::Context, desk: &Desk) -> bool {
    let holds = |at| desk.graphs.0.borrow().values().any(|one| one.is_showing(ctx) && one.camera.window.contains(at));
    ctx.pointer_latest_pos().is_some_and(holds)
}

/// Hands a command to the graph in the window that has the keys, if that wants it, and says whether it did.
pub fn take_over(ctx: &egui::Context, desk: &Desk, command: &Text) -> bool {
    let mut graphs = desk.graphs.0.borrow_mut();
    let taker = graphs.iter_mut().find(|((window, _), canvas)| {
        canvas.is_showing(ctx) && *window == *desk.active_tab.borrow() && canvas.commands.contains(command)
    });
    let Some((_, canvas)) = taker else { return false };
    canvas.events.push(Event::Command(command.clone(), board::in_model(canvas.focus.to_vec2())));
    true
}
