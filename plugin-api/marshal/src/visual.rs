//! What objects look like.

use maquette_abi::*;
use maquette_model::glam::{DAffine2, DAffine3, DMat4, DVec3};
use maquette_model::visual::{Camera, Flat, Layer, Light, LightKind, Lines, ModelVisual, Overlay, Projection, Sight};
use maquette_model::{Colour, Id, Text};

use crate::{Arena, FromAbi, Lend, Misuse, colour_or_none, sized_array, slice};

fn bit(is_set: bool, flag: u32) -> u32 {
    if is_set { flag } else { 0 }
}

/// A tint that fades a thing right out must not be taken for the ABI's "none".
fn lend_tint(tint: Colour) -> [f64; 4] {
    if tint.0 == [0.0; 4] { [1.0, 1.0, 1.0, 0.0] } else { tint.0 }
}

fn copy_tint(tint: [f64; 4]) -> Colour {
    colour_or_none(tint).unwrap_or(Colour::WHITE)
}

impl Lend for ModelVisual {
    type Abi = MqModelVisual;

    fn lend(&self, arena: &mut Arena) -> MqModelVisual {
        let layer = |layer: &Layer| MqBlendLayer {
            size: size_of::<MqBlendLayer>() as u32,
            texture: layer.texture.lend(arena),
            tint: layer.tint.0,
            repeat: layer.repeat,
        };
        let layers = self.layers.iter().map(layer).collect();
        let ((layers, layer_count), flat) = (arena.keep(layers), self.flat.unwrap_or_default());
        let (cues, cue_count) = self.cues.lend(arena);
        MqModelVisual {
            size: size_of::<MqModelVisual>() as u32,
            flags: bit(self.guide, MQ_MODEL_GUIDE)
                | bit(!self.outlined, MQ_MODEL_NO_OUTLINE)
                | bit(self.flat.is_some(), MQ_MODEL_FLAT)
                | bit(flat.smooth, MQ_MODEL_SMOOTH)
                | bit(flat.additive, MQ_MODEL_ADDITIVE),
            asset: self.asset.lend(arena),
            object_from_model: self.object_from_model.to_cols_array(),
            tint: lend_tint(self.tint),
            texture: self.texture.lend(arena),
            image_from_uv: self.image_from_uv.to_cols_array(),
            material: self.material.lend(arena),
            team: self.team.0,
            flat_layer: flat.layer.lend(arena),
            flat_order: flat.order,
            layers,
            layer_count,
            weights: self.weights.lend(arena),
            gloss: self.gloss,
            cues,
            cue_count,
            bone: self.bone.lend(arena),
        }
    }
}

impl FromAbi<MqModelVisual> for ModelVisual {
    unsafe fn from_abi(abi: &MqModelVisual) -> Result<Self, Misuse> {
        let matrix = Some(&abi.object_from_model).filter(|matrix| **matrix != [0.0; 12]);
        let mapping = Some(&abi.image_from_uv).filter(|mapping| **mapping != [0.0; 6]);
        let has = |flag: u32| abi.flags & flag != 0;
        if abi.layer_count > Layer::MOST {
            return Err(Misuse("no more than five layers can be blended"));
        }
        let layer = |layer: Result<MqBlendLayer, Misuse>| {
            let MqBlendLayer { texture, tint, repeat, .. } = layer?;
            // SAFETY: promised by the caller.
            Ok(Layer { texture: unsafe { Text::from_abi(&texture) }?, tint: copy_tint(tint), repeat })
        };
        Ok(Self {
            // SAFETY: promised by the caller.
            asset: unsafe { Text::from_abi(&abi.asset) }?,
            object_from_model: matrix.map_or(DAffine3::IDENTITY, DAffine3::from_cols_array),
            tint: copy_tint(abi.tint),
            guide: has(MQ_MODEL_GUIDE),
            // SAFETY: as above.
            texture: unsafe { Text::from_abi(&abi.texture) }?,
            image_from_uv: mapping.map_or(DAffine2::IDENTITY, DAffine2::from_cols_array),
            // SAFETY: as above.
            material: unsafe { Text::from_abi(&abi.material) }?,
            team: copy_tint(abi.team),
            flat: has(MQ_MODEL_FLAT).then(|| Flat {
                layer: Id::new(abi.flat_layer.run, abi.flat_layer.serial),
                order: abi.flat_order,
                smooth: has(MQ_MODEL_SMOOTH),
                additive: has(MQ_MODEL_ADDITIVE),
            }),
            // SAFETY: as above.
            layers: unsafe { sized_array(abi.layers, abi.layer_count) }.map(layer).collect::<Result<_, Misuse>>()?,
            // SAFETY: as above.
            weights: unsafe { Text::from_abi(&abi.weights) }?,
            gloss: abi.gloss,
            outlined: !has(MQ_MODEL_NO_OUTLINE),
            // SAFETY: as above.
            cues: unsafe { Vec::from_abi(&(abi.cues, abi.cue_count)) }?,
            // SAFETY: as above.
            bone: unsafe { Text::from_abi(&abi.bone) }?,
        })
    }
}

impl Lend for Light {
    type Abi = MqLight;

    fn lend(&self, _: &mut Arena) -> MqLight {
        let (kind, inner_angle, outer_angle) = match self.kind {
            LightKind::Directional => (MQ_LIGHT_DIRECTIONAL, 0.0, 0.0),
            LightKind::Point => (MQ_LIGHT_POINT, 0.0, 0.0),
            LightKind::Spot { inner, outer } => (MQ_LIGHT_SPOT, inner, outer),
            LightKind::Ambient { .. } => (MQ_LIGHT_AMBIENT, 0.0, 0.0),
            LightKind::Sky { .. } => (MQ_LIGHT_SKY, 0.0, 0.0),
        };
        let (horizon_colour, below_colour) = match self.kind {
            LightKind::Ambient { below } => ([0.0; 4], below.0),
            LightKind::Sky { horizon, below } => (horizon.0, below.0),
            _ => Default::default(),
        };
        let Self { colour: Colour(colour), intensity, range, .. } = *self;
        let (size, shadows) = (size_of::<MqLight>() as u32, self.shadows.into());
        MqLight {
            size,
            kind,
            colour,
            intensity,
            range,
            inner_angle,
            outer_angle,
            shadows,
            horizon_colour,
            below_colour,
        }
    }
}

impl FromAbi<MqLight> for Light {
    unsafe fn from_abi(abi: &MqLight) -> Result<Self, Misuse> {
        let kind = match abi.kind {
            MQ_LIGHT_DIRECTIONAL => LightKind::Directional,
            MQ_LIGHT_POINT => LightKind::Point,
            MQ_LIGHT_SPOT => LightKind::Spot { inner: abi.inner_angle, outer: abi.outer_angle },
            MQ_LIGHT_AMBIENT => LightKind::Ambient { below: Colour(abi.below_colour) },
            MQ_LIGHT_SKY => LightKind::Sky { horizon: Colour(abi.horizon_colour), below: Colour(abi.below_colour) },
            _ => return Err(Misuse("a light has no known kind")),
        };
        let MqLight { intensity, range, .. } = *abi;
        Ok(Self { kind, colour: Colour(abi.colour), intensity, range, shadows: abi.shadows != 0 })
    }
}

impl Lend for Camera {
    type Abi = MqCamera;

    fn lend(&self, _: &mut Arena) -> MqCamera {
        let (orthographic, height) = match self.projection {
            Projection::Perspective(angle) => (0, angle),
            Projection::Orthographic(height) => (1, height),
        };
        let size = size_of::<MqCamera>() as u32;
        MqCamera { size, orthographic, height, near_distance: self.near, far_distance: self.far }
    }
}

impl FromAbi<MqCamera> for Camera {
    unsafe fn from_abi(abi: &MqCamera) -> Result<Self, Misuse> {
        let projection = if abi.orthographic == 0 { Projection::Perspective } else { Projection::Orthographic };
        Ok(Self { projection: projection(abi.height), near: abi.near_distance, far: abi.far_distance })
    }
}

impl Lend for Lines {
    type Abi = MqLines;

    fn lend(&self, _: &mut Arena) -> MqLines {
        MqLines {
            size: size_of::<MqLines>() as u32,
            when_selected: self.when_selected.into(),
            ends: self.segments.as_ptr().cast(),
            line_count: self.segments.len(),
            colour: self.colour.0,
        }
    }
}

impl FromAbi<MqLines> for Lines {
    unsafe fn from_abi(abi: &MqLines) -> Result<Self, Misuse> {
        // SAFETY: promised by the caller; a `DVec3` is three `f64`s.
        let segments = unsafe { slice(abi.ends.cast::<[DVec3; 2]>(), abi.line_count) }?.to_vec();
        Ok(Self { segments, colour: Colour(abi.colour), when_selected: abi.when_selected != 0 })
    }
}

impl Lend for Overlay {
    type Abi = MqOverlay;

    fn lend(&self, arena: &mut Arena) -> MqOverlay {
        MqOverlay {
            size: size_of::<MqOverlay>() as u32,
            flags: bit(self.smooth, MQ_OVERLAY_SMOOTH) | bit(self.guide, MQ_OVERLAY_GUIDE),
            image: self.image.lend(arena),
            least: self.least.into(),
            most: self.most.into(),
            tint: lend_tint(self.tint),
        }
    }
}

impl FromAbi<MqOverlay> for Overlay {
    unsafe fn from_abi(abi: &MqOverlay) -> Result<Self, Misuse> {
        Ok(Self {
            // SAFETY: promised by the caller.
            image: unsafe { Text::from_abi(&abi.image) }?,
            least: abi.least.into(),
            most: abi.most.into(),
            tint: copy_tint(abi.tint),
            smooth: abi.flags & MQ_OVERLAY_SMOOTH != 0,
            guide: abi.flags & MQ_OVERLAY_GUIDE != 0,
        })
    }
}

impl Lend for Sight {
    type Abi = MqSight;

    fn lend(&self, _: &mut Arena) -> MqSight {
        MqSight {
            size: size_of::<MqSight>() as u32,
            perspective: self.perspective.into(),
            eye: self.eye.into(),
            forward: self.forward.into(),
            up: self.up.into(),
            right: self.right.into(),
            pixels: self.size.into(),
            clip_from_object: self.clip_from_object.to_cols_array(),
        }
    }
}

impl FromAbi<MqSight> for Sight {
    unsafe fn from_abi(abi: &MqSight) -> Result<Self, Misuse> {
        Ok(Self {
            eye: abi.eye.into(),
            forward: abi.forward.into(),
            up: abi.up.into(),
            right: abi.right.into(),
            size: abi.pixels.into(),
            perspective: abi.perspective != 0,
            clip_from_object: DMat4::from_cols_array(&abi.clip_from_object),
        })
    }
}
