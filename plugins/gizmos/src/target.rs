//! The objects that a gizmo acts on.

use std::collections::HashMap;

use maquette_sdk::prelude::*;

use crate::motion::{Motion, Parent, Pivot};
use crate::options::{Mode, Options};

/// One object in a drag.
pub struct Target {
    id: Id,
    parent: Parent,
    start: Pose,
    written: Pose,
    /// Whether a turn or stretch may carry it round the pivot.
    movable: bool,
}

impl Target {
    pub fn all(editor: Editor<'_>, mode: Mode) -> Vec<Self> {
        let mut parents = HashMap::new();
        let target = |object: Object<'_>| {
            let parent = *parents.entry(parent_of(object)).or_insert_with_key(|&id| space_of(editor, id));
            let start = object.pose(Space::Local);
            Self { id: object.id(), parent, start, written: start, movable: object.supports(Mode::Move.command()) }
        };
        supporting(editor, mode).map(target).collect()
    }

    /// Writes only the properties that the motion changes.
    pub fn follow(&mut self, editor: Editor<'_>, motion: Motion, pivot: Pivot) -> Result {
        let mut pose = motion.apply(pivot, &self.parent, self.start);
        if !self.movable {
            pose.position = self.start.position;
        }
        let (object, old) = (editor.object(self.id), std::mem::replace(&mut self.written, pose));
        if pose.position != old.position {
            object.set(names::POSITION, pose.position)?;
        }
        if pose.rotation != old.rotation {
            object.set(names::ROTATION, pose.rotation)?;
        }
        if pose.scale != old.scale {
            object.set(names::SCALE, pose.scale)?;
        }
        Ok(())
    }

    pub fn has_changed(&self) -> bool {
        self.written != self.start
    }
}

/// The gizmo sits on the object that was selected last, so pieces turned about it stay on the grid.
pub fn pivot(editor: Editor<'_>, options: Options) -> Option<Pivot> {
    let object = supporting(editor, options.mode).next_back()?;
    let pivot = space_of(editor, parent_of(object)).pivot(object.pose(Space::Local));
    // A scale is along an object's own axes: along any others it would be a shear.
    let local = options.local || options.mode == Mode::Scale;
    let rotation = if local && pivot.rotation.is_finite() { pivot.rotation } else { DQuat::IDENTITY };
    pivot.position.is_finite().then_some(Pivot { rotation, ..pivot })
}

fn supporting(editor: Editor<'_>, mode: Mode) -> impl DoubleEndedIterator<Item = Object<'_>> {
    let roots = editor.selection_roots().into_iter().map(move |id| editor.object(id));
    roots.filter(move |object| object.supports(mode.command()))
}

fn parent_of(object: Object<'_>) -> Option<Id> {
    object.info()?.parent
}

/// Made from local poses, since a world pose cannot hold the shear that nested scales may give.
fn space_of(editor: Editor<'_>, parent: Option<Id>) -> Parent {
    let ancestors = std::iter::successors(parent, |&id| parent_of(editor.object(id)));
    let poses = ancestors.map(|id| editor.object(id).pose(Space::Local).to_affine());
    Parent::new(poses.fold(DAffine3::IDENTITY, |inner, outer| outer * inner))
}
