//! The project's folders and assets.

use crate::{MqContext, MqStatus, MqText, MqValueSink};

/// `mq.project/1`. Main thread. Every path is absolute.
#[repr(C)]
pub struct MqProjectTable {
    pub size: u32,
    /// Gives each folder that assets are looked for in, as text. The first is the project's, or the scene's if it is
    /// in no project. An untitled scene in no project has none.
    pub folders: unsafe extern "C" fn(ctx: *mut MqContext, sink: MqValueSink) -> MqStatus,
    /// Gives each asset of a kind, such as `model`, or of every kind for empty text: the built-in ones, and then those
    /// in the folders.
    pub assets: unsafe extern "C" fn(ctx: *mut MqContext, kind: MqText, sink: MqValueSink) -> MqStatus,
    /// Fills `revision` with a number that changes whenever an asset, or what a watched folder holds, may have.
    pub revision: unsafe extern "C" fn(ctx: *mut MqContext, revision: *mut u64) -> MqStatus,
    /// Watches what is directly in a folder, until the revision next changes.
    pub watch: unsafe extern "C" fn(ctx: *mut MqContext, folder: MqText) -> MqStatus,
    /// Gives each piece of a model that can be placed by itself, as a map with `asset` and `label`. `MQ_NOTHING` while
    /// the model loads; a window is drawn again when it has.
    pub pieces: unsafe extern "C" fn(ctx: *mut MqContext, asset: MqText, sink: MqValueSink) -> MqStatus,
}
