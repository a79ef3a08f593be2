//! Which variant of the surface shader a batch needs.

use maquette_model::geometry::Alpha;

use crate::batch::{Batch, Form};
use crate::eye::Eye;
use crate::lighting::{Lamps, Lighting};
use crate::overlays::Overlays;
use crate::resident::Resident;
use crate::surfaces::Pass;

const SHADER: &str = concat!(include_str!("shaders/light.glsl"), include_str!("shaders/surface.glsl"));
/// From this roughness, what is not metal has no highlight. The shader fades it out on the way.
const MATT: f32 = 0.9;
/// Pixels of radius within which a highlight on a flat face is as good worked out at the corners.
const TINY: f64 = 12.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
enum Shading {
    Depth,
    Silhouette,
    Plain,
    Unlit,
    PerVertex,
    PerPixel,
}

/// What a shader is compiled for. A software rasteriser runs both sides of every branch, so none is left to run time.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Variant {
    shading: Shading,
    merged: bool,
    masked: bool,
    blended: bool,
    maps: [bool; 4],
    glossy: bool,
    suns: usize,
    shadows: bool,
    soft: bool,
    lamps: Lamps,
    cones: bool,
    posed: bool,
    layers: usize,
    weight_map: bool,
    overlays: usize,
    hazy: bool,
}

impl Variant {
    pub fn new(batch: &Batch, eye: &Eye, pass: &Pass, overlays: &Overlays) -> Self {
        let Resident { material, faceted, .. } = &*batch.resident;
        let maps = batch.maps().map(|map| map.is_some());
        let masked = matches!(material.alpha, Alpha::Mask(_));
        let bare = Self {
            shading: Shading::Depth,
            merged: matches!(batch.form, Form::Merged(_)),
            masked,
            blended: false,
            maps: [masked && maps[0], false, false, false],
            glossy: false,
            suns: 0,
            shadows: false,
            soft: false,
            lamps: Lamps::Few(0),
            cones: false,
            posed: batch.palette.is_some(),
            layers: 0,
            weight_map: false,
            overlays: 0,
            hazy: false,
        };
        let unlit = Self {
            shading: Shading::Unlit,
            blended: batch.manner.blended,
            maps: [maps[0], false, false, false],
            layers: batch.ground.as_ref().map_or(0, |ground| ground.layers.len()),
            weight_map: batch.ground.as_ref().is_some_and(|ground| ground.weights.is_some()),
            overlays: if batch.manner.guide { 0 } else { overlays.count() },
            ..bare
        };
        let (lighting, soft) = match *pass {
            Pass::Edges(_) => return Self { shading: Shading::Plain, masked: false, maps: [false; 4], ..bare },
            Pass::Unlit => return unlit,
            Pass::Depth => return bare,
            Pass::Silhouette { .. } => return Self { shading: Shading::Silhouette, ..bare },
            Pass::Colour { lighting, soft, .. } => (lighting, soft),
        };
        if material.unlit || batch.manner.guide {
            return unlit;
        }
        let glossy = material.roughness < MATT || material.metallic > 0.0 || maps[3];
        let sunlit = Self { maps, glossy, suns: lighting.suns.len(), ..unlit };
        if let Form::Merged(merged) = &batch.form
            && *faceted
            && overlays.count() == 0
            && !overlays.is_hazy()
            && !material.double_sided
            && !lighting.shadows
            && (!glossy || merged.radius * eye.pixels_per_metre(batch.bounds) < TINY)
            && !lighting.lamps_reach(batch.bounds)
        {
            return Self { shading: Shading::PerVertex, ..sunlit };
        }
        let Lighting { shadows, lookup: lamps, cones, .. } = *lighting;
        Self {
            shading: Shading::PerPixel,
            shadows,
            soft: shadows && soft,
            lamps,
            cones,
            hazy: overlays.is_hazy(),
            ..sunlit
        }
    }

    pub fn source(self) -> String {
        let switches = [
            ("SILHOUETTE", self.shading == Shading::Silhouette),
            ("PLAIN", self.shading == Shading::Plain),
            ("UNLIT", self.shading == Shading::Unlit),
            ("PER_VERTEX", self.shading == Shading::PerVertex),
            ("PER_PIXEL", self.shading == Shading::PerPixel),
            ("MERGED", self.merged),
            ("MASKED", self.masked),
            ("BLENDED", self.blended),
            ("BASE_MAP", self.maps[0]),
            ("EMISSIVE_MAP", self.maps[1]),
            ("NORMAL_MAP", self.maps[2]),
            ("METALLIC_ROUGHNESS_MAP", self.maps[3]),
            ("GLOSSY", self.glossy),
            ("SHADOWS", self.shadows),
            ("SOFT", self.soft),
            ("TILED", self.lamps == Lamps::Tiled),
            ("CONES", self.cones),
            ("POSED", self.posed),
            ("HAZY", self.hazy),
            ("WEIGHT_MAP", self.weight_map),
        ];
        let lamps = if let Lamps::Few(count) = self.lamps { count.into() } else { 0 };
        let numbers = switches.map(|(name, on)| (name, usize::from(on))).into_iter();
        let numbers = numbers.chain([
            ("SUNS", self.suns),
            ("LAMPS", lamps),
            ("LAYERS", self.layers),
            ("OVERLAYS", self.overlays),
        ]);
        numbers.map(|(name, value)| format!("#define {name} {value}\n")).collect::<String>() + SHADER
    }
}
