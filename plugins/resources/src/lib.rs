//! The resource browser.

mod browser;
mod listing;

use std::path::Path;

use maquette_sdk::prelude::*;

use crate::browser::{Browser, CHOOSE_FOLDER, FOLDER_SETTING};

fn register(plugin: &mut Plugin) {
    let mut browser = Browser::default();
    plugin.window("core.resources", "Resources", move |ui| browser.draw(ui)).icon("package").place(Place::Bottom);
    plugin
        .command(CHOOSE_FOLDER, "Choose resource folder…", choose_folder)
        .menu("File")
        .icon("folder-open")
        .help("Shows the models of a folder in Resources")
        .asks_folder();
}

fn choose_folder(editor: Editor<'_>, arguments: &Value) -> Result {
    let path = arguments.entry("path").and_then(Value::as_str);
    let path = path.ok_or_else(|| Error::new("give the folder as the argument \"path\""))?;
    if !Path::new(path).is_dir() {
        return Err(Error::new(format!("{path} is not a folder")));
    }
    editor.set_setting(FOLDER_SETTING, std::path::absolute(path)?.to_string_lossy().as_ref())
}

export_plugin!("core.resources", register);
