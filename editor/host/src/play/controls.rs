//! The player's keys, pointer and mouse look, handed to the game a tick at a time.

use std::collections::VecDeque;

use maquette_model::glam::DVec2;
use maquette_model::{Id, Text};
use maquette_runtime::Input;

use super::Session;
use crate::Host;

const MODIFIERS: [&str; 3] = ["Shift", "Ctrl", "Alt"];

enum Control {
    Key(Text, bool),
    /// Where it is, if it is over the game, and the screen's width.
    Pointer(Option<DVec2>, f64),
}

#[derive(Default)]
pub(super) struct Controls {
    waiting: VecDeque<Control>,
    /// How far the mouse has turned the view since the last tick.
    look: DVec2,
    wheel: f64,
    /// The axes that the player has moved, as the game last heard of them.
    sent: Vec<(&'static str, f64)>,
}

impl Control {
    /// Whether systems would miss or misread keys that have changed in this tick, were this to arrive with them.
    fn must_wait(&self, changed: &[Text]) -> bool {
        match self {
            Self::Key(name, false) if MODIFIERS.contains(&name.as_str()) => !changed.is_empty(),
            Self::Key(name, _) => changed.contains(name),
            Self::Pointer(..) => !changed.is_empty(),
        }
    }
}

impl Session {
    /// However slow the frames, each press lasts a tick, and has the pointer and modifiers that it was made with.
    pub(super) fn send_controls(&mut self) {
        let (Some(scene), controls, mut changed) = (&mut self.scene, &mut self.controls, Vec::new()) else { return };
        let (look, wheel) = (std::mem::take(&mut controls.look), std::mem::take(&mut controls.wheel));
        let mut axes = vec![("look_x", look.x), ("look_y", look.y), ("wheel", wheel)];
        while let Some(control) = controls.waiting.pop_front_if(|control| !control.must_wait(&changed)) {
            match control {
                Control::Key(name, down) => {
                    changed.push(name.clone());
                    scene.input(Input::Key { name, down });
                }
                Control::Pointer(at, width) => {
                    axes.extend([("pointer_over", f64::from(at.is_some())), ("screen_width", width)]);
                    axes.extend(at.into_iter().flat_map(|at| [("pointer_x", at.x), ("pointer_y", at.y)]));
                }
            }
        }
        for (name, value) in axes {
            let earlier = controls.sent.iter().position(|(sent, _)| *sent == name);
            if earlier.map_or(0.0, |at| controls.sent.swap_remove(at).1) != value {
                scene.input(Input::Axis { name: name.into(), value });
            }
            controls.sent.push((name, value));
        }
    }
}

impl Host {
    /// Tells the game that a key such as `W`, or a button such as `MouseLeft`, has gone down or up.
    pub fn press_in_play(&self, key: &str, down: bool) {
        self.with_session(|session| session.controls.waiting.push_back(Control::Key(key.into(), down)));
    }

    /// Tells the game where the pointer is, if it is over a screen that is `width` points wide and 720 high. A level
    /// test or a replay that is being watched keeps its own.
    pub fn point_in_play(&self, at: Option<DVec2>, width: f64) {
        self.with_session(|Session { controls, options, .. }| {
            if options.test.is_none() && options.replay.is_none() {
                controls.waiting.pop_back_if(|last| matches!(last, Control::Pointer(..)));
                controls.waiting.push_back(Control::Pointer(at, width));
            }
        });
    }

    /// Turns the wheel by so many notches away from the player.
    pub fn scroll_in_play(&self, notches: f64) {
        self.with_session(|session| session.controls.wheel += if session.paused { 0.0 } else { notches });
    }

    /// Turns the player's view by so many radians to the right and down.
    pub fn look_in_play(&self, by: DVec2) {
        self.with_session(|session| session.controls.look += if session.paused { DVec2::ZERO } else { by });
    }

    /// Tells the game that a button of the HUD was clicked.
    pub fn click_in_play(&self, button: Id) {
        self.play_input(Input::Click(button));
    }
}
