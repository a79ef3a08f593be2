//! What a designer adds to a scene: the two components, and the player start.

use maquette_sdk::model::visual::{Lines, ModelVisual};
use maquette_sdk::prelude::*;

pub const BODY: &str = "physics.body";
pub const COLLIDER: &str = "physics.collider";
pub const PLAYER: &str = "physics.player";
/// Set on a player in the fork, so that it is drawn as a figure rather than as a marker.
pub const EMBODIED: &str = "embodied";
pub const THIRD_PERSON: &str = "third person";
/// In play, the player's metres a second through the world, without those of a platform under them.
pub const VELOCITY: &str = "velocity";
pub const GROUNDED: &str = "grounded";
/// True from the start of a jump until they land, and false in a plain fall.
pub const JUMPED: &str = "jumped";

const COLOUR: Colour = Colour::hex(0x7fd66b);

pub fn register(plugin: &mut Plugin) {
    plugin
        .component(BODY)
        .label("Rigid body")
        .help("Has an object fall, tumble and be pushed in play")
        .icon("basketball")
        .property(Property::number("mass", 10.0).range(0.001..=1e9).unit("kg"))
        .property(Property::number("friction", 0.6).range(0.0..=2.0))
        .property(Property::number("bounce", 0.0).range(0.0..=1.0))
        .property(Property::number("drag", 0.2).range(0.0..=100.0).help("How soon it stops sliding and rolling"))
        .property(Property::bool("upright", false).help("It slides, and never tips or rolls"));
    let shapes = ["box", "sphere", "convex", "mesh", "trigger", "none"];
    let help = "A trigger is a box that stops nothing and tells logic what enters it";
    plugin
        .component(COLLIDER)
        .label("Collider")
        .help("Chooses the shape that an object has in play, or makes it a trigger")
        .icon("cube-transparent")
        .property(Property::choice("shape", &shapes).help(help))
        .property(Property::vec3("size", DVec3::ZERO).at_least(0.0).unit("m").help("Zero fits what is drawn"))
        .property(Property::vec3("offset", DVec3::ZERO).unit("m"));
    plugin
        .object_type(PLAYER)
        .label("Player start")
        .help("Where the player stands when play begins")
        .icon("person-simple-walk")
        .colour(COLOUR)
        .placeable()
        .property(Property::choice("view", &["first person", THIRD_PERSON]))
        .property(
            Property::choice("facing", &["movement", "camera"])
                .shown_when("view", &[THIRD_PERSON])
                .help("Whether they turn the way that they go, or face away from the camera and strafe"),
        )
        .property(Property::number("height", 1.8).range(0.2..=20.0).unit("m"))
        .property(Property::number("speed", 4.0).range(0.0..=100.0).unit("m/s"))
        .property(Property::number("jump_height", 1.1).range(0.0..=100.0).unit("m"))
        .property(Property::number("strength", 200.0).at_least(0.0).unit("kg").help("The most that it can push"))
        .property(Property::number("reach", 2.5).range(0.0..=100.0).unit("m").help("How far away it can use things"))
        .property(Property::number("field_of_view", 65.0).range(10.0..=150.0).unit("°"))
        .property(Property::bool(EMBODIED, false).hidden())
        .property(Property::vec3(VELOCITY, DVec3::ZERO).unit("m/s").hidden())
        .property(Property::bool(GROUNDED, true).hidden())
        .property(Property::bool(JUMPED, false).hidden())
        .visuals(figure);
}

/// A player's radius, for their height.
pub fn girth(height: f64) -> f64 {
    height * 0.18
}

/// A pawn that stands on its origin and faces -Z.
fn figure(player: Object<'_>, draw: Draw<'_>) {
    let (height, embodied) = (player.get("height").unwrap_or(1.8), player.get(EMBODIED) == Some(true));
    let (width, tint) = (girth(height) * 2.0, if embodied { COLOUR } else { COLOUR.with_alpha(0.35) });
    let visor = Colour::hex(0x20242c).with_alpha(tint.0[3]);
    let pieces = [
        ("builtin:cylinder", DVec3::new(width * 0.8, height * 0.6, width * 0.8), DVec3::Y * 0.3, tint),
        ("builtin:sphere", DVec3::splat(width * 0.8), DVec3::Y * 0.6, tint),
        ("builtin:sphere", DVec3::splat(height * 0.24), DVec3::Y * 0.87, tint),
        ("builtin:cube", DVec3::new(0.16, 0.05, 0.08) * height, DVec3::new(0.0, 0.89, -0.09), visor),
    ];
    for (asset, size, at, tint) in pieces {
        let object_from_model = DAffine3::from_scale_rotation_translation(size, DQuat::IDENTITY, at * height);
        draw.model(&ModelVisual { object_from_model, tint, guide: !embodied, ..ModelVisual::new(asset) });
    }
    let (tip, barb) = (DVec3::NEG_Z * width * 1.8, DVec3::new(0.35, 0.0, 0.5) * width);
    let segments = vec![[DVec3::ZERO, tip], [tip, tip + barb], [tip, tip + barb.with_x(-barb.x)]];
    draw.lines(&Lines::new(segments, COLOUR));
}
