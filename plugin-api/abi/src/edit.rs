//! Changing the open scene.

use crate::{MqBytes, MqCallback, MqContext, MqEntries, MqId, MqIdSink, MqIds, MqSpace, MqStatus, MqText, MqValue};

/// Names a drag, stroke or slide in progress. Never zero.
pub type MqGesture = u64;

/// `mq.edit/1`. Main thread, in a context that may edit. Outside a transaction each call is one undo step. A call
/// that fails changes nothing.
#[repr(C)]
pub struct MqEditTable {
    pub size: u32,
    /// Sets a property on each object, by way of its type. A property that the type does not declare becomes a
    /// custom one. A null `value` resets the property to its default, or removes a custom one. An asset may be given
    /// as an absolute path.
    pub set: unsafe extern "C" fn(
        ctx: *mut MqContext,
        ids: MqIds,
        name: MqText,
        value: *const MqValue,
        space: MqSpace,
    ) -> MqStatus,
    /// Writes straight to the record, or removes the value if `value` is null. For a type's `set` and `migrate`.
    pub store: unsafe extern "C" fn(ctx: *mut MqContext, id: MqId, name: MqText, value: *const MqValue) -> MqStatus,
    /// Adds an object as the last child of `parent`, and sets `properties` on it. `id` may be null.
    pub create: unsafe extern "C" fn(
        ctx: *mut MqContext,
        type_id: MqText,
        parent: MqId,
        properties: MqEntries,
        id: *mut MqId,
    ) -> MqStatus,
    /// Deletes objects and everything inside them. (`delete` is a word of C++.)
    pub remove: unsafe extern "C" fn(ctx: *mut MqContext, ids: MqIds) -> MqStatus,
    /// Copies objects and everything inside them, and gives the copies' ids in the same order. A copy that has a
    /// position gets a numbered name, such as `Crate 2`.
    pub duplicate: unsafe extern "C" fn(ctx: *mut MqContext, ids: MqIds, sink: MqIdSink) -> MqStatus,
    /// Moves objects into `parent`, ahead of its child `before` or else last. They keep their place in the world.
    pub reparent: unsafe extern "C" fn(ctx: *mut MqContext, ids: MqIds, parent: MqId, before: MqId) -> MqStatus,
    /// Changes an object's type and keeps its values.
    pub retype: unsafe extern "C" fn(ctx: *mut MqContext, id: MqId, type_id: MqText, version: u32) -> MqStatus,
    /// Replaces the selection. By itself this is no undo step.
    pub select: unsafe extern "C" fn(ctx: *mut MqContext, ids: MqIds) -> MqStatus,
    /// Runs `body` as one undo step, and rolls all of it back if it fails. Transactions nest.
    pub transact: unsafe extern "C" fn(ctx: *mut MqContext, label: MqText, body: MqCallback) -> MqStatus,
    /// Starts an undo step that lasts many frames. Esc and undo cancel it, and any other edit commits it.
    pub begin_gesture: unsafe extern "C" fn(ctx: *mut MqContext, label: MqText, gesture: *mut MqGesture) -> MqStatus,
    /// Runs `body` as part of the gesture, or gives `MQ_NOTHING` if the gesture is over.
    pub update_gesture: unsafe extern "C" fn(ctx: *mut MqContext, gesture: MqGesture, body: MqCallback) -> MqStatus,
    /// Commits the gesture, or cancels it if `commit` is 0. `MQ_NOTHING` if it was already over.
    pub end_gesture: unsafe extern "C" fn(ctx: *mut MqContext, gesture: MqGesture, commit: u32) -> MqStatus,
    /// Adds an object that shows an asset, of whichever type takes drops of its kind. `id` may be null.
    pub create_from_asset:
        unsafe extern "C" fn(ctx: *mut MqContext, asset: MqText, parent: MqId, id: *mut MqId) -> MqStatus,
    /// Replaces or makes the file at an absolute path, at once and atomically, as part of the undo step. Null `bytes`
    /// delete it. Undo leaves a file alone if someone else has changed it since.
    pub write_file: unsafe extern "C" fn(ctx: *mut MqContext, path: MqText, bytes: *const MqBytes) -> MqStatus,
    /// Says which command, with which map of arguments, would do the last step again. Call it when a gesture ends. A
    /// command that edits is remembered without this.
    pub set_repeat: unsafe extern "C" fn(ctx: *mut MqContext, command: MqText, arguments: *const MqValue) -> MqStatus,
}
