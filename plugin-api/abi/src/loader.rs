//! Model loaders. What one hands over is drawn, picked, counted and previewed with no more help.

use std::ffi::c_void;

use crate::{
    MqBone, MqBytes, MqContext, MqFollows, MqImage, MqJoint, MqMaterial, MqMesh, MqStatus, MqText, MqTexts, MqTrack,
};

/// Reads models, materials or images of one kind of file.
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

/// One use of a mesh.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqPlacement {
    pub size: u32,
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
