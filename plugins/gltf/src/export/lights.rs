//! Lights and cameras.

use std::f64::consts::{FRAC_PI_2, PI};

use maquette_sdk::model::visual::{Camera, Light, LightKind, Projection};
use maquette_sdk::prelude::*;
use serde_json::{Value as Json, json};

use super::{File, LIGHT_SCALE};
use crate::light::LUMENS_PER_WATT;
use crate::transform::decimal;

pub(super) const EXTENSION: &str = "KHR_lights_punctual";
/// Far enough apart to stay so as 32-bit numbers, where glTF needs one angle to be less than another.
const HAIR: f64 = 1e-4;
/// An orthographic camera must say how wide it is.
const ASPECT: f64 = 16.0 / 9.0;

impl File<'_> {
    /// The `extensions` of a node that has the light, unless glTF has no such light.
    pub(super) fn light(&mut self, light: &Light, name: &str) -> Option<Json> {
        let mut entry = match light.kind {
            LightKind::Directional => json!({ "type": "directional" }),
            LightKind::Point => json!({ "type": "point" }),
            LightKind::Spot { inner, outer } => {
                let outer = outer.clamp(2.0 * HAIR, FRAC_PI_2 - HAIR);
                let cone = json!({ "innerConeAngle": inner.min(outer - HAIR).max(0.0), "outerConeAngle": outer });
                json!({ "type": "spot", "spot": cone })
            }
            LightKind::Ambient { .. } | LightKind::Sky { .. } => {
                self.warnings.add(format!("glTF has no sky or ambient light, so {name:?} has them only in its extras"));
                return None;
            }
        };
        // Godot takes the number as its own energy, at which 1 lights a white surface white, as here. Others take it
        // in lux or candela.
        let units = if self.for_godot { 1.0 } else { PI * LUMENS_PER_WATT };
        let scale = self.scene.options.get(LIGHT_SCALE).and_then(Value::to::<f64>).unwrap_or(1.0);
        let [red, green, blue, _] = light.colour.to_linear().map(|channel| decimal(channel.clamp(0.0, 1.0)));
        entry["name"] = name.into();
        entry["color"] = json!([red, green, blue]);
        entry["intensity"] = decimal(((light.intensity * units * scale) as f32).clamp(0.0, f32::MAX)).into();
        if light.range.is_normal() && light.range > 0.0 && light.kind != LightKind::Directional {
            entry["range"] = light.range.into();
        }
        self.lights.push(entry);
        Some(json!({ EXTENSION: { "light": self.lights.len() - 1 } }))
    }

    /// The camera's index.
    pub(super) fn camera(&mut self, camera: &Camera, name: &str) -> usize {
        let near = camera.near.max(HAIR * HAIR);
        let far = camera.far.max(near * (1.0 + HAIR));
        let (kind, mut view) = match camera.projection {
            Projection::Perspective(angle) => ("perspective", json!({ "yfov": angle.clamp(HAIR, PI - HAIR) })),
            Projection::Orthographic(height) => {
                let half = height.max(HAIR) / 2.0;
                ("orthographic", json!({ "xmag": half * ASPECT, "ymag": half }))
            }
        };
        view["znear"] = near.into();
        view["zfar"] = far.into();
        self.cameras.push(json!({ "name": name, "type": kind, kind: view }));
        self.cameras.len() - 1
    }
}
