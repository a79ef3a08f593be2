//! What one use of a prop adds to its materials: a team's colour, blended ground, or drawing as a flat picture.

use std::cmp::Ordering;
use std::sync::Arc;

use maquette_model::Colour;
use maquette_model::geometry::Mesh;
use maquette_model::glam::{DAffine2, Vec2, Vec4};
use maquette_model::visual::Flat;

use crate::Map;

/// How one use of a prop is drawn.
#[derive(Clone, Debug)]
pub struct Finish {
    /// Multiplies the materials that are marked for it.
    pub team: Colour,
    /// Set if it is a flat picture.
    pub flat: Option<Flat>,
    /// Stands in for each base texture.
    pub ground: Option<Arc<Ground>>,
    /// Whether it is outlined with its object.
    pub outlined: bool,
}

impl Finish {
    /// As its materials have it.
    pub const PLAIN: Self = Self { team: Colour::WHITE, flat: None, ground: None, outlined: true };
}

/// Textures that are blended by weights.
#[derive(Debug)]
pub struct Ground {
    /// From one to five. The first takes what the others leave.
    pub layers: Vec<GroundLayer>,
    /// The others' shares. With none, the mesh's colours are.
    pub weights: Option<Map>,
}

/// One texture of a [`Ground`].
#[derive(Debug)]
pub struct GroundLayer {
    /// With none, plain white.
    pub map: Option<Map>,
    /// Linear RGB.
    pub tint: [f32; 3],
    /// How often it repeats in one unit of U and V.
    pub repeat: f32,
}

impl Ground {
    /// The colour that each vertex of `mesh` has from afar, for a format that cannot blend textures.
    pub fn baked(&self, mesh: &Mesh, image_from_uv: DAffine2) -> Vec<[f32; 4]> {
        let mean = |layer: &GroundLayer| {
            let texture = layer.map.as_ref().map_or(Vec4::ONE, |map| map.bitmap.mean().into());
            texture * Vec4::from([layer.tint[0], layer.tint[1], layer.tint[2], 0.0])
        };
        let means: Vec<Vec4> = self.layers.iter().map(mean).collect();
        let vertex = |index: usize| {
            let own = mesh.colours.get(index).map_or(Vec4::ONE, |&colour| colour.into());
            let uv = mesh.uvs.get(index).map_or(Vec2::ZERO, |&uv| uv.into()).as_dvec2();
            let (shares, colour) = match &self.weights {
                Some(map) => (map.texel(image_from_uv.transform_point2(uv)).map(|byte| f32::from(byte) / 255.0), own),
                None => (own.into(), Vec4::ONE),
            };
            let shares = &shares[..means.len().clamp(1, 5) - 1];
            let taken: f32 = shares.iter().sum();
            let all = std::iter::once((1.0 - taken).max(0.0)).chain(shares.iter().copied());
            let blend: Vec4 = all.zip(&means).map(|(share, mean)| *mean * share).sum();
            (blend / taken.max(1.0) * colour).truncate().extend(1.0).into()
        };
        (0..mesh.positions.len()).map(vertex).collect()
    }
}

/// Where a flat picture comes in the order of drawing. The greater is on top.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Depth {
    pub(crate) layer: u64,
    pub(crate) order: f64,
    pub(crate) object: u64,
}

impl Depth {
    /// A total order, whatever numbers a plugin has given.
    pub fn compare(&self, other: &Self) -> Ordering {
        let by_order = (self.order + 0.0).total_cmp(&(other.order + 0.0));
        self.layer.cmp(&other.layer).then(by_order).then(self.object.cmp(&other.object))
    }
}
