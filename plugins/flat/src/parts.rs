//! What a designer adds to a scene: the two characters, and the collider.

use maquette_sdk::pack::names::UP;
use maquette_sdk::prelude::*;
use maquette_tile_logic::{COLLIDER, Solidity};

use crate::figure;

pub const TOP_DOWN: &str = "flat.top_down";
pub const SIDE_VIEW: &str = "flat.side_view";
pub const COLOUR: Colour = Colour::hex(0x7fd66b);

pub fn register(plugin: &mut Plugin) {
    let help = "For a sprite, shape, tile, zone or layer, and all inside it. One-way stops only what lands on it";
    plugin
        .component(COLLIDER)
        .label("2D collider")
        .help("Makes part of a tile map solid, one-way or a trigger")
        .icon("polygon")
        .property(Property::choice("kind", &Solidity::NAMES).help(help));

    let number = |name, default, most, unit| Property::number(name, default).range(0.0..=most).unit(unit);
    let top_down = vec![number("speed", 5.0, 100.0, "m/s"), Property::vec3(UP, DVec3::Z).hidden()];
    let side_view = vec![
        number("speed", 6.5, 100.0, "m/s"),
        number("jump_height", 3.3, 100.0, "m").help("With the key held. A tap jumps less"),
        Property::number("gravity", 45.0).range(0.1..=1000.0).unit("m/s²"),
        number("acceleration", 60.0, 10_000.0, "m/s²").help("How briskly it starts, stops and turns"),
        number("coyote_time", 0.1, 1.0, "s").help("How long it can still jump after running off an edge"),
    ];
    let (from_above, from_aside) =
        ("A player who walks in any direction over a tile map", "A player who runs and jumps on a tile map");
    for (id, label, icon, help, size, own) in [
        (TOP_DOWN, "Top-down character", "person-simple", from_above, DVec2::new(0.6, 0.45), top_down),
        (SIDE_VIEW, "Side-view character", "person-simple-run", from_aside, DVec2::new(0.5, 0.9), side_view),
    ] {
        let character =
            plugin.object_type(id).label(label).help(help).icon(icon).colour(COLOUR).ability(abilities::MOVE);
        character.property(Property::vec3(names::POSITION, DVec3::ZERO).unit("m")).property(
            Property::new("size", size)
                .range(0.05..=50.0)
                .unit("m")
                .help("The box that collides, which stands on its position"),
        );
        own.into_iter().for_each(|property| _ = character.property(property));
        character
            .property(number("reach", 0.6, 20.0, "m").help("How far ahead it can use things"))
            .property(
                Property::number("view_height", 13.0)
                    .range(1.0..=10_000.0)
                    .unit("m")
                    .help("About how much the camera shows. Its zoom is a whole number"),
            )
            .property(number("camera_lag", 0.12, 5.0, "s").help("Zero keeps the character in the middle"))
            .visuals(figure::stand_in);
    }
}

pub fn is_of(object: Object<'_>, types: &[&str]) -> bool {
    object.info().is_some_and(|info| types.contains(&info.type_id.as_str()))
}
