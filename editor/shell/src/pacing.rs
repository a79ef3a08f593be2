//! Keeps input in order when frames are slow.
//!
//! egui sees a frame's events all at once, so a click and the Delete after it could swap, and a whole drag could pass
//! unnoticed. Here the buttons get frames of their own, and so does each key that moves the focus.

use egui::{Event, Key, RawInput};

/// The least and the most seconds between the halves of a double click.
const DOUBLE_CLICK: (f64, f64) = (0.3, 1.0);

#[derive(Default)]
pub struct Pacing {
    waiting: Vec<Event>,
    /// The seconds that the slowest of the last few frames took.
    slowest: f32,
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
        let mut typed = self.waiting.iter().enumerate().filter_map(|(index, event)| match event {
            Event::Key { key, pressed: true, .. } => Some((index, moves_focus(*key))),
            Event::Text(_) => Some((index, false)),
            _ => None,
        });
        let step = typed.next().and_then(|(_, first)| typed.find(|(_, moves)| first || *moves));
        let end = change.into_iter().chain(step).map(|(index, _)| index).min();
        input.events.extend(self.waiting.drain(..end.unwrap_or(self.waiting.len())));
        !self.waiting.is_empty()
    }

    /// Clicks are timed by the frame that they arrive in, so slow frames would part the halves of a double one.
    pub fn allow_for_slow_frames(&mut self, ctx: &egui::Context) {
        self.slowest = ctx.input(|input| input.stable_dt).max(0.7 * self.slowest);
        let delay = (2.9 * f64::from(self.slowest)).clamp(DOUBLE_CLICK.0, DOUBLE_CLICK.1);
        ctx.options_mut(|options| options.input_options.max_double_click_delay = delay);
    }

    /// Holds nothing back, and lets in those that were waiting.
    pub fn admit_all(&mut self, input: &mut RawInput) {
        input.events.splice(..0, self.waiting.drain(..));
    }
}

/// The arrows are left out: held down, they would pile up behind slow frames.
fn moves_focus(key: Key) -> bool {
    matches!(key, Key::Tab | Key::Enter)
}
