//! A type with its author's mistakes in it.

use maquette_sdk::prelude::*;

pub fn register(plugin: &mut Plugin) {
    plugin
        .object_type("test.trap")
        .property(Property::bool("armed", false))
        .property(Property::int("depth", 0))
        .visuals(|trap, _| assert!(trap.get("armed") != Some(true), "it is armed"))
        .on_set(|trap, name, value| match name {
            "depth" => trap.set(name, value.clone()).map(|()| OnSet::Handled),
            _ => Ok(OnSet::Store),
        });
}
