//! The viewport tool: shows the handles, and starts and ends drags.

use maquette_sdk::prelude::*;

use crate::drag::Drag;
use crate::handles::{Handles, Lens};
use crate::motion::Pivot;
use crate::options::Options;
use crate::target;

#[derive(Default)]
pub struct Tool {
    pivot: Option<Pivot>,
    /// What `pivot` was found for, or `None` if the scene has changed since.
    found_for: Option<Options>,
    drag: Option<Drag>,
}

impl Tool {
    /// Whether it claims the pointer.
    pub fn update(&mut self, viewport: Viewport<'_>, options: Options, scene_changed: bool) -> Result<bool> {
        if scene_changed {
            self.found_for = None;
        }
        match self.drag.take_if(|drag| drag.viewport == viewport.id()) {
            Some(drag) => {
                self.carry_on(viewport, drag)?;
                if self.drag.is_none() {
                    self.found_for = None;
                    self.show(viewport, options, None);
                }
                Ok(true)
            }
            None => self.idle(viewport, options),
        }
    }

    fn idle(&mut self, viewport: Viewport<'_>, options: Options) -> Result<bool> {
        // A button that is already down belongs to something else, or to a drag that was cancelled.
        let pointer = viewport.pointer().filter(|pointer| pointer.pressed || !pointer.down);
        let hovered = self.show(viewport, options, pointer.map(|pointer| pointer.position));
        let Some(((pivot, handles), pointer)) = hovered.zip(pointer) else { return Ok(false) };
        if pointer.pressed && pointer.down {
            let mut drag = Drag::begin(viewport, options.mode, pivot, handles, pointer.position)?;
            drag.follow(viewport, pointer)?;
            self.drag = Some(drag);
        }
        Ok(true)
    }

    /// Draws the handles at rest, and gives them if the pointer is over one.
    fn show(&mut self, viewport: Viewport<'_>, options: Options, pointer: Option<DVec2>) -> Option<(Pivot, Handles)> {
        if self.found_for.replace(options) != Some(options) {
            self.pivot = target::pivot(viewport.editor(), options);
        }
        let lens = Lens::of(viewport);
        let pivot = self.pivot.filter(|pivot| lens.metres_per_point(pivot.position) > 0.0)?;
        let mut handles = Handles::new(options.mode, pivot);
        let hovered = handles.hover(lens, pointer);
        handles.draw(viewport);
        hovered.then_some((pivot, handles))
    }

    fn carry_on(&mut self, viewport: Viewport<'_>, mut drag: Drag) -> Result {
        let editor = viewport.editor();
        let Some(pointer) = viewport.pointer() else { return drag.finish(editor) };
        match drag.follow(viewport, pointer) {
            Ok(true) if pointer.down => {
                drag.draw(viewport, pointer);
                self.drag = Some(drag);
                Ok(())
            }
            Ok(true) => drag.finish(editor),
            Ok(false) => Ok(()),
            Err(error) => drag.cancel(editor).and(Err(error)),
        }
    }
}
