//! Passes keys and the mouse to the game.

use egui::viewport::CursorGrab;
use egui::{Event, Key, Response, Ui, ViewportCommand};
use maquette_host::Host;
use maquette_model::glam::DVec2;

use crate::desk::{Desk, Request};

const RADIANS_A_POINT: f64 = 0.0035;
const SHIFT: &str = "Shift";

#[derive(Default)]
pub struct Controls {
    held: Vec<&'static str>,
    grabbed: bool,
}

impl Controls {
    pub fn has_pointer(&self) -> bool {
        self.grabbed
    }

    /// While `active`, takes every key but the function keys and those pressed with Ctrl or Alt.
    pub fn update(&mut self, ctx: &egui::Context, host: &Host, desk: &Desk, active: bool) {
        if !active || !ctx.input(|input| input.focused) {
            self.held.drain(..).for_each(|name| host.press_in_play(name, false));
            return self.grab(ctx, false);
        }
        let mut keys = vec![(SHIFT, ctx.input(|input| input.modifiers.shift))];
        ctx.input_mut(|input| {
            input.events.retain(|event| match *event {
                Event::Key { modifiers, pressed: true, .. } if modifiers.command || modifiers.alt => true,
                // By place, so that WASD is under the same fingers on any layout.
                Event::Key { key, physical_key, pressed, .. } if !(Key::F1..=Key::F35).contains(&key) => {
                    keys.push((name(physical_key.unwrap_or(key)), pressed));
                    false
                }
                _ => true,
            });
        });
        for (name, down) in keys {
            if name == Key::Escape.name() {
                (down && !self.grabbed).then(|| desk.request(Request::Run("play.stop".into())));
                self.grab(ctx, self.grabbed && !down);
            } else if self.held.contains(&name) != down {
                self.held.retain(|held| *held != name);
                self.held.extend(down.then_some(name));
                host.press_in_play(name, down);
            }
        }
    }

    /// A click takes the mouse until Esc, and a drag looks around without taking it.
    pub fn follow_pointer(&mut self, ui: &Ui, host: &Host, view: &Response, paused: bool) {
        self.grab(ui.ctx(), (self.grabbed || view.clicked()) && !paused);
        let moved =
            if self.grabbed { ui.input(|input| input.pointer.motion()).unwrap_or_default() } else { view.drag_delta() };
        host.look_in_play(DVec2::new(moved.x.into(), moved.y.into()) * RADIANS_A_POINT);
        if self.grabbed {
            ui.ctx().set_cursor_icon(egui::CursorIcon::None);
            // Where the pointer can only be confined, it must not stray over a panel and click there.
            if ui.ctx().pointer_latest_pos().is_some_and(|at| !view.rect.scale_from_center(0.5).contains(at)) {
                ui.ctx().send_viewport_cmd(ViewportCommand::CursorPosition(view.rect.center()));
            }
        }
    }

    fn grab(&mut self, ctx: &egui::Context, grab: bool) {
        if std::mem::replace(&mut self.grabbed, grab) != grab {
            let how = if cfg!(target_os = "macos") { CursorGrab::Locked } else { CursorGrab::Confined };
            ctx.send_viewport_cmd(ViewportCommand::CursorGrab(if grab { how } else { CursorGrab::None }));
        }
    }
}

fn name(key: Key) -> &'static str {
    match key {
        Key::ArrowUp => "ArrowUp",
        Key::ArrowDown => "ArrowDown",
        Key::ArrowLeft => "ArrowLeft",
        Key::ArrowRight => "ArrowRight",
        other => other.name(),
    }
}
