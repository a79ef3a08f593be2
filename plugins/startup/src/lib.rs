//! The scene that the editor starts with, and the one that a 3D project does.

mod architecture;
mod garden;
mod palette;
mod piece;
mod planting;
mod template;

use maquette_sdk::prelude::*;

fn register(plugin: &mut Plugin) {
    plugin
        .command("startup.add_sample_scene", "Sample scene", |editor, _| {
            garden::pieces().iter().try_for_each(|piece| piece.create(editor, None))
        })
        .menu("Create")
        .icon("tree")
        .help("Adds a small temple garden made of built-in shapes")
        .startup();
    plugin
        .command("startup.new_project", "New 3D project…", |editor, _| {
            template::pieces(editor).iter().try_for_each(|piece| piece.create(editor, None))
        })
        .menu("File")
        .section("project")
        .icon("cube")
        .help("Ground, sun and sky, ready to build on and walk")
        .starts_project();
}

export_plugin!("core.startup", register, after: ["core.objects"]);
