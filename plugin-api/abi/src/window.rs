//! Tool windows.

use crate::{MqCallback, MqText, MqTexts};

/// Where a window goes in the default layout.
pub type MqPlace = u32;
pub const MQ_PLACE_RIGHT: MqPlace = 0;
pub const MQ_PLACE_LEFT: MqPlace = 1;
pub const MQ_PLACE_BOTTOM: MqPlace = 2;
/// Behind the viewport.
pub const MQ_PLACE_CENTRE: MqPlace = 3;

/// It is not in the default layout.
pub const MQ_WINDOW_CLOSED: u32 = 1 << 0;
/// It is the front tab of its place in the default layout.
pub const MQ_WINDOW_IN_FRONT: u32 = 1 << 1;

/// A tool window. The command `window.` followed by its id opens it and brings it to the front.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqWindow {
    pub size: u32,
    /// `MQ_WINDOW_` bits.
    pub flags: u32,
    pub id: MqText,
    pub title: MqText,
    pub icon: MqText,
    pub place: MqPlace,
    /// The occasions on which it comes to the front: `conflicts`, `breakpoint` or `failed_test`. The editor ignores any
    /// that it does not know.
    pub occasions: MqTexts,
    /// Draws it through `mq.ui/1`, on each frame that it is visible. May edit.
    pub draw: MqCallback,
}
