//! A scene's ambient light and sky.

use maquette_sdk::model::visual::{Light, LightKind};
use maquette_sdk::prelude::*;

const COLOUR: Colour = Colour::hex(0x8fc1ee);

pub fn register(plugin: &mut Plugin) {
    let colour = |name, rgb, help| Property::colour(name, Colour::hex(rgb)).help(help);
    plugin
        .object_type("core.environment")
        .help("The scene's sky, ambient light and fog")
        .icon("cloud-sun")
        .colour(COLOUR)
        .placeable()
        .property(colour("ambient_colour", 0xcfdcf7, "The light that falls from above, even in shadow"))
        .property(colour("bounce_colour", 0x968e84, "The light that comes back up from the ground"))
        .property(
            Property::number("ambient_level", 0.35)
                .at_least(0.0)
                .help("At 1, white light makes a white surface white. At 0, only the scene's lights shine"),
        )
        .property(colour("sky_colour", 0x4a7fc4, "The sky overhead"))
        .property(colour("horizon_colour", 0xc5d6e6, "The sky at the horizon"))
        .property(colour("ground_colour", 0x4b4f55, "What is seen below the horizon"))
        .property(
            Property::number("visibility", 0.0)
                .at_least(0.0)
                .unit("m")
                .help("How far one can see before haze turns things the colour of the horizon. 0 is no haze"),
        )
        .supports(|_, ability| !["rotate", "scale"].contains(&ability))
        .visuals(|object, draw| {
            let colour = |name| object.get(name).unwrap_or(Colour::WHITE);
            let shine =
                |kind, colour, intensity, range| draw.light(Light { colour, intensity, range, ..Light::new(kind) });
            let intensity = object.get("ambient_level").unwrap_or_default();
            shine(LightKind::Ambient { below: colour("bounce_colour") }, colour("ambient_colour"), intensity, 0.0);
            let sky = LightKind::Sky { horizon: colour("horizon_colour"), below: colour("ground_colour") };
            shine(sky, colour("sky_colour"), 1.0, object.get("visibility").unwrap_or_default());
            draw.sprite("cloud-sun", COLOUR);
        });
}
