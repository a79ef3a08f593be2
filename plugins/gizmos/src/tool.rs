//! The viewport tool: shows the handles, and starts and ends drags, each of which is one undo step.

use maquette_sdk::Pointer;
use maquette_sdk::prelude::*;

use crate::drag::{Drag, Grip};
use crate::faces::{Face, Region, Resize};
use crate::handles::Handles;
use crate::lens::Lens;
use crate::marks::{self, HELD};
use crate::options::{Mode, Options, Seeks};
use crate::target::{self, Seat};
use crate::vertices::{self, Vertices};

/// Points that the pointer must travel before anything changes, so that a click does not snap the selection.
const SLACK: f64 = 3.0;
/// Points from the middle of the gizmo within which a press takes the selection by its pivot.
const MIDDLE: f64 = 18.0;

/// What a drag does. Its edits are part of a gesture.
pub trait Pull {
    fn follow(&mut self, viewport: Viewport<'_>, pointer: Pointer) -> Result;
    fn draw(&self, viewport: Viewport<'_>, pointer: Pointer);
    /// A drag that came back to where it began leaves no undo step.
    fn has_changed(&self) -> bool;
    /// After it has become an undo step.
    fn kept(&self, _: Editor<'_>) -> Result {
        Ok(())
    }
}

struct Held {
    viewport: u64,
    gesture: Gesture,
    /// Until the slack is taken up.
    pressed_at: Option<DVec2>,
    pull: Box<dyn Pull>,
}

enum Hovered {
    Face(Region, Face),
    Selection(Seat, Grip),
}

#[derive(Default)]
pub struct Tool {
    /// What the next three were found for, or `None` if the scene has changed since.
    found_for: Option<Options>,
    seat: Option<Seat>,
    region: Option<Region>,
    vertices: Vertices,
    held: Option<Held>,
}

impl Tool {
    /// Whether it claims the pointer.
    pub fn update(&mut self, viewport: Viewport<'_>, options: Options, scene_changed: bool) -> Result<bool> {
        if scene_changed {
            self.found_for = None;
        }
        let Some(held) = self.held.take_if(|held| held.viewport == viewport.id()) else {
            return self.idle(viewport, options);
        };
        self.held = held.carry_on(viewport)?;
        if self.held.is_none() {
            self.found_for = None;
            self.show(viewport, options, None);
        }
        Ok(true)
    }

    fn idle(&mut self, viewport: Viewport<'_>, options: Options) -> Result<bool> {
        // A button that is already down belongs to something else, or to a drag that was cancelled.
        let pointer = viewport.pointer().filter(|pointer| pointer.pressed || !pointer.down);
        let Some((hovered, pointer)) = self.show(viewport, options, pointer).zip(pointer) else { return Ok(false) };
        if pointer.pressed && pointer.down {
            let editor = viewport.editor();
            let (label, pull): (_, Box<dyn Pull>) = match hovered {
                Hovered::Face(region, face) => ("Resize", Box::new(Resize::begin(editor, pointer, region, face))),
                Hovered::Selection(seat, grip) => (
                    if pointer.alt { "Copy" } else { options.mode.label() },
                    Box::new(Drag::begin(viewport, pointer, options, seat, grip)),
                ),
            };
            let gesture = Gesture::begin(editor, label)?;
            self.held = Some(Held { viewport: viewport.id(), gesture, pressed_at: Some(pointer.position), pull });
        }
        Ok(true)
    }

    /// Draws the handles at rest, and gives what a press would take hold of.
    fn show(&mut self, viewport: Viewport<'_>, options: Options, pointer: Option<Pointer>) -> Option<Hovered> {
        if self.found_for.replace(options) != Some(options) {
            let editor = viewport.editor();
            self.seat = Seat::find(editor, options).filter(|_| !options.bare);
            (self.region, self.vertices) = (Region::find(editor), Vertices::default());
        }
        let face = self.region.zip(pointer).and_then(|(region, pointer)| region.face_at(viewport, pointer.position));
        let grip =
            self.seat.and_then(|seat| self.show_gizmo(viewport, options, seat, pointer.filter(|_| face.is_none())));
        self.region.inspect(|region| region.draw(viewport, face));
        let face = self.region.zip(face).map(|(region, face)| Hovered::Face(region, face));
        face.or(self.seat.zip(grip).map(|(seat, grip)| Hovered::Selection(seat, grip)))
    }

    fn show_gizmo(
        &mut self,
        viewport: Viewport<'_>,
        options: Options,
        seat: Seat,
        pointer: Option<Pointer>,
    ) -> Option<Grip> {
        let (lens, mut handles) = (Lens::of(viewport), Box::new(Handles::new(options.mode, seat.pivot)));
        let seeks = if options.mode == Mode::Move { options.seeks } else { Seeks::Grid };
        let direct = pointer.and_then(|pointer| self.direct_grip(viewport, seeks, seat, pointer));
        let mut on_handle = false;
        if lens.metres_per_point(seat.pivot.position) > 0.0 {
            let is_first = matches!(direct, Some((_, true)));
            on_handle = handles.hover(lens, pointer.filter(|_| !is_first).map(|pointer| pointer.position));
            handles.draw(viewport);
        }
        let grip = if on_handle { Grip::Handle(handles) } else { direct?.0 };
        match grip {
            Grip::Vertex(point) => marks::dot(viewport, point, 5.0, HELD),
            Grip::Body => marks::dot(viewport, seat.pivot.position, 5.0, HELD),
            Grip::Handle(_) => {}
        }
        Some(grip)
    }

    /// A hold on the selection itself, and whether it comes before a handle that is in the same place.
    fn direct_grip(
        &mut self,
        viewport: Viewport<'_>,
        seeks: Seeks,
        seat: Seat,
        pointer: Pointer,
    ) -> Option<(Grip, bool)> {
        let editor = viewport.editor();
        let in_middle = viewport.project(seat.pivot.position).is_some_and(|at| at.distance(pointer.position) < MIDDLE);
        match seeks {
            Seeks::Grid => None,
            Seeks::Surface => {
                let hit = viewport.pick(pointer.ray_origin, pointer.ray_direction);
                (in_middle || target::is_carried(editor, hit?.object)).then_some((Grip::Body, in_middle))
            }
            Seeks::Vertex => {
                match self.vertices.nearest(viewport, pointer.position, &[], |id| target::is_carried(editor, id)) {
                    Some(vertex) if vertex.distance < vertices::REACH => Some((Grip::Vertex(vertex.point), true)),
                    _ if in_middle => Some((Grip::Vertex(seat.pivot.position), true)),
                    vertex => Some((Grip::Vertex(vertex?.point), false)),
                }
            }
        }
    }
}

impl Held {
    /// Gives itself back while the drag goes on.
    fn carry_on(mut self, viewport: Viewport<'_>) -> Result<Option<Self>> {
        let (editor, pointer) = (viewport.editor(), viewport.pointer());
        self.pressed_at = self.pressed_at.filter(|at| pointer.is_none_or(|now| now.position.distance(*at) <= SLACK));
        let moving = pointer.filter(|_| self.pressed_at.is_none());
        let followed =
            self.gesture.update(editor, || moving.map_or(Ok(()), |pointer| self.pull.follow(viewport, pointer)));
        match (followed, pointer.filter(|pointer| pointer.down)) {
            (Ok(true), Some(pointer)) => {
                self.pull.draw(viewport, pointer);
                return Ok(Some(self));
            }
            (Ok(true), None) if self.pull.has_changed() => {
                self.gesture.commit(editor).and_then(|()| self.pull.kept(editor))
            }
            (Ok(true), None) => self.gesture.cancel(editor),
            (Ok(false), _) => Ok(()),
            (Err(error), _) => self.gesture.cancel(editor).and(Err(error)),
        }?;
        Ok(None)
    }
}
