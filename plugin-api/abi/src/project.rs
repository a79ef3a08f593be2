//! The project's folders and assets.

/// `mq.project/1`.
#[repr(C)]
pub struct MqProjectTable {
    pub size: u32,
}
