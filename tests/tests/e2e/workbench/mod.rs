//! The shell around the viewports.

mod appearance;
mod clipboard;
mod history;
mod loading;
mod palette;
mod shortcuts;
mod tabs;
mod tasks;

use egui::{Event, Key, Modifiers};

use crate::window::designer::{CTRL, Designer};

/// Presses a key as a keyboard layout would report it: by what it types, and by its place on a US keyboard.
fn strike(designer: &mut Designer, modifiers: Modifiers, key: Key, place: Key) {
    for pressed in [true, false] {
        designer.window.event(Event::Key { key, physical_key: Some(place), pressed, repeat: false, modifiers });
    }
    designer.settle();
}

fn run_from_palette(designer: &mut Designer, query: &str) {
    designer.press_with(CTRL, Key::P);
    designer.write(query);
    designer.press(Key::Enter);
}

fn add_volume(designer: &mut Designer) {
    designer.host().run_command("create.core.volume", None).unwrap();
    designer.settle();
}
