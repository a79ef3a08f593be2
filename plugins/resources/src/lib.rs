//! The resource browser.

mod bar;
mod browser;
mod entry;
mod listing;
mod pane;
mod reel;
mod tile;
mod usages;

use std::path::Path;

use maquette_sdk::prelude::*;

use crate::browser::{Browser, CHOOSE_FOLDER, FOLDER_SETTING, NEW_FOLDER};

fn register(plugin: &mut Plugin) {
    let mut browser = Browser::default();
    plugin.window("resources", "Resources", move |ui| browser.draw(ui)).icon("package").place(Place::Bottom).in_front();
    plugin
        .command(CHOOSE_FOLDER, "Choose resource folder…", choose_folder)
        .menu("File")
        .icon("folder-open")
        .help("Lists a folder from elsewhere in Resources, beside the project's")
        .asks_folder();
    plugin
        .command(NEW_FOLDER, "New folder", |_, arguments| new_folder(folder_in(arguments)?))
        .takes(["path"])
        .needs_arguments();
}

fn folder_in(arguments: &Value) -> Result<&str> {
    Ok(Arguments::of(arguments).required_text("path")?)
}

fn new_folder(path: &str) -> Result {
    std::fs::create_dir(path).map_err(|error| Error::new(format!("{path}: {error}")))
}

fn choose_folder(editor: Editor<'_>, arguments: &Value) -> Result {
    let path = folder_in(arguments)?;
    if !Path::new(path).is_dir() {
        return Err(Error::new(format!("{path} is not a folder")));
    }
    editor.set_setting(FOLDER_SETTING, dunce::canonicalize(path)?.to_string_lossy().as_ref())
}

export_plugin!("core.resources", register);
