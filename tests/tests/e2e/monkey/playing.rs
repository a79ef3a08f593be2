//! Playing the scene. Other steps go on meanwhile, as a designer's tweaks do.

use maquette_model::glam::DVec2;

use super::coverage::used;
use super::episode::Monkey;

const KEYS: [&str; 9] = ["W", "A", "S", "D", "E", "Space", "Shift", "MouseLeft", "MouseRight"];

impl Monkey {
    pub fn play(&self) {
        if self.dice.chance(0.15) {
            return self.run_level_tests();
        }
        self.host.set_eye(self.view().0);
        self.run(self.dice.one_of(&["play.start", "play.start", "play.from_here", "play.record"]), &[]).ok();
        (0..3).for_each(|_| self.tick());
    }

    /// A test that fails is reported as a refusal, after it has been played.
    fn run_level_tests(&self) {
        self.attempt("stop playing", || self.host.stop_play()).ok();
        if self.host.level_tests().into_iter().all(|test| self.set(test, "time_limit", Some(0.1.into()))) {
            self.attempt("play.test", || Ok(self.host.run_command("play.test", None).is_ok())).unwrap();
            used("command", "play.test");
        }
    }

    pub fn go_on_playing(&self) {
        self.tick();
        if self.host.is_playing() && self.dice.chance(0.15) {
            self.command_of("play");
        }
        if self.host.is_playing() && self.dice.chance(0.2) {
            if self.dice.chance(0.3) {
                self.run(self.dice.one_of(&["play.keep", "play.keep_poses"]), &[]).ok();
            }
            self.run("play.stop", &[]).ok();
        }
    }

    fn tick(&self) {
        if !self.host.is_playing() {
            return;
        }
        let (key, down) = (self.dice.one_of(&KEYS), self.dice.chance(0.7));
        let at = DVec2::new(self.dice.between(0.0, 1280.0), self.dice.between(0.0, 720.0));
        let tick = || {
            self.host.press_in_play(key, down);
            self.host.point_in_play(Some(at), 1280.0);
            let buttons = self.host.hud().into_iter().filter_map(|item| item.button);
            self.dice.any(buttons).inspect(|&button| self.host.click_in_play(button));
            self.host.play_view();
            self.host.advance_play(2.0 / 60.0)
        };
        self.attempt(format_args!("two ticks, with {key} {}", if down { "down" } else { "up" }), tick).ok();
    }
}
