//! Draws the cells of the map that the selection is in, over the viewport.

use std::cell::Cell;
use std::rc::Rc;

use maquette_sdk::prelude::*;
use maquette_tiles::{Source, schema};
use maquette_tiling::{Scene, draw_grid};

pub fn register(plugin: &mut Plugin) {
    let followed: Rc<Cell<Option<Id>>> = Rc::default();
    let heard = followed.clone();
    plugin.on_changes(move |editor, changes| {
        if changes.selection() || changes.tree() {
            let scene = Scene(editor);
            let mut lineage = editor.lineage(editor.selection().last().copied());
            let has_cells = |own: Text| own == schema::MAP || schema::LAYERS.contains(&own.as_str());
            heard.set(lineage.find(|id| scene.type_of(*id).is_some_and(has_cells)));
        }
    });
    plugin.tool("tiles.grid", move |viewport| {
        followed.get().inspect(|id| draw_grid(viewport, *id));
        Ok(false)
    });
}
