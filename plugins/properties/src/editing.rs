//! Writing a field's changes to the selection, with a slide or a stretch of typing as one undo step.

use std::collections::HashSet;

use maquette_sdk::Response;
use maquette_sdk::model::{Adjustment, Key, Operation};
use maquette_sdk::prelude::*;

use crate::change::carry;
use crate::sheet::{Field, Part};

/// The field that is being dragged or typed in.
struct Held {
    name: Key,
    gesture: Gesture,
    /// The objects, with the values that they had at first.
    owners: Vec<(Id, Value)>,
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
    pub fn respond(
        &mut self,
        editor: Editor<'_>,
        field: &Field,
        value: &Value,
        (response, adjustment): (Response, Option<Adjustment>),
    ) -> Result {
        let name = field.property.name;
        if response.cancelled() {
            return self.held.take_if(|held| held.name == name).map_or(Ok(()), |held| held.gesture.cancel(editor));
        }
        if response.changed() {
            self.change(editor, field, value, adjustment, response.held())?;
        }
        let Some(held) = self.held.as_mut().filter(|held| held.name == name) else { return Ok(()) };
        held.seen = response.held();
        // Tab ends the typing in one axis while the field as a whole is still held.
        if response.committed() { self.commit(editor) } else { Ok(()) }
    }

    fn change(
        &mut self,
        editor: Editor<'_>,
        field: &Field,
        value: &Value,
        adjustment: Option<Adjustment>,
        is_held: bool,
    ) -> Result {
        let (name, label) = (field.property.name, format!("Set {}", field.property.label().to_lowercase()));
        if self.held.as_ref().is_none_or(|held| held.name != name) {
            self.commit(editor)?;
            let owners = self.owners(editor, field);
            if !is_held {
                return editor.transact(&label, || self.write(editor, field, value, adjustment, &owners));
            }
            self.held = Some(Held { name, gesture: Gesture::begin(editor, &label)?, owners, seen: true });
        }
        self.held.iter().try_for_each(|held| {
            held.gesture.update(editor, || self.write(editor, field, value, adjustment, &held.owners)).map(drop)
        })
    }

    /// Ends the gesture of a field that was let go, or is no longer drawn.
    pub fn end_frame(&mut self, editor: Editor<'_>) -> Result {
        let released = self.held.take_if(|held| !std::mem::take(&mut held.seen));
        released.map_or(Ok(()), |held| held.gesture.commit(editor))
    }

    pub fn reset(&self, editor: Editor<'_>, field: &Field) -> Result {
        let ids: Vec<Id> = self.owners(editor, field).into_iter().map(|(id, _)| id).collect();
        let label = format!("{} {}", field.undoing(), field.property.label().to_lowercase());
        editor.transact(&label, || editor.reset(&ids, &field.property.name))
    }

    fn commit(&mut self, editor: Editor<'_>) -> Result {
        self.held.take().map_or(Ok(()), |held| held.gesture.commit(editor))
    }

    fn write(
        &self,
        editor: Editor<'_>,
        field: &Field,
        value: &Value,
        adjustment: Option<Adjustment>,
        owners: &[(Id, Value)],
    ) -> Result {
        let Property { name, range, .. } = &field.property;
        let shown = owners.iter().rfind(|(id, _)| self.selection.last() == Some(id)).map(|(_, first)| first);
        owners.iter().try_for_each(|(id, first)| {
            let new = match adjustment {
                // The field knows more than its adjustment says: the designer's own angles, and every digit.
                Some(_) if Some(first) == shown => value.clone(),
                Some(Adjustment { operation: Operation::Set, .. }) if first.kind() == Kind::Int => value.clone(),
                Some(adjustment) => adjustment.apply(first, *range).ok_or_else(|| {
                    Error::new(format!("the {name} of {} would be too large", editor.object(*id).name()))
                })?,
                None => {
                    let present = editor.object(*id).value_in(name, None, self.space);
                    carry(&field.value, value, present.as_ref().unwrap_or(first))
                }
            };
            editor.set(&[*id], name, new, self.space)
        })
    }

    /// The selected objects that have the property and can be edited, with their values.
    fn owners(&self, editor: Editor<'_>, field: &Field) -> Vec<(Id, Value)> {
        let owner = |&id: &Id| {
            let object = editor.object(id);
            let value = object.value_in(&field.property.name, Some(field.value.kind()), self.space)?;
            (field.part == Part::Name || !object.info()?.placeholder).then_some((id, value))
        };
        let mut owners: Vec<_> = self.selection.iter().filter_map(owner).collect();
        if self.space == Space::World && field.part == Part::Pose {
            // Parents go first, or they would carry their children away from what was just set.
            let roots: HashSet<Id> = editor.selection_roots().into_iter().collect();
            let depth = |id: Id| editor.lineage(id).count();
            owners.sort_by_cached_key(|&(id, _)| if roots.contains(&id) { 0 } else { depth(id) });
        }
        owners
    }
}
