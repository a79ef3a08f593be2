//! Plays models' clips, puts objects on their bones, and edits their animation sets.

mod attachment;
mod checks;
mod choosers;
mod editing;
mod form;
mod panel;
mod sets;
mod timeline;

use maquette_sdk::play::System;
use maquette_sdk::prelude::*;
use maquette_skeleton::{Shelf, player};

use sets::Sets;

const COLOUR: Colour = Colour::hex(0xe89a5a);

/// Gives the actors the sets that the editor knows, whichever loader read their models.
struct Stocking(Shelf, Sets);

impl System for Stocking {
    fn start(&mut self, editor: Editor<'_>) -> Result {
        let objects = editor.descendants(None).into_iter().map(|id| editor.object(id));
        let models = objects.filter(|object| object.has_component(player::COMPONENT)).filter_map(sets::model_of);
        self.0.stock(models.map(|model| (model.clone(), self.1.of(editor, &model))).collect::<Vec<_>>());
        Ok(())
    }

    fn stop(&mut self) {
        self.0.stock([]);
    }
}

fn register(plugin: &mut Plugin) {
    let (shelf, sets) = (Shelf::default(), Sets::default());
    let component = plugin
        .component(player::COMPONENT)
        .label("Animation")
        .help("Plays the clips of an object's model")
        .icon("person-simple-run")
        .colour(COLOUR);
    player::properties().into_iter().for_each(|property| _ = component.property(property));
    maquette_skeleton::pack_with(&shelf).into_iter().for_each(|node| plugin.node(node));
    plugin.system("animation.sets", Stocking(shelf, sets.clone()));
    attachment::register(plugin, &sets);
    choosers::register(plugin, &sets);
    checks::register(plugin, &sets);
    panel::register(plugin, &sets);
}

export_plugin!("core.animation", register);
