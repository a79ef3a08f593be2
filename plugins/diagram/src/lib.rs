//! The scene as a diagram of its hierarchy and references.

mod picture;
mod references;
mod survey;
mod view;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use maquette_sdk::prelude::*;

use crate::view::View;

/// A setting that is on or off, and the command of the same id that turns it.
struct Switch {
    id: &'static str,
    at_first: bool,
}

const NEIGHBOURHOOD: Switch = Switch { id: "diagram.neighbourhood", at_first: false };
const REFERENCES: Switch = Switch { id: "diagram.references", at_first: true };
const FOLD_ALL: &str = "diagram.fold_all";

impl Switch {
    fn is_on(&self, editor: Editor<'_>) -> bool {
        editor.setting(self.id).and_then(|value| value.to()).unwrap_or(self.at_first)
    }

    fn register(&'static self, plugin: &mut Plugin, label: &str, icon: &str, help: &str) {
        plugin
            .command(self.id, label, |editor, _| editor.set_setting(self.id, !self.is_on(editor)))
            .icon(icon)
            .help(help)
            .state(|editor| CommandState { disabled: false, checked: self.is_on(editor) });
    }
}

fn register(plugin: &mut Plugin) {
    let (view, to_fold) = (Rc::new(RefCell::new(View::default())), Rc::new(Cell::new(false)));
    let help = "Shows in the diagram only what is within two steps of the selected object";
    NEIGHBOURHOOD.register(plugin, "Around the selection", "crosshair", help);
    REFERENCES.register(plugin, "Reference lines", "link", "Draws references in the diagram, as well as the hierarchy");
    plugin
        .command(FOLD_ALL, "Fold the diagram", {
            let to_fold = to_fold.clone();
            move |_, _| {
                to_fold.set(true);
                Ok(())
            }
        })
        .icon("arrows-in-line-vertical")
        .help("Folds every branch of the diagram");
    plugin.on_changes({
        let view = view.clone();
        move |_, changes| view.borrow_mut().hear(changes)
    });
    let draw = move |ui: &mut Ui<'_>| {
        let mut view = view.borrow_mut();
        to_fold.take().then(|| view.fold_all());
        view.draw(ui)
    };
    plugin.window("diagram", "Diagram", draw).icon("tree-structure").place(Place::Centre);
}

export_plugin!("core.diagram", register);
