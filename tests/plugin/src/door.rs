//! A type with a past. At version 1 it was `test.gate`, its `travel_time` was `time`, and `health` defaulted to 50.

use maquette_sdk::prelude::*;

pub fn register(plugin: &mut Plugin) {
    plugin
        .object_type("test.door")
        .formerly("test.gate")
        .property(Property::number("travel_time", 1.0))
        .property(Property::int("health", 100))
        .migrate(2, |door, _| {
            door.rename_property("time", "travel_time")?;
            if door.name() == "Rusty" { Err(Error::new("it has rusted shut")) } else { Ok(()) }
        });
}
