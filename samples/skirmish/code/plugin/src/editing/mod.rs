//! What the game adds to the editor, with a file for each thing.

mod checks;
mod data_window;
mod export;
mod field;
pub mod kinds;
mod obstacle;
pub mod parts;
mod patrol;
pub mod pieces;
mod random_map;
mod reach;

use maquette_sdk::prelude::*;

use crate::library::Library;
use crate::play::Playing;

const MENU: &str = "Skirmish";

pub fn register(plugin: &mut Plugin, library: &Library, playing: &Playing) {
    field::register(plugin, library, playing);
    pieces::register(plugin, library);
    parts::register(plugin);
    obstacle::register(plugin);
    kinds::register(plugin, library);
    reach::register(plugin, library);
    patrol::register(plugin);
    data_window::register(plugin, library);
    checks::register(plugin, library);
    random_map::register(plugin);
    export::register(plugin);
}
