//! Cameras.

use maquette_sdk::model::visual::{Camera, Projection};
use maquette_sdk::prelude::*;

use crate::outline::{self, Segment};

const COLOUR: Colour = Colour::hex(0xc39be8);
/// A camera has no width of its own, so its frustum is drawn for a wide screen.
const ASPECT: f64 = 16.0 / 9.0;
/// Metres of frustum that are drawn.
const DRAWN_DEPTH: f64 = 2.0;
/// Metres. The least that a distance or height may be.
const LEAST: f64 = 0.001;

pub fn register(plugin: &mut Plugin) {
    let metres = |name, default| Property::number(name, default).at_least(LEAST).unit("m");
    plugin
        .object_type("core.camera")
        .help("A point of view, for renders and for play")
        .icon("video-camera")
        .colour(COLOUR)
        .placeable()
        .property(
            Property::choice("projection", &["perspective", "orthographic"])
                .help("In an orthographic view, things do not shrink with distance"),
        )
        .property(
            Property::number("field_of_view", 60.0)
                .range(1.0..=179.0)
                .unit("°")
                .shown_when("projection", &["perspective"])
                .help("How much a perspective camera sees, from top to bottom"),
        )
        .property(
            metres("height", 10.0)
                .shown_when("projection", &["orthographic"])
                .help("How much an orthographic camera sees, from top to bottom"),
        )
        .property(metres("near", 0.1).help("Nothing nearer than this is seen"))
        .property(metres("far", 1000.0).help("Nothing farther than this is seen"))
        .supports(|_, ability| ability != "scale")
        .visuals(|object, draw| {
            let number = |name| object.get::<f64>(name).unwrap_or_default().max(LEAST);
            let projection = match object.text("projection").as_str() {
                "orthographic" => Projection::Orthographic(number("height")),
                _ => Projection::Perspective(number("field_of_view").clamp(1.0, 179.0).to_radians()),
            };
            let near = number("near");
            let camera = Camera { projection, near, far: number("far").max(near + LEAST) };
            draw.camera(camera);
            draw.sprite("video-camera", COLOUR);
            outline::show(draw, frustum(camera), COLOUR, true);
        });
}

fn frustum(camera: Camera) -> Vec<Segment> {
    let corner = |depth: f64| {
        let half = match camera.projection {
            Projection::Perspective(angle) => depth * (angle / 2.0).tan(),
            Projection::Orthographic(height) => height / 2.0,
        };
        DVec3::new(half * ASPECT, half, -depth)
    };
    let far = corner(camera.far.min(camera.near + DRAWN_DEPTH));
    let which_way_up = [(-0.3, 1.1), (0.3, 1.1), (0.0, 1.45)].map(|(x, y)| DVec3::new(x * far.y, y * far.y, far.z));
    [outline::frustum(corner(camera.near), far), outline::polygon(&which_way_up)].concat()
}
