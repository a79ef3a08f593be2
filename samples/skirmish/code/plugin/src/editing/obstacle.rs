//! A rectangle that nothing walks through, drawn as a wall, rocks or a thicket.

use std::f64::consts::TAU;

use maquette_sdk::fingerprint;
use maquette_sdk::model::visual::ModelVisual;
use maquette_sdk::prelude::*;

use super::pieces;
use crate::look::raised;
use crate::reading::OBSTACLE;

const LONGEST: f64 = 100.0;

pub fn register(plugin: &mut Plugin) {
    pieces::standing(plugin.object_type(OBSTACLE))
        .icon("wall")
        .property(Property::choice("look", &["wall", "rocks", "thicket"]))
        .property(Property::new("size", DVec2::new(8.0, 1.0)).range(1.0..=LONGEST).unit("m").help("Along its X and Z"))
        .visuals(describe);
}

/// Fills it with a model, repeated.
fn describe(obstacle: Object<'_>, draw: Draw<'_>) {
    let size = obstacle.get::<DVec2>("size").unwrap_or_default().clamp(DVec2::ONE, DVec2::splat(LONGEST));
    let (model, spacing) = match obstacle.text("look").as_str() {
        "wall" => ("models/wall.glb", DVec2::new(2.0, size.y)),
        "rocks" => ("models/rock.glb", DVec2::splat(1.8)),
        _ => ("models/birch.glb", DVec2::splat(1.7)),
    };
    let count = (size / spacing).round().max(DVec2::ONE);
    let (each, mut random) = (size / count, fastrand::Rng::with_seed(fingerprint(obstacle.id())));
    for at in 0..count.element_product() as u32 {
        let middle =
            DVec2::new(f64::from(at) % count.x + 0.5, (f64::from(at) / count.x).floor() + 0.5) * each - size / 2.0;
        let (scale, turn, shift) = match obstacle.text("look") == "wall" {
            true => (DVec3::new(each.x / 2.0, 1.0, each.y), 0.0, DVec2::ZERO),
            false => (
                DVec3::splat(0.8 + random.f64() * 0.5),
                random.f64() * TAU,
                DVec2::new(random.f64(), random.f64()) - 0.5,
            ),
        };
        let place = Pose { position: raised(middle + shift * 0.6, 0.0), rotation: DQuat::from_rotation_y(turn), scale };
        draw.model(&ModelVisual { object_from_model: place.to_affine(), ..ModelVisual::new(model) });
    }
}
