//! The node-graph widget.

/// `mq.graph/1`.
#[repr(C)]
pub struct MqGraphTable {
    pub size: u32,
}
