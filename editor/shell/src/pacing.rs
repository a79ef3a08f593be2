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
    /// A menu or a dialog is opening, and has yet to take the focus.
    Held,
}

#[derive(Default)]
pub struct Pacing {
    waiting: Vec<Event>,
    /// The seconds that the slowest of the last few frames took.
    slowest: f32,
}

impl Pacing {
    /// Leaves in `input` the events that can share a frame.
    pub fn admit(&mut self, input: &mut RawInput, keys: Keys) {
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
        let end = change.map(|(index, _)| index).into_iter().chain(end_of_keys(&self.waiting, keys)).min();
        input.events.extend(self.waiting.drain(..end.unwrap_or(self.waiting.len())));
    }

    /// Has events that were admitted wait after all, ahead of the others.
    pub fn put_back(&mut self, events: Vec<Event>) {
        self.waiting.splice(..0, events);
    }

    pub fn is_behind(&self) -> bool {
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

/// Where the first key press or text is that must wait, since the focus may have moved by then.
fn end_of_keys(events: &[Event], keys: Keys) -> Option<usize> {
    let mut typed = events.iter().enumerate().filter_map(|(index, event)| match event {
        Event::Key { key, pressed: true, modifiers, .. } => Some((index, Some((*key, *modifiers)))),
        Event::Text(_) => Some((index, None)),
        _ => None,
    });
    let (start, first) = typed.next()?;
    let is_step = |press: Option<(Key, Modifiers)>| {
        press.is_some_and(|(key, _)| keys == Keys::OneAtATime || matches!(key, Key::Tab | Key::Enter))
    };
    let is_shortcut = |(key, held): (Key, Modifiers)| held.alt || held.command || (Key::F1..=Key::F12).contains(&key);
    // The repeats of a shortcut that is held down share a frame, or they would pile up behind slow ones.
    let must_wait = |next| {
        is_step(first) || is_step(next) || (next != first && [first, next].into_iter().flatten().any(is_shortcut))
    };
    if keys == Keys::Held { Some(start) } else { typed.find(|(_, next)| must_wait(*next)).map(|(index, _)| index) }
}
