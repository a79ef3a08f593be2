//! Keeps input in order when frames are slow.
//!
//! egui sees a frame's events all at once, so a click and the Delete after it could swap, and a whole drag could pass
//! unnoticed. Here the buttons get frames of their own, and so does each key that moves the focus.

use egui::{Event, Key, Modifiers, RawInput};

/// The least and the most seconds between the halves of a double click.
const DOUBLE_CLICK: (f64, f64) = (0.3, 1.0);

/// How many key presses the next frame can make sense of.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub enum Keys {
    #[default]
    Free,
    /// A menu is being walked.
    OneAtATime,
    /// A menu is opening, and has yet to take the focus.
    Held,
}

#[derive(Default)]
pub struct Pacing {
    waiting: Vec<Event>,
    /// The seconds that the slowest of the last few frames took.
    slowest: f32,
}

impl Pacing {
    /// Leaves in `input` the events that can share a frame, and says whether others are waiting.
    pub fn admit(&mut self, input: &mut RawInput, keys: Keys) -> bool {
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
            Event::Key { key, pressed: true, modifiers, .. } => {
                Some((index, keys == Keys::OneAtATime || moves_focus(*key, *modifiers)))
            }
            Event::Text(_) => Some((index, false)),
            _ => None,
        });
        let first = typed.next();
        let later = first.and_then(|(_, first)| typed.find(|(_, moves)| first || *moves));
        let step = if keys == Keys::Held { first } else { later };
        let end = change.into_iter().chain(step).map(|(index, _)| index).min();
        input.events.extend(self.waiting.drain(..end.unwrap_or(self.waiting.len())));
        !self.waiting.is_empty()
    }

    /// Clicks are timed by the frame that they arrive in, so slow ones would make a hold of a click, or two of a double one.
    pub fn allow_for_slow_frames(&mut self, ctx: &egui::Context) {
        self.slowest = ctx.input(|input| input.stable_dt).max(0.7 * self.slowest);
        let delay = (2.9 * f64::from(self.slowest)).clamp(DOUBLE_CLICK.0, DOUBLE_CLICK.1);
        let longest = egui::InputOptions::default().max_click_duration.max(3.0 * f64::from(self.slowest));
        ctx.options_mut(|options| {
            (options.input_options.max_double_click_delay, options.input_options.max_click_duration) = (delay, longest);
        });
    }

    /// Holds nothing back, and lets in those that were waiting.
    pub fn admit_all(&mut self, input: &mut RawInput) {
        input.events.splice(..0, self.waiting.drain(..));
    }
}

/// The arrows are left out: held down, they would pile up behind slow frames.
fn moves_focus(key: Key, held: Modifiers) -> bool {
    matches!(key, Key::Tab | Key::Enter | Key::F6) || (held.alt && key == Key::F)
}
