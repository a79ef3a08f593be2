//! How an object describes its appearance, in its own space.

use crate::{MqContext, MqMesh, MqStatus, MqText};

/// An aid for the designer, such as a trigger's volume: unlit, and left out of renders and counts.
pub const MQ_MODEL_GUIDE: u32 = 1 << 0;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqModelVisual {
    pub size: u32,
    /// `MQ_MODEL_` bits.
    pub flags: u32,
    pub asset: MqText,
    /// The X, Y and Z axes and then the translation. All zero for the identity.
    pub object_from_model: [f64; 12],
    /// sRGB and alpha. An alpha below 1 is translucent. All zero for no tint.
    pub tint: [f64; 4],
    /// An image that replaces the base texture of each material. Empty for none.
    pub texture: MqText,
    /// Takes the model's own texture coordinates to a place in its images: the U and V axes and then the offset. All
    /// zero for the identity.
    pub image_from_uv: [f64; 6],
    /// A material asset that replaces each of its own materials. Empty for none.
    pub material: MqText,
}

pub type MqLightKind = u32;
pub const MQ_LIGHT_DIRECTIONAL: MqLightKind = 0;
pub const MQ_LIGHT_POINT: MqLightKind = 1;
pub const MQ_LIGHT_SPOT: MqLightKind = 2;
/// From all round, in place of the usual ambient light: `colour` from above and `below_colour` from below.
pub const MQ_LIGHT_AMBIENT: MqLightKind = 3;
/// Seen behind everything, from `colour` overhead through `horizon_colour` to `below_colour`. It lights nothing.
pub const MQ_LIGHT_SKY: MqLightKind = 4;

/// Shines along -Z.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqLight {
    pub size: u32,
    pub kind: MqLightKind,
    /// sRGB. Alpha is ignored.
    pub colour: [f64; 4],
    /// At 1, a white surface that faces the light is white: at 1 m for a point or spot light.
    pub intensity: f64,
    /// Metres, or 0 for no limit.
    pub range: f64,
    /// Radians from a spot light's axis within which it is at full strength.
    pub inner_angle: f64,
    /// Radians from a spot light's axis at which it has faded to nothing.
    pub outer_angle: f64,
    /// 1 if a directional light casts shadows.
    pub shadows: u32,
    /// For a sky.
    pub horizon_colour: [f64; 4],
    /// For a sky or ambient light.
    pub below_colour: [f64; 4],
}

/// Looks along -Z with Y up.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqCamera {
    pub size: u32,
    /// 0 or 1.
    pub orthographic: u32,
    /// From the top of the image to the bottom: radians, or metres if orthographic.
    pub height: f64,
    pub near_distance: f64,
    pub far_distance: f64,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqLines {
    pub size: u32,
    /// 1 if they show only while the object is selected.
    pub when_selected: u32,
    /// Six numbers for each line: x, y and z of each end.
    pub ends: *const f64,
    pub line_count: usize,
    /// sRGB and alpha.
    pub colour: [f64; 4],
}

/// `mq.draw/1`. Only in a type's `visuals`, or the body of a `view`.
#[repr(C)]
pub struct MqDrawTable {
    pub size: u32,
    pub model: unsafe extern "C" fn(ctx: *mut MqContext, model: *const MqModelVisual) -> MqStatus,
    pub light: unsafe extern "C" fn(ctx: *mut MqContext, light: *const MqLight) -> MqStatus,
    pub camera: unsafe extern "C" fn(ctx: *mut MqContext, camera: *const MqCamera) -> MqStatus,
    /// A Phosphor icon of constant size at the object's position, which can be clicked. `colour` is four numbers.
    pub sprite: unsafe extern "C" fn(ctx: *mut MqContext, icon: MqText, colour: *const f64) -> MqStatus,
    pub lines: unsafe extern "C" fn(ctx: *mut MqContext, lines: *const MqLines) -> MqStatus,
    /// Triangles that the plugin has made. `look` places and colours them; its `asset` and the mesh's `material` are
    /// ignored.
    pub mesh: unsafe extern "C" fn(ctx: *mut MqContext, mesh: *const MqMesh, look: *const MqModelVisual) -> MqStatus,
}
