//! How an object describes its appearance, in its own space.

use std::ffi::c_void;

use crate::{MqBytes, MqCallback, MqContext, MqCue, MqId, MqMesh, MqStatus, MqText, MqValueSink};

/// An aid for the designer, such as a trigger's volume: unlit, and left out of renders and counts.
pub const MQ_MODEL_GUIDE: u32 = 1 << 0;
/// It is not outlined while its object is selected.
pub const MQ_MODEL_NO_OUTLINE: u32 = 1 << 1;
/// A flat picture: unlit, two-sided, and blended in sRGB. Solid surfaces hide it, and it hides only the flat pictures
/// before it. They are ordered by the place of `flat_layer` in the scene tree, then by `flat_order`, then by their own
/// object's place, and then as they were described.
pub const MQ_MODEL_FLAT: u32 = 1 << 2;
/// A flat picture's pixels are filtered. If not, a triangle shows none from outside its own texture coordinates.
pub const MQ_MODEL_SMOOTH: u32 = 1 << 3;
/// A flat picture adds to what is behind it, as light does.
pub const MQ_MODEL_ADDITIVE: u32 = 1 << 4;

/// One texture of blended ground.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqBlendLayer {
    pub size: u32,
    /// An image. Empty for plain white.
    pub texture: MqText,
    /// sRGB. All zero for no tint.
    pub tint: [f64; 4],
    /// How often it repeats in one unit of the mesh's U and V.
    pub repeat: f64,
}

/// Triangles from an asset, and how they are drawn.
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
    /// sRGB. Multiplies the materials that are marked `MQ_MATERIAL_TEAM`. All zero for none.
    pub team: [f64; 4],
    /// For a flat picture, the object whose place in the tree it takes. Zero for its own.
    pub flat_layer: MqId,
    pub flat_order: f64,
    /// Up to five textures, blended by weights, in place of each base texture.
    pub layers: *const MqBlendLayer,
    pub layer_count: usize,
    /// An image whose red, green, blue and alpha are the shares of the layers after the first, which takes what is
    /// left. It is read at `image_from_uv`. If it is empty, the mesh's colours are the weights.
    pub weights: MqText,
    /// For a made mesh: from 0, matt, to 1, polished.
    pub gloss: f64,
    /// The clips that pose it. With none it has those of its object's property `animation_cues`, or else rests.
    pub cues: *const MqCue,
    pub cue_count: usize,
    /// Puts it on this bone of the nearest earlier model that has bones and is on none. `object_from_model` is then its
    /// place on the bone.
    pub bone: MqText,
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
    /// Metres, or 0 for no limit. For a sky, where its haze hides nearly all.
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

/// Thin lines that only the editor shows.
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

/// An overlay's pixels run into each other.
pub const MQ_OVERLAY_SMOOTH: u32 = 1 << 0;
/// An overlay is an aid for the designer, which is left out of renders and play.
pub const MQ_OVERLAY_GUIDE: u32 = 1 << 1;

/// An image cast along the object's Y axis, and laid by its alpha over every surface but flat pictures and guides.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqOverlay {
    pub size: u32,
    /// `MQ_OVERLAY_` bits.
    pub flags: u32,
    pub image: MqText,
    /// The X and Z of its top left corner.
    pub least: [f64; 2],
    /// The X and Z of its bottom right corner.
    pub most: [f64; 2],
    /// sRGB and alpha. All zero for no tint.
    pub tint: [f64; 4],
}

/// A view, in an object's own space.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqSight {
    pub size: u32,
    /// 0 or 1.
    pub perspective: u32,
    pub eye: [f64; 3],
    /// Steps into the picture, up it and to its right, each one metre long in the world.
    pub forward: [f64; 3],
    pub up: [f64; 3],
    pub right: [f64; 3],
    /// The picture's width and height.
    pub pixels: [f64; 2],
    /// To GL's clip space, column by column.
    pub clip_from_object: [f64; 16],
}

/// A piece of an object's scenery.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqScenicPiece {
    pub size: u32,
    /// Tells it from the object's other pieces.
    pub key: u64,
    /// Differs whenever what `body` would draw does.
    pub version: u64,
    /// The X, Y and Z axes and then the translation. All zero for the identity. Changing it costs nothing.
    pub object_from_piece: [f64; 12],
    /// Describes it through `mq.draw/1`. It is called at once, unless the editor has kept this key and version.
    pub body: MqCallback,
}

/// An image in memory.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqPixels {
    pub size: u32,
    pub width: u32,
    pub height: u32,
    /// sRGB and alpha for each pixel, top row first. The colours are not multiplied by the alpha.
    pub rgba: MqBytes,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqPixelSink {
    pub user: *mut c_void,
    pub put: Option<unsafe extern "C" fn(user: *mut c_void, pixels: *const MqPixels)>,
}

/// `mq.draw/1`. Only in a type's `visuals` or `scenery`, or the body of a piece or a `view`, unless it says otherwise.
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
    pub overlay: unsafe extern "C" fn(ctx: *mut MqContext, overlay: *const MqOverlay) -> MqStatus,
    /// Lists a piece. Only in a type's `scenery`, and not in another piece.
    pub piece: unsafe extern "C" fn(ctx: *mut MqContext, piece: *const MqScenicPiece) -> MqStatus,
    /// Seconds of play, or outside it of the editor's clock.
    pub time: unsafe extern "C" fn(ctx: *mut MqContext, out: *mut f64) -> MqStatus,
    /// Asks to be called again when the time reaches this. One that has passed means every frame.
    pub changes_at: unsafe extern "C" fn(ctx: *mut MqContext, time: f64) -> MqStatus,
    /// Keeps an image, which any texture can then name as `made:PLUGIN/KEY`, with the plugin's id and the key in
    /// decimal. That reference goes to `sink`. With null `pixels`, it gives `MQ_NOTHING` unless it has that version
    /// already. An image that nothing shows may be dropped, so ask before each use. In any callback that can read the
    /// scene.
    pub make_image: unsafe extern "C" fn(
        ctx: *mut MqContext,
        key: u64,
        version: u64,
        pixels: *const MqPixels,
        sink: MqValueSink,
    ) -> MqStatus,
    /// An image asset's pixels, or `MQ_NOTHING` and one warning. When the file changes, everything is described
    /// afresh. Any image reference may end in `#without/N`, which makes the colour 0xRRGGBB = N transparent. In any
    /// callback that can read the scene.
    pub read_image: unsafe extern "C" fn(ctx: *mut MqContext, image: MqText, sink: MqPixelSink) -> MqStatus,
}
