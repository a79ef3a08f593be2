//! Flat drawing, in a window's canvas or over a viewport. Y is down.

use crate::{MqBytes, MqContext, MqPointerFlags, MqStatus, MqText};

/// The wheel scrolls it, the wheel with Ctrl zooms, and the middle button pans.
pub const MQ_FRAMING_MOVABLE: u32 = 1 << 0;
/// The bounds fill its width, from the top down, however tall they are.
pub const MQ_FRAMING_FIT_WIDTH: u32 = 1 << 1;
/// The bounds fill it both ways, as a timeline does, and zooming acts on X alone.
pub const MQ_FRAMING_STRETCHED: u32 = 1 << 2;

/// How much room a canvas takes, and what it shows until the designer moves it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqFraming {
    pub size: u32,
    /// `MQ_FRAMING_` bits.
    pub flags: u32,
    /// Left, top, right and bottom, in the canvas's own units. All zero for points from its top left corner.
    pub bounds: [f64; 4],
    /// In points, or 0 for all the room that is left.
    pub height: f64,
}

/// One canvas on one frame. Set `size` before passing one to be filled.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqCanvasView {
    pub size: u32,
    /// A press captures the pointer up to and including the frame on which the button comes up.
    pub pointer_flags: MqPointerFlags,
    /// In points.
    pub extent: [f64; 2],
    /// The place that is at its top left corner, in its own units.
    pub corner: [f64; 2],
    /// How many points a unit covers, across and down.
    pub zoom: [f64; 2],
    /// In its own units.
    pub pointer: [f64; 2],
}

/// Colours are sRGB and alpha, and all zero for none.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqInk {
    pub size: u32,
    pub fill_colour: [f64; 4],
    pub line_colour: [f64; 4],
    /// In points, at any zoom.
    pub line_width: f64,
}

/// Its pixels are blended when it is magnified. Otherwise they stay crisp.
pub const MQ_PICTURE_SMOOTH: u32 = 1 << 0;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqPicture {
    pub size: u32,
    /// `MQ_PICTURE_` bits.
    pub flags: u32,
    /// An image asset, which is chequered if it cannot be read. If it is empty, `rgba` serves.
    pub asset: MqText,
    /// Four bytes for each pixel, top row first. They are uploaded again only when they differ.
    pub rgba: MqBytes,
    /// Pixels in a row of `rgba`.
    pub width: u32,
    /// Multiplies its colours. All zero for no tint.
    pub tint: [f64; 4],
}

/// A part of a picture, and where it goes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqPatch {
    /// Left, top, right and bottom, in pixels. All zero for the whole picture.
    pub source: [f64; 4],
    /// X and Y of where the part's top left, top right, bottom right and bottom left corners go.
    pub corners: [f64; 8],
}

/// `mq.canvas/1`. Only in the body of a window's `canvas`, in its units, or in a tool's `update`, in points. What is
/// drawn later covers what was drawn before. `points` is X and Y for each of `count` points.
#[repr(C)]
pub struct MqCanvasTable {
    pub size: u32,
    /// A line through the points.
    pub line:
        unsafe extern "C" fn(ctx: *mut MqContext, points: *const f64, count: usize, ink: *const MqInk) -> MqStatus,
    /// A closed shape, which need not be convex.
    pub polygon:
        unsafe extern "C" fn(ctx: *mut MqContext, points: *const f64, count: usize, ink: *const MqInk) -> MqStatus,
    /// A disc whose `radius` is in points, at any zoom.
    pub dot: unsafe extern "C" fn(ctx: *mut MqContext, x: f64, y: f64, radius: f64, ink: *const MqInk) -> MqStatus,
    /// Small text with its top left corner at `x`, `y`. `colour` is four numbers, all zero for the theme's.
    pub text: unsafe extern "C" fn(ctx: *mut MqContext, x: f64, y: f64, text: MqText, colour: *const f64) -> MqStatus,
    pub image: unsafe extern "C" fn(
        ctx: *mut MqContext,
        picture: *const MqPicture,
        patches: *const MqPatch,
        count: usize,
    ) -> MqStatus,
}
