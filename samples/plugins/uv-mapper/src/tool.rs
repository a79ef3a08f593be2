//! The viewport tool: keeps the handles on the selected object, and starts and ends drags.

use maquette_sdk::model::visual::Mapping;
use maquette_sdk::prelude::*;

use crate::drag::Drag;
use crate::handles::{Handle, Handles};
use crate::patch::Patch;

const LABEL_OFFSET: DVec2 = DVec2::new(18.0, 18.0);

#[derive(Default)]
pub struct Tool {
    /// Where the handles last were.
    pivot: Option<Patch>,
    drag: Option<Drag>,
}

impl Tool {
    /// Whether it claims the pointer.
    pub fn update(&mut self, viewport: Viewport<'_>, on: bool) -> Result<bool> {
        match self.drag.take_if(|drag| drag.viewport == viewport.id()) {
            Some(drag) => self.carry_on(viewport, drag).map(|()| true),
            None if on => self.idle(viewport),
            None => {
                self.pivot = None;
                Ok(false)
            }
        }
    }

    fn idle(&mut self, viewport: Viewport<'_>) -> Result<bool> {
        let editor = viewport.editor();
        let selected = editor.selection().last().map(|&id| editor.object(id));
        let Some(object) = selected.filter(|object| object.supports(abilities::MAP_TEXTURE)) else {
            advise(viewport, "Map texture: select a mesh");
            return Ok(false);
        };
        // A button that is already down belongs to something else, or to a drag that was cancelled.
        let pointer = viewport.pointer().filter(|pointer| pointer.pressed || !pointer.down);
        let hit = pointer.and_then(|pointer| viewport.pick(pointer.ray_origin, pointer.ray_direction));
        let hit = hit.filter(|hit| hit.object == object.id());
        let surface = hit.and_then(Patch::new);
        let kept = self.pivot.filter(|pivot| pivot.0.object == object.id());
        self.pivot = (kept.and_then(|pivot| in_sight(viewport, object, pivot.0.point)))
            .or(surface)
            .or_else(|| in_sight(viewport, object, object.pose(Space::World).position));
        let Some((pivot, handles)) = self.pivot.and_then(|pivot| Some((pivot, Handles::new(viewport, pivot)?))) else {
            let advice =
                if hit.is_some() { "this mesh has no texture coordinates" } else { "point at the selected mesh" };
            advise(viewport, &format!("Map texture: {advice}"));
            return Ok(false);
        };
        advise(
            viewport,
            "Drag the surface to slide its texture, the ring to turn it, a square to scale it. Ctrl snaps",
        );
        let handle = pointer.and_then(|pointer| handles.at(pointer.position));
        let grip = handle.map(|handle| (handle, pivot)).or(surface.map(|surface| (Handle::Slide, surface)));
        handles.draw(Mapping::read(|name| object.value(name)), grip.map(|(handle, _)| handle));
        if let Some(((handle, pivot), pointer)) = grip.zip(pointer).filter(|(_, pointer)| pointer.pressed) {
            self.drag = Drag::begin(viewport, handle, pivot, pointer)?;
            // A quick click goes down and up within one frame.
            if let Some(drag) = self.drag.take_if(|_| !pointer.down) {
                self.carry_on(viewport, drag)?;
            }
        }
        Ok(grip.is_some())
    }

    fn carry_on(&mut self, viewport: Viewport<'_>, mut drag: Drag) -> Result {
        let editor = viewport.editor();
        let Some(pointer) = viewport.pointer() else { return drag.finish(editor) };
        let followed = drag.follow(viewport, pointer);
        self.pivot = Some(drag.pivot);
        if let Some(handles) = Handles::new(viewport, drag.pivot) {
            handles.draw(drag.mapping, Some(drag.handle));
        }
        match followed {
            Ok(true) if pointer.down => {
                viewport.label(pointer.position + LABEL_OFFSET, &drag.label());
                self.drag = Some(drag);
                Ok(())
            }
            Ok(true) => drag.finish(editor),
            Ok(false) => Ok(()),
            Err(error) => drag.cancel(editor).and(Err(error)),
        }
    }
}

/// The part of `object` that shows where `point` does, if that is on screen. Asking afresh on each frame keeps the
/// handles on the near side of an object that moves, or that the camera goes round.
fn in_sight(viewport: Viewport<'_>, object: Object<'_>, point: DVec3) -> Option<Patch> {
    let clip_from_world = viewport.clip_from_view() * viewport.view_from_world();
    let clip = clip_from_world * point.extend(1.0);
    let near = clip_from_world.inverse().project_point3(DVec3::new(clip.x / clip.w, clip.y / clip.w, -1.0));
    let on_screen = clip.x.abs().max(clip.y.abs()) < clip.w;
    on_screen.then(|| viewport.pick_object(object.id(), near, point - near)).flatten().and_then(Patch::new)
}

/// At the bottom, clear of the toolbar.
fn advise(viewport: Viewport<'_>, advice: &str) {
    viewport.label(DVec2::new(14.0, viewport.size().y - 28.0), advice);
}
