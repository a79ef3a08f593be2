//! The pointer, as a tool or a canvas sees it.

pub type MqPointerFlags = u32;
/// The pointer is yours to use: it is over the viewport or canvas and nothing else has it, or you have captured it.
pub const MQ_POINTER_HERE: MqPointerFlags = 1 << 0;
/// The left button is down.
pub const MQ_POINTER_DOWN: MqPointerFlags = 1 << 1;
/// The left button went down on this frame.
pub const MQ_POINTER_PRESSED: MqPointerFlags = 1 << 2;
/// Cmd on a Mac.
pub const MQ_POINTER_CTRL: MqPointerFlags = 1 << 3;
pub const MQ_POINTER_SHIFT: MqPointerFlags = 1 << 4;
pub const MQ_POINTER_ALT: MqPointerFlags = 1 << 5;
/// The press on this frame is the second of a double click.
pub const MQ_POINTER_DOUBLE: MqPointerFlags = 1 << 6;
/// The button that is down, or has just come up, is the right one and not the left.
pub const MQ_POINTER_RIGHT: MqPointerFlags = 1 << 7;
