//! Asking where the scene's triangles are.

use std::ffi::c_void;

use crate::{MqContext, MqId, MqIdSink, MqIds, MqStatus, MqText};

/// Receives triangles in one or more batches, as nine numbers each: three corners, anticlockwise from the front.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqTriangleSink {
    pub user: *mut c_void,
    pub put: Option<unsafe extern "C" fn(user: *mut c_void, corners: *const f64, triangle_count: usize)>,
}

/// Set `size` before passing one to be filled. The editor writes no more than that.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqHit {
    pub size: u32,
    pub object: MqId,
    pub point: [f64; 3],
    /// Faces the ray.
    pub normal: [f64; 3],
    /// The mesh's own texture coordinates there, before any `image_from_uv`.
    pub uv: [f64; 2],
    /// How far `point` moves in the world for each unit of U. All zero if the triangle has no usable coordinates.
    pub along_u: [f64; 3],
    /// The same for V.
    pub along_v: [f64; 3],
}

/// `mq.space/1`. Main thread, but not in a type's functions. Everything is in world space, and is about what is drawn:
/// a hidden object, or a model that is still loading, takes no room. A box is six numbers, its least corner first.
#[repr(C)]
pub struct MqSpaceTable {
    pub size: u32,
    /// Fills `bounds` with the box around objects and everything inside them, or gives `MQ_NOTHING`.
    pub bounds: unsafe extern "C" fn(ctx: *mut MqContext, ids: MqIds, bounds: *mut f64) -> MqStatus,
    /// The same for a model or prefab, in its own space.
    pub asset_bounds: unsafe extern "C" fn(ctx: *mut MqContext, asset: MqText, bounds: *mut f64) -> MqStatus,
    /// The first solid triangle along a ray, through the objects in `ignored` and everything inside them.
    pub cast: unsafe extern "C" fn(
        ctx: *mut MqContext,
        origin: *const f64,
        direction: *const f64,
        ignored: MqIds,
        hit: *mut MqHit,
    ) -> MqStatus,
    /// Gives one object's own triangles, other than those of guides.
    pub triangles: unsafe extern "C" fn(ctx: *mut MqContext, id: MqId, sink: MqTriangleSink) -> MqStatus,
    /// Fills `point` with the three numbers of where the designer is looking.
    pub focus: unsafe extern "C" fn(ctx: *mut MqContext, point: *mut f64) -> MqStatus,
    /// Gives the objects that are shown as a sprite, which no ray can hit, and are not locked.
    pub sprites: unsafe extern "C" fn(ctx: *mut MqContext, sink: MqIdSink) -> MqStatus,
    /// The first triangle along a ray that a click could select: a guide's too, but not a locked object's.
    pub touch: unsafe extern "C" fn(
        ctx: *mut MqContext,
        origin: *const f64,
        direction: *const f64,
        hit: *mut MqHit,
    ) -> MqStatus,
}
