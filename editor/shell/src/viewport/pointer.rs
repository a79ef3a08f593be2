//! Who has the button, and what the tools are told of it.

use egui::{Context, DragAndDrop, PointerButton, Pos2, Response};
use maquette_host::{Host, PointerInput};

use crate::points::vector;

/// Points within which a second press is at the same place.
pub const SAME_PLACE: f32 = 5.0;

#[derive(Clone, Default)]
pub struct Presses {
    /// When and where the last press was, unless it ended a double click.
    first: Option<(f64, Pos2)>,
    /// The last press was the second of a double click.
    pub double: bool,
    /// A tool took the last press, so it neither selects nor moves the camera.
    pub claimed: bool,
    /// The last press was made with Space held, so it pans and does nothing else.
    pub panning: bool,
    /// The last press was of the right button, which is being treated as the left is.
    right: bool,
}

impl Presses {
    /// Call once a frame. egui tells of a double click only when the button comes up, and tools act as it goes down.
    pub fn follow(&mut self, ctx: &Context, takes_right: bool) {
        self.right = takes_right
            && ctx.input(|input| match &input.pointer {
                pointer if pointer.secondary_pressed() && !pointer.primary_down() => true,
                pointer if pointer.primary_pressed() && !pointer.secondary_down() => false,
                _ => self.right,
            });
        let delay = ctx.options(|options| options.input_options.max_double_click_delay);
        let press = ctx.input(|input| {
            let at = input.pointer.press_origin().or(input.pointer.latest_pos());
            Some((input.time, at.filter(|_| input.pointer.button_pressed(self.button()))?))
        });
        let Some((now, at)) = press else { return };
        let is_near = |(then, there): (f64, Pos2)| now - then < delay && there.distance(at) < SAME_PLACE;
        self.double = !self.right && self.first.is_some_and(is_near);
        (self.first, self.claimed) = (press.filter(|_| !self.double && !self.right), false);
        self.panning = !self.right && !ctx.text_edit_focused() && ctx.input(|input| input.key_down(egui::Key::Space));
        ctx.request_repaint();
    }

    /// The button that was last pressed, of those that are followed.
    pub fn button(&self) -> PointerButton {
        if self.right { PointerButton::Secondary } else { PointerButton::Primary }
    }

    /// The pointer as the tools of one viewport may have it. `captured` says that one of them already has.
    pub fn offer(&self, host: &Host, response: &Response, captured: bool) -> Option<PointerInput> {
        let free = response.hovered() && !DragAndDrop::has_any_payload(&response.ctx) && !host.has_captured_pointer();
        response.ctx.input(|input| {
            let (pointer, modifiers) = (&input.pointer, input.modifiers);
            let (pressed, down) = (pointer.button_pressed(self.button()), pointer.button_down(self.button()));
            let elsewhere = (down && !pressed && !self.claimed) || (self.panning && (down || pressed));
            let busy = pointer.middle_down() || (pointer.secondary_down() && !self.right) || elsewhere;
            // On a slow frame the pointer may already have left the handle that it went down on.
            let position = pointer.press_origin().filter(|_| pressed).or(pointer.latest_pos())?;
            (captured || (free && !busy)).then(|| PointerInput {
                position: vector(position - response.rect.min),
                down,
                pressed,
                right: self.right && (down || pressed || captured),
                double: pressed && self.double,
                ctrl: modifiers.command,
                shift: modifiers.shift,
                alt: modifiers.alt,
            })
        })
    }
}
