//! Keeps input in order when frames are slow.
//!
//! egui sees a frame's events all at once, so a click and the Delete after it could swap, and a whole drag could pass
//! unnoticed. Here the buttons get frames of their own.

use egui::{Event, RawInput};

#[derive(Default)]
pub struct Pacing {
    waiting: Vec<Event>,
}

impl Pacing {
    /// Leaves in `input` the events that can share a frame, and says whether others are waiting.
    pub fn admit(&mut self, input: &mut RawInput) -> bool {
        self.waiting.append(&mut input.events);
        let mut kinds = self.waiting.iter().enumerate().filter_map(|(index, event)| match event {
            Event::PointerButton { .. } => Some((index, true)),
            Event::PointerMoved(_)
            | Event::Key { .. }
            | Event::Text(_)
            | Event::ModifiersChanged(_)
            | Event::Cut
            | Event::Copy
            | Event::Paste(_) => Some((index, false)),
            _ => None,
        });
        let change = kinds.next().and_then(|(_, first)| kinds.find(|(_, is_button)| *is_button != first));
        input.events.extend(self.waiting.drain(..change.map_or(self.waiting.len(), |(index, _)| index)));
        !self.waiting.is_empty()
    }

    /// Holds nothing back, and lets in those that were waiting.
    pub fn admit_all(&mut self, input: &mut RawInput) {
        input.events.splice(..0, self.waiting.drain(..));
    }
}
