//! Model loaders. What one hands over is drawn, picked, counted and previewed with no more help.

use std::ffi::c_void;

use crate::{MqBone, MqBytes, MqContext, MqFollows, MqJoint, MqStatus, MqText, MqTexts, MqTrack};

#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqLoader {
    pub size: u32,
    pub id: MqText,
    /// How its files' names end, in lower case, such as `.glb`.
    pub endings: MqTexts,
    /// Assets that it makes with no file, such as `builtin:cube`.
    pub builtins: MqTexts,
    pub user: *mut c_void,
    /// Describes one model through `mq.loader/1`. `path` is absolute, or one of `builtins` with no `bytes`. It runs
    /// on any thread, perhaps several at once, and cannot reach the open scene.
    pub load:
        Option<unsafe extern "C" fn(user: *mut c_void, ctx: *mut MqContext, path: MqText, bytes: MqBytes) -> MqStatus>,
    /// The kind of asset that it reads: `model`, which empty also means, `material` or `image`. A material is the first
    /// one of a model whose meshes are only its preview. The image `file` is a model's first, and `file#image/N` the
    /// one at index N.
    pub asset_kind: MqText,
}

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

#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqPlacement {
    /// The number of a mesh.
    pub mesh: u32,
    /// The X, Y and Z axes and then the translation.
    pub model_from_mesh: [f64; 12],
}

/// `mq.loader/1`. On the thread of a loader's `load`. Images, materials, meshes, bones and skins are each numbered from
/// 1, in the order that they are added.
#[repr(C)]
pub struct MqLoaderTable {
    pub size: u32,
    pub add_image: unsafe extern "C" fn(ctx: *mut MqContext, image: *const MqImage) -> MqStatus,
    pub add_material: unsafe extern "C" fn(ctx: *mut MqContext, material: *const MqMaterial) -> MqStatus,
    pub add_mesh: unsafe extern "C" fn(ctx: *mut MqContext, mesh: *const MqMesh) -> MqStatus,
    /// Says what the reference `file#name` shows, or the whole file for an empty name. A model that adds no fragment
    /// shows each of its meshes once.
    pub add_fragment: unsafe extern "C" fn(
        ctx: *mut MqContext,
        name: MqText,
        placements: *const MqPlacement,
        count: usize,
    ) -> MqStatus,
    /// Lists a fragment in the resource browser, as a piece that can be placed by itself.
    pub add_piece: unsafe extern "C" fn(ctx: *mut MqContext, fragment: MqText, label: MqText) -> MqStatus,
    /// Names another file that was read for the model, by its absolute path. The model then reloads when that file
    /// changes, and the two are not moved apart. Images need not be named again.
    pub add_file: unsafe extern "C" fn(ctx: *mut MqContext, path: MqText) -> MqStatus,
    pub add_bone: unsafe extern "C" fn(ctx: *mut MqContext, bone: *const MqBone) -> MqStatus,
    /// At most 1,024 joints.
    pub add_skin: unsafe extern "C" fn(ctx: *mut MqContext, joints: *const MqJoint, count: usize) -> MqStatus,
    pub add_clip: unsafe extern "C" fn(
        ctx: *mut MqContext,
        name: MqText,
        seconds: f32,
        tracks: *const MqTrack,
        count: usize,
    ) -> MqStatus,
    /// Says what moves each placement of a fragment. `fragment_from_rig` is twelve numbers, as in a placement, that
    /// take the space of the root bones to the fragment's.
    pub bind: unsafe extern "C" fn(
        ctx: *mut MqContext,
        fragment: MqText,
        fragment_from_rig: *const f64,
        follows: *const MqFollows,
        count: usize,
    ) -> MqStatus,
}
