//! One drag of a handle, which is one undo step.

use maquette_sdk::Pointer;
use maquette_sdk::prelude::*;

use crate::handles::{AXIS_COLOURS, Handles, Lens};
use crate::motion::{Motion, Pivot};
use crate::options::{self, Mode, Steps};
use crate::target::Target;

/// Points that the pointer must travel before anything changes, so that a click does not snap the selection.
const SLACK: f64 = 3.0;
const LABEL_OFFSET: DVec2 = DVec2::new(18.0, 18.0);

pub struct Drag {
    pub viewport: u64,
    mode: Mode,
    pivot: Pivot,
    handles: Handles,
    targets: Vec<Target>,
    gesture: Gesture,
    pressed_at: DVec2,
    /// `None` until the slack is taken up.
    motion: Option<Motion>,
}

impl Drag {
    pub fn begin(
        viewport: Viewport<'_>,
        mode: Mode,
        pivot: Pivot,
        handles: Handles,
        pressed_at: DVec2,
    ) -> Result<Self> {
        let editor = viewport.editor();
        let (targets, gesture) = (Target::all(editor, mode), Gesture::begin(editor, mode.label())?);
        Ok(Self { viewport: viewport.id(), mode, pivot, handles, targets, gesture, pressed_at, motion: None })
    }

    /// False if the editor has ended the gesture.
    pub fn follow(&mut self, viewport: Viewport<'_>, pointer: Pointer) -> Result<bool> {
        let (editor, lens, pivot) = (viewport.editor(), Lens::of(viewport), self.pivot);
        let snapped = (options::snapping(editor) != pointer.ctrl).then(|| Steps::snapped(editor));
        let steps = snapped.unwrap_or_else(|| Steps::free(lens.metres_per_point(pivot.position)));
        let pulled = self.handles.pull(lens, pointer.position, snapped.map(|steps| steps.degrees));
        let under_way = self.motion.is_some() || pointer.position.distance(self.pressed_at) > SLACK;
        let motion = pulled.filter(|_| under_way).map(|motion| motion.rounded(pivot, steps));
        let new = motion.filter(|_| motion != self.motion);
        self.motion = new.or(self.motion);
        self.gesture.update(editor, || match new {
            Some(motion) => self.targets.iter_mut().try_for_each(|target| target.follow(editor, motion, pivot)),
            None => Ok(()),
        })
    }

    pub fn draw(&self, viewport: Viewport<'_>, pointer: Pointer) {
        match self.motion {
            Some(Motion::Move(by)) => self.draw_moved(viewport, by),
            _ => self.handles.draw(viewport),
        }
        if let Some(label) = self.motion.map(Motion::label).filter(|label| !label.is_empty()) {
            viewport.label(pointer.position + LABEL_OFFSET, &label);
        }
    }

    /// The held handle follows the pointer, so another set is drawn where the objects have snapped to.
    fn draw_moved(&self, viewport: Viewport<'_>, by: DVec3) {
        let mut position = self.pivot.position;
        for axis in (0..3).filter(|&axis| by[axis] != 0.0) {
            let next = position + self.pivot.rotation * DVec3::AXES[axis] * by[axis];
            viewport.line(position, next, AXIS_COLOURS[axis], 1.5);
            position = next;
        }
        let (lens, mut handles) = (Lens::of(viewport), Handles::new(self.mode, Pivot { position, ..self.pivot }));
        handles.hover(lens, None);
        handles.draw(viewport);
    }

    /// A drag that came back to where it began leaves no undo step.
    pub fn finish(self, editor: Editor<'_>) -> Result {
        if self.targets.iter().any(Target::has_changed) { self.gesture.commit(editor) } else { self.cancel(editor) }
    }

    pub fn cancel(self, editor: Editor<'_>) -> Result {
        self.gesture.cancel(editor)
    }
}
