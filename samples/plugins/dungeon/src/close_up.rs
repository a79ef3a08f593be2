//! A tool window with a 3D view of its own: the selected torch, close up.

use maquette_sdk::prelude::*;

use crate::{lights_out, place, torch};

pub fn register(plugin: &mut Plugin) {
    plugin.window("dungeon.close_up", "Torch", draw).icon("flame").place(Place::Bottom);
}

fn draw(ui: &mut Ui<'_>) -> Result {
    let editor = ui.editor();
    let selected = editor.selection().last().map(|&id| editor.object(id)).filter(|&object| torch::is_torch(object));
    ui.row("commands", |ui| {
        ui.command(place::COMMAND);
        ui.command(lights_out::COMMAND);
        let caption = selected.map_or("A new torch. Select one to see it here".into(), Object::name);
        ui.label(Widget::new(&caption).dim(true));
        Ok(())
    })?;
    let flame = selected.map_or(Some(torch::FLAME), torch::flame);
    ui.view("Torch close up", |draw| torch::draw_models(draw, flame))
}
