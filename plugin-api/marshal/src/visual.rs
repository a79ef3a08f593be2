//! What objects look like.

use maquette_abi::*;
use maquette_model::glam::{DAffine2, DAffine3, DVec3};
use maquette_model::visual::{Camera, Light, LightKind, Lines, ModelVisual, Projection};
use maquette_model::{Colour, Text};

use crate::{Arena, FromAbi, Lend, Misuse, colour_or_none, slice};

impl Lend for ModelVisual {
    type Abi = MqModelVisual;

    fn lend(&self, arena: &mut Arena) -> MqModelVisual {
        MqModelVisual {
            size: size_of::<MqModelVisual>() as u32,
            flags: u32::from(self.guide) * MQ_MODEL_GUIDE,
            asset: self.asset.lend(arena),
            object_from_model: self.object_from_model.to_cols_array(),
            tint: self.tint.0,
            texture: self.texture.lend(arena),
            image_from_uv: self.image_from_uv.to_cols_array(),
            material: self.material.lend(arena),
        }
    }
}

impl FromAbi<MqModelVisual> for ModelVisual {
    unsafe fn from_abi(abi: &MqModelVisual) -> Result<Self, Misuse> {
        let matrix = Some(&abi.object_from_model).filter(|matrix| **matrix != [0.0; 12]);
        let mapping = Some(&abi.image_from_uv).filter(|mapping| **mapping != [0.0; 6]);
        Ok(Self {
            // SAFETY: promised by the caller.
            asset: unsafe { Text::from_abi(&abi.asset) }?,
            object_from_model: matrix.map_or(DAffine3::IDENTITY, DAffine3::from_cols_array),
            tint: colour_or_none(abi.tint).unwrap_or(Colour::WHITE),
            guide: abi.flags & MQ_MODEL_GUIDE != 0,
            // SAFETY: as above.
            texture: unsafe { Text::from_abi(&abi.texture) }?,
            image_from_uv: mapping.map_or(DAffine2::IDENTITY, DAffine2::from_cols_array),
            // SAFETY: as above.
            material: unsafe { Text::from_abi(&abi.material) }?,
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
