//! Exporters: formats that write a scene as a game needs it, with nothing left to resolve.

use crate::{MqBytes, MqCamera, MqContext, MqEntries, MqLight, MqMaterial, MqMesh, MqRecord, MqStatus, MqText};

/// The scene as a whole. Objects, models, meshes, materials and images are each numbered from 1 to their count.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqExportScene {
    pub size: u32,
    /// 1 if Z is up, and 0 if Y is. Everything listed is already in this space.
    pub z_up: u32,
    /// 1 or 0.
    pub left_handed: u32,
    /// How long one unit is, in metres.
    pub unit: f64,
    /// Its file's name, with no ending.
    pub name: MqText,
    /// A value for each of the format's options. An asset is an absolute path, or empty.
    pub options: MqEntries,
    pub object_count: u32,
    pub model_count: u32,
    pub mesh_count: u32,
    pub material_count: u32,
    pub image_count: u32,
}

/// One use of a model.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqExportPlacement {
    pub size: u32,
    /// The number of a model.
    pub model: u32,
    /// The X, Y and Z axes and then the translation.
    pub object_from_model: [f64; 12],
}

/// An object. They are numbered in the order of the scene tree, each before its children.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqExportObject {
    pub size: u32,
    /// The number of its parent, or 0 at the root.
    pub parent: u32,
    /// With every default filled in. Each reference is one id, of an object that is listed.
    pub record: *const MqRecord,
    /// The name of the prefab whose objects are its children, or empty.
    pub prefab: MqText,
    /// The X, Y and Z axes and then the translation.
    pub world_from_object: [f64; 12],
    pub placements: *const MqExportPlacement,
    pub placement_count: usize,
    /// Lights and cameras face what -Z has become: +Z if left-handed with Y up, +Y if right-handed with Z up, and -Y
    /// if left-handed with Z up.
    pub lights: *const MqLight,
    pub light_count: usize,
    pub cameras: *const MqCamera,
    pub camera_count: usize,
}

/// One use of a mesh.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqExportPiece {
    pub size: u32,
    /// The number of a mesh.
    pub mesh: u32,
    /// The number of a material.
    pub material: u32,
    /// The X, Y and Z axes and then the translation.
    pub model_from_mesh: [f64; 12],
}

/// Triangles that any number of objects draw.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqExportModel {
    pub size: u32,
    /// Where it came from, spelled as in records. Empty for triangles that a plugin has made.
    pub asset: MqText,
    /// None if the asset could not be read.
    pub pieces: *const MqExportPiece,
    pub piece_count: usize,
    /// The same reference with an absolute path, for an exporter that reads more from the file, such as its clips. A
    /// model with bones is given as it rests.
    pub source: MqText,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqExportImage {
    pub size: u32,
    /// A name for its file that follows from its bytes, and ends in `.png` or `.jpg`.
    pub name: MqText,
    /// The contents of that file.
    pub bytes: MqBytes,
}

/// `mq.export/1`. On the thread of a format's `export_scene`, which writes its file with `mq.format/1`'s `output` and
/// logs a warning for whatever it cannot hold. Set `size` in each `out`. What a function puts there is valid until
/// that same function is next called.
#[repr(C)]
pub struct MqExportTable {
    pub size: u32,
    pub scene: unsafe extern "C" fn(ctx: *mut MqContext, out: *mut MqExportScene) -> MqStatus,
    pub object: unsafe extern "C" fn(ctx: *mut MqContext, number: u32, out: *mut MqExportObject) -> MqStatus,
    pub model: unsafe extern "C" fn(ctx: *mut MqContext, number: u32, out: *mut MqExportModel) -> MqStatus,
    /// No two meshes are equal. A mesh's `material` is 0, since each piece gives it one.
    pub mesh: unsafe extern "C" fn(ctx: *mut MqContext, number: u32, out: *mut MqMesh) -> MqStatus,
    /// Tints are in the materials already, and repeats and mappings in the meshes' texture coordinates.
    pub material: unsafe extern "C" fn(ctx: *mut MqContext, number: u32, out: *mut MqMaterial) -> MqStatus,
    pub image: unsafe extern "C" fn(ctx: *mut MqContext, number: u32, out: *mut MqExportImage) -> MqStatus,
    /// Writes a companion file. `name` is relative to the main file's folder, with `/` and no `..`.
    pub add_file: unsafe extern "C" fn(ctx: *mut MqContext, name: MqText, bytes: MqBytes) -> MqStatus,
}
