//! Who has the left button, and what the tools are told of it.

use egui::{Context, DragAndDrop, Pos2, Response};
use maquette_host::{Host, PointerInput};

use super::vector;

/// Points within which a second press is at the same place.
pub const SAME_PLACE: f32 = 5.0;

#[derive(Default)]
pub struct Presses {
    /// When and where the last press was, unless it ended a double click.
    first: Option<(f64, Pos2)>,
    /// The last press was the second of a double click.
    pub double: bool,
    /// A tool took the last press, so it neither selects nor moves the camera.
    pub claimed: bool,
}

impl Presses {
    /// Call once a frame. egui tells of a double click only when the button comes up, and tools act as it goes down.
    pub fn follow(&mut self, ctx: &Context) {
        let delay = ctx.options(|options| options.input_options.max_double_click_delay);
        let press = ctx.input(|input| {
            let at = input.pointer.press_origin().or(input.pointer.latest_pos());
            Some((input.time, at.filter(|_| input.pointer.primary_pressed())?))
        });
        let Some((now, at)) = press else { return };
        self.double = self.first.is_some_and(|(then, there)| now - then < delay && there.distance(at) < SAME_PLACE);
        (self.first, self.claimed) = (press.filter(|_| !self.double), false);
        ctx.request_repaint();
    }

    /// The pointer as the tools of one viewport may have it. `captured` says that one of them already has.
    pub fn offer(&self, host: &Host, response: &Response, captured: bool) -> Option<PointerInput> {
        let free = response.hovered() && !DragAndDrop::has_any_payload(&response.ctx) && !host.has_captured_pointer();
        response.ctx.input(|input| {
            let (pointer, modifiers) = (&input.pointer, input.modifiers);
            let pressed = pointer.primary_pressed();
            let elsewhere = pointer.primary_down() && !pressed && !self.claimed;
            let busy = pointer.middle_down() || pointer.secondary_down() || elsewhere;
            // On a slow frame the pointer may already have left the handle that it went down on.
            let position = pointer.press_origin().filter(|_| pressed).or(pointer.latest_pos())?;
            (captured || (free && !busy)).then(|| PointerInput {
                position: vector(position - response.rect.min),
                down: pointer.primary_down(),
                pressed,
                double: pressed && self.double,
                ctrl: modifiers.command,
                shift: modifiers.shift,
                alt: modifiers.alt,
            })
        })
    }
}
