//! Writing a field's changes to the selection, with a slide or a stretch of typing as one undo step.

use std::collections::HashSet;

use maquette_sdk::Response;
use maquette_sdk::model::Key;
use maquette_sdk::prelude::*;

use crate::change::carry;
use crate::sheet::{Field, Part};

/// The field that is being dragged or typed in.
struct Held {
    name: Key,
    gesture: Gesture,
    /// Whether it was still held on this frame.
    seen: bool,
}

/// The objects that the fields on show belong to. Only [`retarget`](Self::retarget) changes them, so text that is
/// committed by a click on another object still goes to the object that it was typed for.
#[derive(Default)]
pub struct Editing {
    selection: Vec<Id>,
    space: Space,
    /// Counts targets. Widgets have it in their ids, so none carries focus or half-typed text over to the next.
    generation: u64,
    held: Option<Held>,
}

impl Editing {
    pub fn selection(&self) -> &[Id] {
        &self.selection
    }

    pub fn widget_id(&self, name: &str) -> String {
        format!("{}/{name}", self.generation)
    }

    pub fn retarget(&mut self, editor: Editor<'_>, selection: Vec<Id>, space: Space) -> Result {
        if selection == self.selection && space == self.space {
            return Ok(());
        }
        (self.selection, self.space, self.generation) = (selection, space, self.generation + 1);
        self.commit(editor)
    }

    /// Acts on what was done to a field's editor, which now shows `value`.
    pub fn respond(&mut self, editor: Editor<'_>, field: &Field, value: &Value, response: Response) -> Result {
        let name = field.property.name;
        if response.cancelled() {
            return self.held.take_if(|held| held.name == name).map_or(Ok(()), |held| held.gesture.cancel(editor));
        }
        if let Some(held) = self.held.as_mut().filter(|held| held.name == name) {
            held.seen = response.held();
        }
        if !response.changed() {
            return Ok(());
        }
        let label = format!("Set {}", field.property.label().to_lowercase());
        if self.held.as_ref().is_none_or(|held| held.name != name) {
            self.commit(editor)?;
            if response.held() {
                self.held = Some(Held { name, gesture: Gesture::begin(editor, &label)?, seen: true });
            }
        }
        let write = || self.write(editor, field, value);
        match &self.held {
            Some(held) => held.gesture.update(editor, write).map(drop),
            None => editor.transact(&label, write),
        }
    }

    /// Ends the gesture of a field that was let go, or is no longer drawn.
    pub fn end_frame(&mut self, editor: Editor<'_>) -> Result {
        let released = self.held.take_if(|held| !std::mem::take(&mut held.seen));
        released.map_or(Ok(()), |held| held.gesture.commit(editor))
    }

    pub fn reset(&self, editor: Editor<'_>, field: &Field) -> Result {
        let verb = if field.part == Part::Custom { "Remove" } else { "Reset" };
        let ids: Vec<Id> = self.owners(editor, field).into_iter().map(|(id, _)| id).collect();
        let label = format!("{verb} {}", field.property.label().to_lowercase());
        editor.transact(&label, || editor.reset(&ids, &field.property.name))
    }

    fn commit(&mut self, editor: Editor<'_>) -> Result {
        self.held.take().map_or(Ok(()), |held| held.gesture.commit(editor))
    }

    fn write(&self, editor: Editor<'_>, field: &Field, value: &Value) -> Result {
        let mut owners = self.owners(editor, field);
        if self.space == Space::World && field.part == Part::Pose {
            // Parents go first, or they would carry their children away from what was just set.
            let roots: HashSet<Id> = editor.selection_roots().into_iter().collect();
            let depth = |id| std::iter::successors(Some(id), |&id| editor.object(id).info()?.parent).count();
            owners.sort_by_cached_key(|&(id, _)| if roots.contains(&id) { 0 } else { depth(id) });
        }
        let name = &field.property.name;
        owners.iter().try_for_each(|(id, old)| editor.set(&[*id], name, carry(&field.value, value, old), self.space))
    }

    /// The selected objects that have the property and can be edited, with their values.
    fn owners(&self, editor: Editor<'_>, field: &Field) -> Vec<(Id, Value)> {
        let owner = |&id: &Id| {
            let object = editor.object(id);
            let value = object.value_in(&field.property.name, Some(field.value.kind()), self.space)?;
            (field.part == Part::Name || !object.info()?.placeholder).then_some((id, value))
        };
        self.selection.iter().filter_map(owner).collect()
    }
}
