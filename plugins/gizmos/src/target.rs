//! The objects that a gizmo acts on.

use std::collections::HashMap;

use maquette_sdk::prelude::*;

use crate::motion::{Motion, Parent, Pivot};
use crate::options::{About, Mode, Options};

/// Where the gizmo sits.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Seat {
    pub pivot: Pivot,
    /// The origin and axes of the object that was selected last. It is this that a move puts on the grid.
    pub anchor: Pivot,
    /// Whether each object turns and scales about its own origin instead.
    pub each: bool,
}

impl Seat {
    /// `None` if nothing that is selected supports the mode.
    pub fn find(editor: Editor<'_>, options: Options) -> Option<Self> {
        let object = supporting(editor, options.mode).next_back()?;
        let anchor = space_of(editor, parent_of(object)).pivot(object.pose(Space::Local));
        let anchor =
            Pivot { rotation: if anchor.rotation.is_finite() { anchor.rotation } else { DQuat::IDENTITY }, ..anchor };
        // A scale is along an object's own axes: along any others it would be a shear.
        let rotation = if options.local || options.mode == Mode::Scale { anchor.rotation } else { DQuat::IDENTITY };
        let position = if options.about == About::Centre { centre(editor, options.mode)? } else { anchor.position };
        let seat = Self { pivot: Pivot { position, rotation }, anchor, each: options.about == About::Each };
        (position.is_finite() && anchor.position.is_finite()).then_some(seat)
    }

    /// On the anchor, along the world's axes.
    pub fn on_anchor(self) -> Self {
        Self { pivot: Pivot { rotation: DQuat::IDENTITY, ..self.anchor }, each: false, ..self }
    }
}

/// The selected objects that support a mode, which leaves out any that is locked, with their poses at the start.
pub struct Targets {
    pub seat: Seat,
    ids: Vec<Id>,
    all: Vec<Target>,
}

struct Target {
    parent: Parent,
    start: Pose,
    written: Pose,
    /// Whether a turn or stretch may carry it round the pivot.
    movable: bool,
}

impl Targets {
    pub fn new(editor: Editor<'_>, mode: Mode, seat: Seat) -> Self {
        let mut parents = HashMap::new();
        let target = |object: Object<'_>| {
            let parent = *parents.entry(parent_of(object)).or_insert_with_key(|&id| space_of(editor, id));
            let start = object.pose(Space::Local);
            (object.id(), Target { parent, start, written: start, movable: object.supports(Mode::Move.ability()) })
        };
        let (ids, all) = supporting(editor, mode).map(target).unzip();
        Self { seat, ids, all }
    }

    pub fn ids(&self) -> &[Id] {
        &self.ids
    }

    pub fn follow(&mut self, editor: Editor<'_>, motion: Motion) -> Result {
        for (&id, target) in self.ids.iter().zip(&mut self.all) {
            let pivot = match motion {
                Motion::Turn { .. } | Motion::Stretch(_) if self.seat.each => target.parent.pivot(target.start),
                _ => self.seat.pivot,
            };
            let pose = motion.apply(pivot, &target.parent, target.start);
            let position = if target.movable { pose.position } else { target.start.position };
            target.write(editor.object(id), Pose { position, ..pose })?;
        }
        Ok(())
    }

    /// Puts the objects back, and goes on with copies of them, which become the selection.
    pub fn switch_to_copies(&mut self, editor: Editor<'_>) -> Result {
        for (&id, target) in self.ids.iter().zip(&mut self.all) {
            target.write(editor.object(id), target.start)?;
        }
        self.ids = editor.duplicate(&self.ids)?;
        editor.select(&self.ids)
    }

    pub fn have_changed(&self) -> bool {
        self.all.iter().any(|target| target.written != target.start)
    }
}

impl Target {
    /// Writes only the properties that change.
    fn write(&mut self, object: Object<'_>, pose: Pose) -> Result {
        let old = std::mem::replace(&mut self.written, pose);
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
}

/// The middle of the box around the objects, or around their origins if they show nothing.
fn centre(editor: Editor<'_>, mode: Mode) -> Option<DVec3> {
    let ids: Vec<Id> = supporting(editor, mode).map(Object::id).collect();
    editor.bounds(&ids).map(|bounds| bounds.centre()).or_else(|| {
        let origins = ids.iter().map(|&id| editor.object(id).pose(Space::World).position);
        Some(origins.clone().reduce(DVec3::min)?.midpoint(origins.reduce(DVec3::max)?))
    })
}

fn supporting(editor: Editor<'_>, mode: Mode) -> impl DoubleEndedIterator<Item = Object<'_>> {
    let roots = editor.selection_roots().into_iter().map(move |id| editor.object(id));
    roots.filter(move |object| object.supports(mode.ability()))
}

fn parent_of(object: Object<'_>) -> Option<Id> {
    object.info()?.parent
}

/// Whether a move of the selection would carry an object along.
pub fn is_carried(editor: Editor<'_>, id: Id) -> bool {
    let selected = |&id: &Id| editor.object(id).info().is_some_and(|info| info.selected);
    editor.lineage(id).filter(selected).last().is_some_and(|id| editor.object(id).supports(Mode::Move.ability()))
}

/// Made from local poses, since a world pose cannot hold the shear that nested scales may give.
pub fn world_from_local(editor: Editor<'_>, id: Option<Id>) -> DAffine3 {
    let poses = editor.lineage(id).map(|id| editor.object(id).pose(Space::Local).to_affine());
    poses.fold(DAffine3::IDENTITY, |inner, outer| outer * inner)
}

fn space_of(editor: Editor<'_>, parent: Option<Id>) -> Parent {
    Parent::new(world_from_local(editor, parent))
}
