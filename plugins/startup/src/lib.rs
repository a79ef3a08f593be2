//! The scene that the editor starts with.

mod architecture;
mod garden;
mod palette;
mod piece;
mod planting;

use maquette_sdk::prelude::*;

fn register(plugin: &mut Plugin) {
    plugin
        .command("startup.sample_scene", "Sample scene", |editor, _| {
            garden::pieces().iter().try_for_each(|piece| piece.create(editor, None))
        })
        .menu("Create")
        .icon("tree")
        .help("Adds a small temple garden made of built-in shapes")
        .startup();
}

export_plugin!("core.startup", register, after: ["core.objects"]);
