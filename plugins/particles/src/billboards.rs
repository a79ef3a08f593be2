//! Draws an emitter's particles as squares that face the eye.

use maquette_particles::{Emitter, Particle};
use maquette_sdk::model::geometry::Mesh;
use maquette_sdk::model::visual::{Flat, ModelVisual, Pixels, Sight};
use maquette_sdk::prelude::*;
use maquette_sdk::{Bounds, Scenery};

/// Pixels a side of the soft spot.
const SPOT: u32 = 64;
/// Seconds of calm between the bursts that the editor shows of an emitter that is off.
const REST: f64 = 0.6;

fn down(object: Object<'_>) -> DVec3 {
    object.pose(Space::World).rotation.inverse() * DVec3::NEG_Y
}

pub fn bounds(object: Object<'_>) -> Bounds {
    let [min, max] = Emitter::read(|name| object.value(name)).bounds(down(object));
    Bounds { min, max }
}

pub fn list(object: Object<'_>, scenery: Scenery<'_>) {
    // Exports and colliders have the emitter's properties, and none of its particles.
    let Some(sight) = scenery.sight() else { return };
    let (mut emitter, down, time) = (Emitter::read(|name| object.value(name)), down(object), scenery.time());
    let is_preview = !emitter.emitting && emitter.burst > 0 && object.editor().play_status().is_none();
    if is_preview {
        emitter.bursts = vec![time - time.rem_euclid(emitter.life + REST)];
    }
    let [min, max] = emitter.bounds(down);
    if !sight.sees(min, max) || !(is_preview || emitter.is_active(time)) {
        return;
    }
    scenery.changes_at(time);
    let mut particles = emitter.particles(time, down);
    particles.sort_by(|a, b| b.position.dot(sight.forward).total_cmp(&a.position.dot(sight.forward)));
    let texture = Some(object.text("texture")).filter(|texture| !texture.is_empty());
    let texture = texture.unwrap_or_else(|| object.editor().make_image(0, 0, spot));
    let mesh = squares(&particles, &sight);
    // Light that is only added would not show against a bright sky, so it has a body of colour behind it.
    let coats: &[_] = if object.get("glows") == Some(true) { &[(false, 0.9), (true, 0.22)] } else { &[(false, 1.0)] };
    for &(additive, opacity) in coats {
        let look = ModelVisual {
            texture: texture.clone(),
            tint: Colour::WHITE.with_alpha(opacity),
            flat: Some(Flat { smooth: true, additive, ..Flat::default() }),
            guide: is_preview,
            outlined: false,
            ..ModelVisual::new("")
        };
        scenery.draw().triangles(&mesh, &look);
    }
}

fn squares(particles: &[Particle], sight: &Sight) -> Mesh {
    let (mut mesh, [right, up]) = (Mesh::default(), [sight.right, sight.up].map(DVec3::normalize_or_zero));
    for (first, particle) in (0..).step_by(4).zip(particles) {
        let turn = DVec2::from_angle(particle.angle) * particle.size;
        for [u, v] in [[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]] {
            let corner = turn.rotate(DVec2::new(f64::from(u) - 0.5, 0.5 - f64::from(v)));
            mesh.positions.push((particle.position + right * corner.x + up * corner.y).as_vec3().into());
            mesh.uvs.push([u, v]);
        }
        mesh.colours.extend([particle.colour.to_linear(); 4]);
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner: u32| first + corner));
    }
    mesh
}

/// White, and fading smoothly to nothing at its rim.
fn spot() -> Pixels {
    let pixel = |index: u32| {
        let from_middle =
            (DVec2::new(f64::from(index % SPOT), f64::from(index / SPOT)) + 0.5) / f64::from(SPOT / 2) - 1.0;
        [255, 255, 255, ((1.0 - from_middle.length_squared()).max(0.0).powi(3) * 255.0).round() as u8]
    };
    Pixels { width: SPOT, height: SPOT, rgba: (0..SPOT * SPOT).flat_map(pixel).collect() }
}
