//! Messages and errors.

use crate::{MqContext, MqStatus, MqText, MqValueSink};

pub type MqLevel = u32;
pub const MQ_LEVEL_INFO: MqLevel = 0;
pub const MQ_LEVEL_WARNING: MqLevel = 1;
pub const MQ_LEVEL_ERROR: MqLevel = 2;

/// `mq.log/1`. Any context, on its own thread.
#[repr(C)]
pub struct MqLogTable {
    pub size: u32,
    /// Writes to the console. A warning while a file is read or written becomes a warning about that file.
    pub write: unsafe extern "C" fn(ctx: *mut MqContext, level: MqLevel, message: MqText) -> MqStatus,
    /// Sets the context's failure message and returns `MQ_FAILED`, for the callback to return. A callback that
    /// passes on the failure of one of the editor's functions need not call this.
    pub fail: unsafe extern "C" fn(ctx: *mut MqContext, message: MqText) -> MqStatus,
    /// Gives the context's failure message as text.
    pub failure: unsafe extern "C" fn(ctx: *mut MqContext, sink: MqValueSink) -> MqStatus,
}
