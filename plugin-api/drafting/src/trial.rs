//! An edit that is shown for real while the pointer decides it.

use maquette_sdk::prelude::*;

/// One undo step that is made afresh whenever what it should do changes, so a tool needs only the edit that its
/// command makes, and no way to adjust it.
pub struct Trial<T> {
    label: &'static str,
    gesture: Gesture,
    tried: Option<T>,
}

impl<T: PartialEq> Trial<T> {
    /// Starts a step with this label, which does nothing yet.
    pub fn begin(editor: Editor<'_>, label: &'static str) -> Result<Self> {
        Ok(Self { label, gesture: Gesture::begin(editor, label)?, tried: None })
    }

    /// What it does now.
    pub fn tried(&self) -> Option<&T> {
        self.tried.as_ref()
    }

    /// False once the designer has cancelled it or made another edit.
    pub fn is_open(&self, editor: Editor<'_>) -> Result<bool> {
        self.gesture.update(editor, || Ok(()))
    }

    /// Takes back what it did and does `edit`, unless `wanted` is what it does already. `None` if it is over.
    pub fn attempt(self, editor: Editor<'_>, wanted: T, edit: impl FnOnce(&T) -> Result) -> Result<Option<Self>> {
        if !self.is_open(editor)? {
            return Ok(None);
        }
        if self.tried.as_ref() == Some(&wanted) {
            return Ok(Some(self));
        }
        self.gesture.cancel(editor)?;
        let gesture = Gesture::begin(editor, self.label)?;
        match gesture.update(editor, || edit(&wanted)) {
            Ok(_) => Ok(Some(Self { label: self.label, gesture, tried: Some(wanted) })),
            Err(error) => gesture.cancel(editor).and(Err(error)),
        }
    }

    /// Keeps it.
    pub fn commit(self, editor: Editor<'_>) -> Result {
        self.gesture.commit(editor)
    }

    /// Takes it back.
    pub fn cancel(self, editor: Editor<'_>) -> Result {
        self.gesture.cancel(editor)
    }
}
