//! What lies over every surface: the sky's haze, and images that are cast from above, as fog of war is.

use std::sync::Arc;

use maquette_model::Colour;
use maquette_model::glam::{DMat4, DVec4};
use maquette_model::visual::{LightKind, Overlay};
use maquette_stage::Stage;

use crate::RenderError;
use crate::eye::Eye;
use crate::gl::{Gl, Program, Texture};
use crate::lighting::linear;
use crate::resident::Residents;

const NAMES: [&str; Overlay::MOST] = ["overlay_0", "overlay_1", "overlay_2"];
const FIRST_UNIT: u32 = 8;

/// The overlays of one picture.
#[derive(Default)]
pub struct Overlays {
    textures: Vec<Arc<Texture>>,
    /// For each, the rows that take a position relative to the eye to its U and V, and then its tint.
    vectors: Vec<[f32; 4]>,
    /// Its colour in sRGB, and one over the distance at which it hides nearly all.
    haze: Option<[f32; 4]>,
}

impl Overlays {
    pub fn new(
        gl: &Gl,
        residents: &mut Residents,
        stage: &Stage,
        eye: &Eye,
        guides: bool,
    ) -> Result<Self, RenderError> {
        let sky = stage.lights().find_map(|placed| match placed.light.kind {
            LightKind::Sky { horizon, .. } => Some((linear(horizon, placed.light.intensity), placed.light.range)),
            _ => None,
        });
        let haze = sky.filter(|&(_, range)| eye.perspective && range > 1e-6).map(|(colour, range)| {
            Colour::from_linear(colour.extend(1.0).into()).with_alpha(range.recip()).0.map(|value| value as f32)
        });
        let mut all = Self { haze, ..Self::default() };
        for (overlay, world_from_object) in stage.overlays().filter(|(overlay, _)| guides || !overlay.visual.guide) {
            let Overlay { least, most, tint, .. } = overlay.visual;
            let object_from_relative = world_from_object.inverse() * DMat4::from_translation(eye.view.position);
            let row =
                |axis: usize, from: f64, to: f64| (object_from_relative.row(axis) - DVec4::W * from) / (to - from);
            let vectors = [row(0, least.x, most.x), row(2, least.y, most.y), tint.0.into()].map(|one| one.as_vec4());
            if vectors.iter().all(|vector| vector.is_finite()) && all.count() < Overlay::MOST {
                all.textures.push(residents.texture(gl, &overlay.map)?);
                all.vectors.extend(vectors.map(|vector| vector.to_array()));
            }
        }
        Ok(all)
    }

    pub fn count(&self) -> usize {
        self.textures.len()
    }

    pub fn is_hazy(&self) -> bool {
        self.haze.is_some()
    }

    pub fn apply(&self, program: &Program) {
        program.vectors("overlays", &self.vectors);
        program.vector("haze", self.haze.unwrap_or_default());
        for (unit, (name, texture)) in (FIRST_UNIT..).zip(NAMES.iter().zip(&self.textures)) {
            program.texture(name, unit, texture);
        }
    }
}
