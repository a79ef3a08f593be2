//! Gizmos and viewport tools: pointer and camera in, drawing and edits out.

use std::ffi::c_void;

use crate::{MqCallback, MqContext, MqHit, MqId, MqPointerFlags, MqStatus, MqText};

/// It runs only while it is in hand, and then no other tool does. The editor adds the command `tool.` followed by its
/// id, which takes it up or puts it down, or does as the bool argument `on` says. Esc and `tool.none` put it down.
pub const MQ_TOOL_MODAL: u32 = 1 << 0;
/// While the modal tool is in hand the right button is given to it as the left is, and neither moves the camera nor
/// opens a menu.
pub const MQ_TOOL_RIGHT_BUTTON: u32 = 1 << 1;

/// The modal tool has just been taken up, and should drop whatever it had half done.
pub const MQ_VIEWPORT_FRESH: u32 = 1 << 0;

/// One viewport on one frame. Points on screen are measured from its top left corner.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqViewport {
    pub size: u32,
    /// `MQ_VIEWPORT_` bits.
    pub flags: u32,
    /// Tells viewports apart.
    pub id: u64,
    /// Column by column.
    pub view_from_world: [f64; 16],
    /// Column by column, with depth from -1 to 1.
    pub clip_from_view: [f64; 16],
    /// In points.
    pub extent: [f64; 2],
    pub pixels_per_point: f64,
    pub pointer_flags: MqPointerFlags,
    pub pointer: [f64; 2],
    /// The ray through the pointer, in world space.
    pub ray_origin: [f64; 3],
    pub ray_direction: [f64; 3],
}

/// A gizmo, or a tool that the designer takes up.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqTool {
    pub size: u32,
    /// `MQ_TOOL_` bits.
    pub flags: u32,
    pub id: MqText,
    pub user: *mut c_void,
    /// Called for each viewport on each frame. May edit. Return `MQ_OK` to claim the pointer and `MQ_NOTHING` to leave
    /// it. A claim as the button goes down captures the pointer up to and including the frame on which it comes up,
    /// and that click selects nothing.
    pub update:
        Option<unsafe extern "C" fn(user: *mut c_void, ctx: *mut MqContext, viewport: *const MqViewport) -> MqStatus>,
    /// This and the next three describe a modal tool's command.
    pub label: MqText,
    pub icon: MqText,
    pub shortcut: MqText,
    /// How to use it, which is also shown while it is in hand.
    pub help: MqText,
    /// Optional. Draws a row of options above the viewports through `mq.ui/1`, whenever the tool runs. May edit.
    pub options: MqCallback,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqScreenVertex {
    /// In points.
    pub position: [f32; 2],
    /// sRGB, with alpha premultiplied.
    pub colour: [u8; 4],
}

/// `mq.tool/1`. Only in a tool's `update`. It draws on top of the scene. Colours are four numbers: sRGB and alpha.
#[repr(C)]
pub struct MqToolTable {
    pub size: u32,
    pub triangles: unsafe extern "C" fn(
        ctx: *mut MqContext,
        vertices: *const MqScreenVertex,
        vertex_count: usize,
        indices: *const u32,
        index_count: usize,
    ) -> MqStatus,
    /// A line between two points in the world, each three numbers. `width` is in points.
    pub line: unsafe extern "C" fn(
        ctx: *mut MqContext,
        from: *const f64,
        to: *const f64,
        colour: *const f64,
        width: f64,
    ) -> MqStatus,
    /// A small label with its top left corner at `x`, `y`.
    pub label: unsafe extern "C" fn(ctx: *mut MqContext, x: f64, y: f64, text: MqText) -> MqStatus,
    /// The first triangle along a ray, or `MQ_NOTHING`. `origin` and `direction` are three numbers each.
    pub pick: unsafe extern "C" fn(
        ctx: *mut MqContext,
        origin: *const f64,
        direction: *const f64,
        hit: *mut MqHit,
    ) -> MqStatus,
    /// As `pick`, but through everything other than `object`.
    pub pick_object: unsafe extern "C" fn(
        ctx: *mut MqContext,
        object: MqId,
        origin: *const f64,
        direction: *const f64,
        hit: *mut MqHit,
    ) -> MqStatus,
    /// Shows a model or prefab in the scene until the next update, without adding an object. Nothing picks it.
    /// `world_from_asset` is twelve numbers: the X, Y and Z axes and then the translation.
    pub ghost: unsafe extern "C" fn(
        ctx: *mut MqContext,
        asset: MqText,
        world_from_asset: *const f64,
        tint: *const f64,
    ) -> MqStatus,
}
