//! A pointer that keys move and press. It makes the events that a mouse would, so every tool and canvas takes it.

use std::collections::{HashMap, VecDeque};

use egui::{Color32, Context, Event, Key, LayerId, Modifiers, Order, PointerButton, Pos2, Vec2, vec2};
use maquette_host::Host;
use maquette_model::Text;

use super::panels::Panel;
use crate::{shortcuts, theme};

pub const COMMAND: &str = "focus.pointer";
const BUTTONS: [(PointerButton, &str); 3] =
    [(PointerButton::Primary, "left"), (PointerButton::Secondary, "right"), (PointerButton::Middle, "middle")];
/// The shortest, the first and the longest step, in points.
const STEPS: [f32; 3] = [1.0, 16.0, 128.0];

/// What an event means to the pointer.
#[derive(Clone, Copy, PartialEq)]
enum Deed {
    Move(Vec2),
    ScaleStep(f32),
    NextButton,
    Wheel(f32),
    Press,
    Release,
    /// The repeat of a key that has had its effect.
    Nothing,
}

pub struct KeyPointer {
    is_on: bool,
    at: Pos2,
    step: f32,
    /// Which of [`BUTTONS`] is pressed.
    button: usize,
    is_down: bool,
    /// J is down, so another press of it is a repeat.
    is_latching: bool,
    modifiers: Modifiers,
    /// What has happened to it since the last frame's input. Each gets a frame of its own.
    owed: VecDeque<Event>,
    /// It is to go to the panel that has the keys.
    is_called: bool,
    /// The panel that it last went to, and where it was when it left each of the others.
    panel: Text,
    places: HashMap<Text, Pos2>,
}

impl Default for KeyPointer {
    fn default() -> Self {
        let (is_on, at, button, is_down, is_latching, modifiers, owed, is_called, panel, places) = Default::default();
        Self { is_on, at, step: STEPS[1], button, is_down, is_latching, modifiers, owed, is_called, panel, places }
    }
}

impl KeyPointer {
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    pub fn toggle(&mut self) {
        self.let_go();
        self.owed.extend(self.is_on.then_some(Event::PointerGone));
        (self.is_on, self.button) = (!self.is_on, 0);
    }

    /// Has it go to the panel that has the keys, once that has been drawn.
    pub fn follow_the_keys(&mut self) {
        self.is_called = self.is_on;
    }

    /// Esc ends a drag. If it `is_spare`, with nothing else to end, it gives the arrows back.
    pub fn escape(&mut self, is_spare: bool) {
        if self.is_on && is_spare && !self.is_down { self.toggle() } else { self.let_go() }
    }

    fn let_go(&mut self) {
        if self.is_down {
            let release = self.press(false);
            self.owed.push_back(release);
        }
    }

    /// Turns its keys among a frame's events into a mouse's events, and gives back those that must wait: a button gets
    /// a frame to itself. Unless the keys `are_free`, they are left to whatever has them.
    pub fn translate(&mut self, ctx: &Context, events: &mut Vec<Event>, are_free: bool) -> Vec<Event> {
        if let Some(owed) = self.owed.pop_front() {
            ctx.request_repaint();
            return std::mem::replace(events, vec![owed]);
        }
        if !self.is_on {
            return Vec::new();
        }
        self.modifiers = ctx.input(|input| input.modifiers);
        let mut waiting = VecDeque::from(std::mem::take(events));
        while let Some(event) = waiting.pop_front() {
            let is_mouse = matches!(event, Event::PointerMoved(_) | Event::PointerButton { .. });
            if self.is_down && (is_mouse || event == Event::WindowFocused(false)) {
                waiting.push_front(event);
                self.let_go();
                break;
            }
            self.is_on &= !is_mouse;
            self.is_latching &= !matches!(event, Event::Key { key: Key::J, pressed: false, .. });
            let Some(deed) = self.deed(&event, are_free).filter(|_| self.is_on) else {
                events.push(event);
                continue;
            };
            let is_button = matches!(deed, Deed::Press | Deed::Release);
            if is_button && !events.is_empty() {
                waiting.push_front(event);
                break;
            }
            self.is_latching |= matches!(event, Event::Key { key: Key::J, .. });
            // What the key types must not land in a field that it clicks on.
            if matches!((&event, waiting.front()), (Event::Key { pressed: true, .. }, Some(Event::Text(_)))) {
                waiting.pop_front();
            }
            events.extend(self.carry_out(deed, ctx.content_rect()));
            if is_button {
                break;
            }
        }
        waiting.into()
    }

    /// Shift, Ctrl and Alt are left to the tools, so every key but the symbols and N works with any of them.
    fn deed(&self, event: &Event, are_free: bool) -> Option<Deed> {
        let &Event::Key { key, pressed, modifiers, .. } = event else { return None };
        Some(match (key, self.is_down) {
            (Key::Space, true) if !pressed => Deed::Release,
            (Key::Space, true) => Deed::Nothing,
            _ if !pressed || !(are_free || self.is_down) => return None,
            (Key::Space, false) => Deed::Press,
            (Key::J, _) if self.is_latching => Deed::Nothing,
            (Key::J, true) => Deed::Release,
            (Key::J, false) => Deed::Press,
            (Key::ArrowLeft, _) => Deed::Move(Vec2::LEFT),
            (Key::ArrowRight, _) => Deed::Move(Vec2::RIGHT),
            (Key::ArrowUp, _) => Deed::Move(Vec2::UP),
            (Key::ArrowDown, _) => Deed::Move(Vec2::DOWN),
            (Key::Plus | Key::Equals, _) => Deed::Wheel(1.0),
            (Key::Minus, _) => Deed::Wheel(-1.0),
            _ if modifiers.command => return None,
            (Key::Comma, _) => Deed::ScaleStep(0.5),
            (Key::Period, _) => Deed::ScaleStep(2.0),
            (Key::N, false) => Deed::NextButton,
            _ => return None,
        })
    }

    fn carry_out(&mut self, deed: Deed, window: egui::Rect) -> Option<Event> {
        match deed {
            Deed::Move(way) => {
                self.at = window.shrink(1.0).clamp(self.at + way * self.step);
                return Some(Event::PointerMoved(self.at));
            }
            Deed::Press | Deed::Release => return Some(self.press(deed == Deed::Press)),
            Deed::Wheel(notches) => {
                // Shift is only how a plus is typed, and would scroll sideways.
                let (modifiers, delta) = (Modifiers { shift: false, ..self.modifiers }, vec2(0.0, notches));
                let (unit, phase) = (egui::MouseWheelUnit::Line, egui::TouchPhase::Move);
                return Some(Event::MouseWheel { unit, delta, phase, modifiers });
            }
            Deed::ScaleStep(factor) => self.step = (self.step * factor).clamp(STEPS[0], STEPS[2]),
            Deed::NextButton => self.button = (self.button + 1) % BUTTONS.len(),
            Deed::Nothing => {}
        }
        None
    }

    fn press(&mut self, pressed: bool) -> Event {
        self.is_down = pressed;
        let (pos, button, modifiers) = (self.at, BUTTONS[self.button].0, self.modifiers);
        Event::PointerButton { pos, button, pressed, modifiers }
    }

    /// Its keys, while it is on.
    pub fn hint(&self, ctx: &Context, host: &Host) -> Option<String> {
        let command = self.is_on.then(|| host.command(COMMAND))??;
        let stop = shortcuts::shown_for(ctx, host, &command);
        let (step, button) = (self.step, BUTTONS[self.button].1);
        let latch = if self.is_down { "let go" } else { "hold it" };
        Some(format!(
            "Arrows: move by {step}   Space: {button} button   J: {latch}   {stop}: stop   N: next button   \
             Comma, full stop: step   Plus, minus: wheel"
        ))
    }

    /// Ends a frame. `active` is the panel that has the keys.
    pub(super) fn show(&mut self, ctx: &Context, active: Option<&Panel>) {
        if let Some(panel) = active.filter(|_| std::mem::take(&mut self.is_called)) {
            self.places.insert(std::mem::replace(&mut self.panel, panel.tab.clone()), self.at);
            let earlier = self.places.get(&panel.tab).copied().filter(|&place| panel.rect.contains(place));
            self.at = earlier.unwrap_or_else(|| panel.middle(ctx));
            self.owed.push_back(Event::PointerMoved(self.at));
        }
        if !self.owed.is_empty() {
            ctx.request_repaint();
        }
        if !self.is_on {
            return;
        }
        let painter = ctx.layer_painter(LayerId::new(Order::Debug, COMMAND.into()));
        if self.is_down {
            painter.circle(self.at, 3.0, theme::accent(), (1.0, Color32::BLACK));
        }
        for (width, colour) in [(4.0, Color32::BLACK), (2.0, Color32::WHITE)] {
            for way in [Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN] {
                let reach = [5.0 - width / 2.0, 11.0 + width / 2.0];
                painter.line_segment(reach.map(|along| self.at + way * along), (width, colour));
            }
        }
    }
}
