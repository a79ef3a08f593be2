//! A component: properties that a designer adds to any object, be it a door, a chest or a plain mesh.

use maquette_sdk::prelude::*;

use crate::stars;

pub const COMPONENT: &str = "dungeon.lock";
/// On an object, each property's name starts with the component's.
pub const KEY: &str = "dungeon.lock/key";

pub fn register(plugin: &mut Plugin) {
    let difficulty = Property::int("difficulty", 2).range(1.0..=5.0).editor(stars::EDITOR);
    plugin
        .component(COMPONENT)
        .icon("lock")
        .property(Property::object("key").help("What the player must carry to open it"))
        .property(difficulty.help("How hard it is to pick"));
}
