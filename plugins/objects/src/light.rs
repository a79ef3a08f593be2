//! Point, directional and spot lights.

use maquette_sdk::model::glam::EulerRot;
use maquette_sdk::model::visual::{Light, LightKind};
use maquette_sdk::prelude::*;

use crate::outline::{self, Segment};

/// Metres of cone drawn for a spot light that has no range.
const CONE_LENGTH: f64 = 3.0;

pub fn register(plugin: &mut Plugin) {
    let angle =
        |name, default| Property::number(name, default).range(0.0..=90.0).unit("°").shown_when("kind", &["spot"]);
    plugin
        .object_type("core.light")
        .help("A point light, a spot light or a sun")
        .icon("lightbulb")
        .colour(Colour::hex(0xf2c45a))
        .placeable()
        .property(
            Property::choice("kind", &["point", "directional", "spot"])
                .help("A point light shines all round, a directional one like the sun, and a spot light in a cone"),
        )
        .property(Property::colour("colour", Colour::WHITE).help("The colour of the light"))
        .property(
            Property::number("intensity", 10.0)
                .at_least(0.0)
                .help("At 1, a white surface is white: anywhere under a directional light, or 1 m from any other"),
        )
        .property(
            Property::number("range", 0.0)
                .at_least(0.0)
                .unit("m")
                .shown_when("kind", &["point", "spot"])
                .help("Where a point or spot light has faded to nothing. 0 is no limit"),
        )
        .property(angle("inner_angle", 20.0).help("A spot light is at full strength up to this far from its axis"))
        .property(angle("outer_angle", 30.0).help("A spot light has faded to nothing this far from its axis"))
        .property(
            Property::bool("shadows", true)
                .shown_when("kind", &["directional"])
                .help("Whether a directional light casts shadows"),
        )
        .supports(|light, ability| match ability {
            "scale" => false,
            "rotate" => kind(light) != LightKind::Point,
            _ => true,
        })
        .visuals(visuals);

    let aimed = |yaw: f64, pitch: f64| {
        let rotation = DQuat::from_euler(EulerRot::YXZ, yaw.to_radians(), pitch.to_radians(), 0.0);
        (names::ROTATION, Value::from(rotation))
    };
    for (kind, label, icon, clearance, mut properties) in [
        ("point", "Point light", "lightbulb", 1.0, vec![("intensity", 3.0.into())]),
        ("spot", "Spot light", "flashlight", CONE_LENGTH, vec![aimed(0.0, -90.0)]),
        ("directional", "Sun", "sun", CONE_LENGTH, vec![aimed(-30.0, -50.0), ("intensity", 1.0.into())]),
    ] {
        properties.extend([(names::NAME, label.into()), ("kind", kind.into())]);
        let properties = Value::map(properties);
        plugin
            .command(&format!("objects.add_{kind}_light"), label, move |editor, _| {
                editor.run_command("create.core.light", &[("properties", properties.clone())])?;
                editor.selection().into_iter().try_for_each(|light| stand_off(editor.object(light), clearance))
            })
            .menu("Create/Lights")
            .icon(icon)
            .help(&format!("Adds a {kind} light"));
    }
}

/// Moves a new light into the open, away from the surface that it was made on, which it could only scorch from there.
fn stand_off(light: Object<'_>, clearance: f64) -> Result {
    /// How far snapping may have taken it from that surface, in metres.
    const NEAR: f64 = 0.3;
    let (editor, at) = (light.editor(), light.pose(Space::World).position);
    let reach =
        |from: DVec3, way: DVec3| editor.cast(from, way, &[]).map_or(f64::INFINITY, |hit| hit.point.distance(from));
    let is_on_the_ground = |way: DVec3| way == DVec3::Y && at.y == 0.0;
    let ways = [DVec3::NEG_Y, DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z, DVec3::Y].into_iter();
    let ways = ways.filter(|&way| is_on_the_ground(way) || reach(at + way * NEAR, -way) < 2.0 * NEAR);
    let steps = ways.map(|way| way * clearance.min(reach(at + way * NEAR, way) / 2.0));
    let Some(step) = steps.max_by(|a, b| a.length().total_cmp(&b.length())) else { return Ok(()) };
    editor.set(&[light.id()], names::POSITION, at + step, Space::World)
}

fn kind(light: Object<'_>) -> LightKind {
    let angle = |name| light.get::<f64>(name).unwrap_or_default().clamp(0.0, 90.0).to_radians();
    match light.text("kind").as_str() {
        "directional" => LightKind::Directional,
        "spot" => {
            LightKind::Spot { inner: angle("inner_angle").min(angle("outer_angle")), outer: angle("outer_angle") }
        }
        _ => LightKind::Point,
    }
}

fn visuals(light: Object<'_>, draw: Draw<'_>) {
    let [intensity, range] = ["intensity", "range"].map(|name| light.get::<f64>(name).unwrap_or_default().max(0.0));
    let (kind, colour) = (kind(light), light.get("colour").unwrap_or(Colour::WHITE));
    draw.light(Light { kind, colour, intensity, range, shadows: light.get("shadows").unwrap_or(true) });

    // Paled, so that the icon of a dark light can still be found.
    let pale = Colour(colour.0.map(|channel| 0.35 + 0.65 * channel)).with_alpha(1.0);
    let show = |segments, alpha, when_selected| outline::show(draw, segments, pale.with_alpha(alpha), when_selected);
    match kind {
        LightKind::Ambient { .. } | LightKind::Sky { .. } => {}
        LightKind::Point => {
            draw.sprite("lightbulb", pale);
            if range > 0.0 {
                show(outline::globe(DVec3::splat(range)), 0.6, true);
            }
        }
        LightKind::Directional => {
            draw.sprite("sun", pale);
            show(vec![[DVec3::ZERO, DVec3::NEG_Z]], 0.6, false);
            show(rays(), 0.8, true);
        }
        LightKind::Spot { inner, outer } => {
            draw.sprite("flashlight", pale);
            let length = if range > 0.0 { range } else { CONE_LENGTH };
            show(vec![[DVec3::ZERO, DVec3::NEG_Z * length.min(1.0)]], 0.6, false);
            show(cone(outer, length, 4), 0.8, true);
            show(cone(inner, length, 0), 0.35, true);
        }
    }
}

fn rays() -> Vec<Segment> {
    let (u, v) = (DVec3::X * 0.3, DVec3::Y * 0.3);
    let rays = outline::around(DVec3::ZERO, u, v, 8).into_iter().map(|start| [start, start - DVec3::Z * 1.5]);
    rays.chain(outline::ellipse(DVec3::ZERO, u, v)).collect()
}

/// `length` is along the cone's side, as a light's range is, so a wide cone stays finite.
fn cone(angle: f64, length: f64, sides: u32) -> Vec<Segment> {
    let (centre, radius) = (DVec3::NEG_Z * length * angle.cos(), length * angle.sin());
    let (u, v) = (DVec3::X * radius, DVec3::Y * radius);
    let sides = outline::around(centre, u, v, sides).into_iter().map(|end| [DVec3::ZERO, end]);
    sides.chain(outline::ellipse(centre, u, v)).collect()
}
