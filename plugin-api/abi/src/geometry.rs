//! Meshes, materials and images, as loaders give them and exporters take them.

use crate::{MqBytes, MqText};

/// A file at the absolute `path`; or else `bytes`, which are RGBA rows from the top if `width` is not 0, and the
/// contents of a PNG, JPEG, TGA, BMP or WebP file if it is.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqImage {
    pub size: u32,
    pub width: u32,
    pub path: MqText,
    pub bytes: MqBytes,
}

pub type MqWrap = u32;
pub const MQ_WRAP_REPEAT: MqWrap = 0;
pub const MQ_WRAP_CLAMP: MqWrap = 1;
pub const MQ_WRAP_MIRROR: MqWrap = 2;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqTexture {
    /// The number of an image, or 0 for no texture.
    pub image: u32,
    pub wrap_u: MqWrap,
    pub wrap_v: MqWrap,
    /// 1 if magnified pixels stay crisp.
    pub nearest: u32,
}

pub const MQ_MATERIAL_DOUBLE_SIDED: u32 = 1 << 0;
pub const MQ_MATERIAL_UNLIT: u32 = 1 << 1;
/// Nothing is drawn where alpha is below `alpha_cutoff`.
pub const MQ_MATERIAL_MASK: u32 = 1 << 2;
pub const MQ_MATERIAL_BLEND: u32 = 1 << 3;
/// A team's colour tints it.
pub const MQ_MATERIAL_TEAM: u32 = 1 << 4;

/// Metallic-roughness, as in glTF. Colours are linear.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqMaterial {
    pub size: u32,
    /// `MQ_MATERIAL_` bits.
    pub flags: u32,
    pub base_colour: [f32; 4],
    pub emissive: [f32; 3],
    pub metallic: f32,
    pub roughness: f32,
    pub alpha_cutoff: f32,
    pub base_texture: MqTexture,
    pub emissive_texture: MqTexture,
    pub normal_texture: MqTexture,
    pub metallic_roughness_texture: MqTexture,
    /// How often its images repeat in one unit of a mesh's U and V. 0 means 1.
    pub repeat: [f32; 2],
}

/// Triangles with one material, anticlockwise from the front.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqMesh {
    pub size: u32,
    /// The number of a material, or 0 for plain white.
    pub material: u32,
    pub vertex_count: usize,
    /// Three for each vertex.
    pub positions: *const f32,
    /// Three for each vertex, or null for flat shading.
    pub normals: *const f32,
    /// Two for each vertex, from the image's top left, or null.
    pub uvs: *const f32,
    /// Linear RGBA for each vertex, or null.
    pub colours: *const f32,
    /// Three for each triangle.
    pub indices: *const u32,
    pub index_count: usize,
    /// Four for each vertex, each a place in a skin's list of joints from 0, or null.
    pub joints: *const u16,
    /// The share of each of those, or null.
    pub weights: *const f32,
}
