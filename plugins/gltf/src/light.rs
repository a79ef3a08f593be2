//! Turns punctual lights into the values of a `core.light`.

use std::f64::consts::PI;

use gltf::json::extensions::scene::khr_lights_punctual::{Light, Type};
use gltf::json::validation::Checked::{Invalid, Valid};
use maquette_sdk::model::Colour;
use maquette_sdk::{Error, Result};

use crate::document::Document;
use crate::scene::{Values, rounded, unless};
use crate::transform::decimal;

pub(crate) const PROPERTIES: &[&str] =
    &["kind", "colour", "intensity", "range", "inner_angle", "outer_angle", "shadows"];

pub(crate) const LUMENS_PER_WATT: f64 = 683.0;
/// Above these, lux and candela are taken to be physical. In Blender they are a sun of 0.07 W/m² and a 7 W lamp.
const PHYSICAL_SUN: f64 = 50.0;
const PHYSICAL_LAMP: f64 = 400.0;
/// Beside a weak sun it takes a far stronger lamp to show that units are physical.
const PHYSICAL_LAMP_BESIDE_SUN: f64 = 5_000.0;
/// The editor has no exposure control, so true daylight has to be dimmed.
const BRIGHTEST_SUN: f64 = 3.0;

pub(crate) fn all(document: &Document) -> &[Light] {
    document.extensions.khr_lights_punctual.as_ref().map_or(&[], |extension| &extension.lights)
}

/// What a file's intensities are multiplied by. Files do not say which convention they follow, so one guess is made
/// for all of a file's lights, which keeps their balance.
#[derive(Clone, Copy)]
pub(crate) struct Exposure {
    sun: f64,
    lamp: f64,
}

impl Exposure {
    pub fn of(document: &Document) -> Self {
        let intensities = |suns: bool| {
            let lights = all(document).iter().filter(move |light| (light.type_ == Valid(Type::Directional)) == suns);
            lights.map(|light| f64::from(light.intensity)).filter(|intensity| intensity.is_finite())
        };
        let [sun, lamp] = [true, false].map(|suns| intensities(suns).fold(0.0, f64::max));
        // Blender's conversions divide by 4π, so whole numbers have not been through one.
        let all_whole = lamp > 0.0 && intensities(false).all(|intensity| intensity.fract() == 0.0);
        let in_watts = blender_version(document).is_some_and(|version| version < (3, 4) || all_whole);
        let physical_lamp = if sun > 0.0 { PHYSICAL_LAMP_BESIDE_SUN } else { PHYSICAL_LAMP };
        let is_physical = !in_watts && (sun > PHYSICAL_SUN || lamp > physical_lamp);
        // A white matte surface gives back 1/π of the light that falls on it.
        let factor = 1.0 / (PI * if is_physical { LUMENS_PER_WATT } else { 1.0 });
        let factor = factor.min(BRIGHTEST_SUN / sun);
        Self { sun: factor, lamp: if in_watts { factor / (4.0 * PI) } else { factor } }
    }
}

fn blender_version(document: &Document) -> Option<(u32, u32)> {
    let mut numbers = document.asset.generator.as_ref()?.strip_prefix("Khronos glTF Blender I/O v")?.split('.');
    Some((numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
}

pub(crate) fn values(light: &Light, exposure: Exposure) -> Result<Values> {
    let (kind, factor) = match light.type_ {
        Valid(Type::Directional) => ("directional", exposure.sun),
        Valid(Type::Point) => ("point", exposure.lamp),
        Valid(Type::Spot) => ("spot", exposure.lamp),
        Invalid => return Err(Error::new("its light is not directional, point or spot")),
    };
    let [red, green, blue] = light.color.map(|channel| channel.clamp(0.0, 1.0));
    let range = light.range.filter(|_| kind != "directional").map_or(0.0, |range| decimal(range.max(0.0)));
    let mut values = vec![
        unless("kind", kind, "point"),
        unless("colour", Colour::from_linear([red, green, blue, 1.0]), Colour::WHITE),
        unless("intensity", rounded(f64::from(light.intensity.max(0.0)) * factor), 10.0),
        unless("range", range, 0.0),
    ];
    if kind == "spot" {
        let degrees = |radians: f32| rounded(f64::from(radians).to_degrees().clamp(0.0, 90.0));
        let cone = light.spot.as_ref().map(|spot| (degrees(spot.inner_cone_angle), degrees(spot.outer_cone_angle)));
        let (inner, outer) = cone.unwrap_or((0.0, 45.0));
        values.extend([unless("inner_angle", inner.min(outer), 20.0), unless("outer_angle", outer, 30.0)]);
    }
    Ok(values.into_iter().flatten().collect())
}
