//! One drag of the selection, by a handle, a vertex or its body.

use maquette_sdk::Pointer;
use maquette_sdk::prelude::*;

use crate::footing::Footing;
use crate::handles::Handles;
use crate::lens::Lens;
use crate::marks::{self, HELD, LABEL_OFFSET};
use crate::motion::{Motion, Pivot, UNMOVED};
use crate::options::{Mode, Options, Seeks};
use crate::snapping::Steps;
use crate::target::{Seat, Targets};
use crate::tool::Pull;
use crate::transform;
use crate::vertices::Vertices;

/// What a press takes hold of.
pub enum Grip {
    Handle(Box<Handles>),
    Vertex(DVec3),
    Body,
}

enum Hold {
    Handle(Box<Handles>),
    Vertex(DVec3),
    Body(Footing),
}

pub struct Drag {
    options: Options,
    hold: Hold,
    targets: Targets,
    vertices: Vertices,
    /// The vertex that it has snapped to.
    sought: Option<DVec3>,
    motion: Option<Motion>,
    /// Alt has been down at some time, so it need not be held, and may come after a press that the desktop would take.
    copying: bool,
    copied: bool,
}

impl Drag {
    pub fn begin(viewport: Viewport<'_>, pointer: Pointer, options: Options, seat: Seat, grip: Grip) -> Self {
        let seat = if matches!(grip, Grip::Handle(_)) { seat } else { seat.on_anchor() };
        let targets = Targets::new(viewport.editor(), options.mode, seat);
        let hold = match grip {
            Grip::Handle(mut handles) => {
                handles.pull(Lens::of(viewport), pointer.position, None);
                Hold::Handle(handles)
            }
            Grip::Vertex(point) => Hold::Vertex(point),
            Grip::Body => Hold::Body(Footing::new(viewport.editor(), targets.ids(), seat.anchor, options.aligned)),
        };
        let vertices = Vertices::default();
        Self { options, hold, targets, vertices, sought: None, motion: None, copying: pointer.alt, copied: false }
    }

    /// The whole motion that the pointer now asks for.
    fn wanted(&mut self, viewport: Viewport<'_>, pointer: Pointer) -> Option<Motion> {
        let (lens, Seat { pivot, anchor, .. }, moving) = (Lens::of(viewport), self.targets.seat, self.targets.ids());
        let steps = Steps::of(viewport, pointer, pivot.position);
        if (self.options.mode, self.options.seeks) == (Mode::Move, Seeks::Vertex) {
            self.sought = self.vertices.nearest(viewport, pointer.position, moving, |_| true).map(|one| one.point);
        }
        let on_grid = |motion: Motion| motion.rounded(Pivot { position: anchor.position, ..pivot }, steps);
        match (&mut self.hold, self.sought) {
            (Hold::Handle(handles), sought) => {
                Some(match (handles.pull(lens, pointer.position, steps.on_grid.then_some(steps.degrees))?, sought) {
                    (Motion::Move(pulled), Some(vertex)) => {
                        let to_vertex = pivot.rotation.inverse() * (vertex - pivot.position);
                        Motion::Move(DVec3::select(pulled.abs().cmplt(DVec3::splat(UNMOVED)), DVec3::ZERO, to_vertex))
                    }
                    (motion, _) => on_grid(motion),
                })
            }
            (Hold::Vertex(held), Some(vertex)) => Some(Motion::Move(vertex - *held)),
            (Hold::Vertex(held), None) => Some(on_grid(Motion::Move(lens.on_plane(pointer.position, *held)? - *held))),
            (Hold::Body(footing), _) => footing.motion(viewport, pointer, moving),
        }
    }
}

impl Pull for Drag {
    fn follow(&mut self, viewport: Viewport<'_>, pointer: Pointer) -> Result {
        let (editor, mut shown) = (viewport.editor(), self.motion);
        self.copying |= pointer.alt;
        if self.copying && !self.copied {
            self.targets.switch_to_copies(editor)?;
            (self.copied, shown) = (true, None);
        }
        self.motion = self.wanted(viewport, pointer).or(self.motion);
        self.motion.filter(|_| self.motion != shown).map_or(Ok(()), |motion| self.targets.follow(editor, motion))
    }

    fn draw(&self, viewport: Viewport<'_>, pointer: Pointer) {
        let pivot = self.targets.seat.pivot;
        match (&self.hold, self.motion) {
            // The held handle follows the pointer, so another set is drawn where the objects have snapped to.
            (Hold::Handle(_), Some(Motion::Move(by))) => {
                let position = marks::staircase(viewport, pivot.position, pivot.rotation, by);
                let mut handles = Handles::new(Mode::Move, Pivot { position, ..pivot });
                handles.hover(Lens::of(viewport), None);
                handles.draw(viewport);
            }
            (Hold::Handle(handles), _) => handles.draw(viewport),
            (&Hold::Vertex(held), Some(Motion::Move(by))) => {
                marks::dot(viewport, marks::staircase(viewport, held, DQuat::IDENTITY, by), 3.0, Colour::WHITE);
            }
            (&Hold::Vertex(held), _) => marks::dot(viewport, held, 5.0, HELD),
            (Hold::Body(_), _) => {}
        }
        self.sought.inspect(|&vertex| marks::dot(viewport, vertex, 5.0, HELD));
        if let Some(label) = self.motion.map(Motion::label).filter(|label| !label.is_empty()) {
            viewport
                .label(pointer.position + LABEL_OFFSET, &if self.copied { format!("Copy   {label}") } else { label });
        }
    }

    fn has_changed(&self) -> bool {
        self.targets.have_changed()
    }

    fn kept(&self, editor: Editor<'_>) -> Result {
        self.motion.map_or(Ok(()), |motion| transform::remember(editor, motion, self.targets.seat.pivot, self.copied))
    }
}
