//! An edit that lasts many frames and is one undo step.

use maquette_abi::MqGesture;

use crate::call::{lend, tables};
use crate::{Editor, Result};

/// A drag, stroke or slide in progress. Keep it between frames.
///
/// The editor ends it early if the designer presses Esc or undoes, which cancels it, or makes another edit, which
/// commits it. [`update`](Self::update) then does nothing, so the rest of the drag has no effect.
#[derive(Debug, PartialEq, Eq)]
pub struct Gesture(MqGesture);

impl Gesture {
    /// Starts an undo step with this label.
    pub fn begin(editor: Editor<'_>, label: &str) -> Result<Self> {
        let mut gesture = 0;
        // SAFETY: the context is valid.
        editor.0.done(unsafe { (tables().edit.begin_gesture)(editor.0.raw, lend(label), &mut gesture) })?;
        Ok(Self(gesture))
    }

    /// Runs `body` as part of the gesture. False, with `body` not run, if the gesture is over.
    pub fn update(&self, editor: Editor<'_>, body: impl FnOnce() -> Result) -> Result<bool> {
        // SAFETY: the context is valid, and the callback outlasts the call.
        let update = |body| unsafe { (tables().edit.update_gesture)(editor.0.raw, self.0, body) };
        Ok(editor.0.scoped(|_| body(), update)?.is_some())
    }

    /// Keeps its edits.
    pub fn commit(self, editor: Editor<'_>) -> Result {
        self.end(editor, true)
    }

    /// Takes its edits back.
    pub fn cancel(self, editor: Editor<'_>) -> Result {
        self.end(editor, false)
    }

    fn end(self, editor: Editor<'_>, commit: bool) -> Result {
        // SAFETY: the context is valid.
        editor.0.done(unsafe { (tables().edit.end_gesture)(editor.0.raw, self.0, commit.into()) })
    }
}
