//! A stage's lights, as shaders take them.

use maquette_model::Colour;
use maquette_model::glam::{DVec3, Vec3};
use maquette_model::visual::LightKind;
use maquette_stage::{Bounds, PlacedLight, Stage};

use crate::eye::Eye;

/// Directional lights past this many become very distant lamps.
const SUNS: usize = 4;
/// Metres to such a lamp.
const DISTANT: f64 = 1e9;
/// The numbers of lamps that shaders are compiled for. Any more are sorted into tiles.
const LAMP_SLOTS: [u8; 7] = [0, 1, 2, 3, 4, 6, 8];
/// A lamp has faded to nothing where it would add this much to white, whatever its range.
const FAINTEST: f64 = 1.0 / 1024.0;
/// From above and from below, in a scene that has no ambient light of its own.
const USUAL_AMBIENT: [Vec3; 2] = [Vec3::new(0.19, 0.21, 0.26), Vec3::new(0.085, 0.08, 0.078)];

/// A directional light.
pub struct Sun {
    /// The unit vector towards it.
    pub towards: DVec3,
    pub colour: Vec3,
}

/// A point or spot light.
pub struct Lamp {
    pub position: DVec3,
    /// Metres at which it has faded to nothing.
    pub reach: f64,
    /// Its place and `1 / reach²`; its colour and its cone's offset; its cone's axis times the cone's slope.
    pub vectors: [[f32; 4]; 3],
}

/// How a shader finds its lamps.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Lamps {
    /// In this many uniforms.
    Few(u8),
    /// In the list for its tile of the picture.
    Tiled,
}

pub struct Lighting {
    /// From above and from below.
    pub ambient: [Vec3; 2],
    pub suns: Vec<Sun>,
    /// Whether the first sun casts shadows.
    pub shadows: bool,
    /// Those whose light may be in sight.
    pub lamps: Vec<Lamp>,
    /// It follows from all the stage's lamps, so that turning the camera compiles no new shader.
    pub lookup: Lamps,
    /// Whether any lamp has a cone.
    pub cones: bool,
}

impl Lighting {
    pub fn new(stage: &Stage, eye: &Eye) -> Self {
        let ambient = stage.lights().find_map(|PlacedLight { light, .. }| match light.kind {
            LightKind::Ambient { below } => Some([light.colour, below].map(|one| linear(one, light.intensity))),
            _ => None,
        });
        let ambient = ambient.filter(|colours| colours.iter().all(|one| one.is_finite())).unwrap_or(USUAL_AMBIENT);
        if !stage.has_lights() {
            return Self::rig(eye, ambient);
        }
        let lit = stage.lights().filter(PlacedLight::is_direct);
        let lit = lit.filter(|placed| colour(placed).is_finite() && colour(placed).max_element() > 0.0);
        let (mut suns, lamps): (Vec<_>, Vec<_>) = lit.partition(|placed| placed.light.kind == LightKind::Directional);
        suns.sort_by(|a, b| {
            b.light.shadows.cmp(&a.light.shadows).then(colour(b).element_sum().total_cmp(&colour(a).element_sum()))
        });
        let cones = lamps.iter().any(|placed| placed.light.kind != LightKind::Point);
        let extra = suns.split_off(suns.len().min(SUNS));
        let mut lamps: Vec<Lamp> = lamps.iter().chain(&extra).map(|placed| Lamp::new(placed, eye)).collect();
        let slots = LAMP_SLOTS.into_iter().find(|&slots| usize::from(slots) >= lamps.len());
        lamps.retain(|lamp| eye.sees(Bounds { min: lamp.position - lamp.reach, max: lamp.position + lamp.reach }));
        Self {
            ambient,
            shadows: suns.first().is_some_and(|placed| placed.light.shadows),
            suns: suns.iter().map(|placed| Sun { towards: -placed.direction, colour: colour(placed) }).collect(),
            lamps,
            lookup: slots.map_or(Lamps::Tiled, Lamps::Few),
            cones,
        }
    }

    /// A warm key from the upper left and a cool fill from the right, which follow the camera.
    fn rig(eye: &Eye, ambient: [Vec3; 2]) -> Self {
        let sun = |towards: DVec3, colour| Sun { towards: eye.view.rotation * towards.normalize(), colour };
        let key = sun(DVec3::new(-0.45, 0.6, 0.66), Vec3::new(0.82, 0.78, 0.71));
        let fill = sun(DVec3::new(0.85, -0.05, 0.4), Vec3::new(0.13, 0.15, 0.18));
        Self { ambient, suns: vec![key, fill], shadows: false, lamps: Vec::new(), lookup: Lamps::Few(0), cones: false }
    }

    /// Whether any lamp's light may fall within `bounds`.
    pub fn lamps_reach(&self, bounds: Bounds) -> bool {
        self.lamps.iter().any(|lamp| bounds.distance(lamp.position) < lamp.reach)
    }
}

impl Lamp {
    fn new(placed: &PlacedLight, eye: &Eye) -> Self {
        let (mut position, mut colour) = (placed.position, colour(placed));
        let mut reach = (f64::from(colour.max_element()) / FAINTEST).sqrt();
        if placed.light.range > 0.0 {
            reach = reach.min(placed.light.range);
        }
        // Within the cone the strength is the cosine from its axis times `slope`, plus `offset`.
        let (mut slope, mut offset) = (0.0, 1.0);
        match placed.light.kind {
            LightKind::Point | LightKind::Ambient { .. } | LightKind::Sky { .. } => {}
            LightKind::Spot { inner, outer } => {
                let [inner, outer] = [inner, outer].map(|angle| angle.abs().min(std::f64::consts::PI).cos());
                slope = 1.0 / (inner - outer).max(1e-4);
                offset = -outer * slope;
            }
            LightKind::Directional => {
                position = eye.view.position - placed.direction * DISTANT;
                (colour, reach) = (colour * (DISTANT * DISTANT) as f32, DISTANT * 100.0);
            }
        }
        let place = (position - eye.view.position).extend(reach.powi(-2).min(1e30)).as_vec4();
        let axis = (placed.direction * slope).as_vec3().extend(0.0);
        Self { position, reach, vectors: [place.into(), colour.extend(offset as f32).into(), axis.into()] }
    }
}

fn colour(placed: &PlacedLight) -> Vec3 {
    linear(placed.light.colour, placed.light.intensity)
}

/// The intensity is capped where shaders would overflow.
pub fn linear(colour: Colour, intensity: f64) -> Vec3 {
    Vec3::from_slice(&colour.to_linear()).max(Vec3::ZERO) * intensity.clamp(0.0, 1e15) as f32
}
