//! Long work in the background.

/// `mq.task/1`.
#[repr(C)]
pub struct MqTaskTable {
    pub size: u32,
}
