//! Passes keys and the mouse to the game.

use egui::viewport::CursorGrab;
use egui::{Event, Key, MouseWheelUnit, PointerButton, Pos2, Response, Ui, ViewportCommand};
use maquette_host::Host;
use maquette_model::glam::DVec2;
use maquette_model::hud;

use crate::desk::{Desk, Request};

const RADIANS_A_POINT: f64 = 0.0035;
const POINTS_A_NOTCH: f32 = 40.0;

#[derive(Default)]
pub struct Controls {
    held: Vec<&'static str>,
    grabbed: bool,
    /// The game's picture on the last frame, if it has a free pointer, and whether that was over it.
    free: Option<(egui::Rect, bool)>,
}

impl Controls {
    pub fn has_pointer(&self) -> bool {
        self.grabbed
    }

    pub fn is_over(&self) -> bool {
        self.free.is_some_and(|(_, is_over)| is_over)
    }

    /// While `active`, takes every key but the function keys and those pressed with Ctrl or Alt. A game with a free
    /// pointer gets that too, in order with the keys, and Ctrl with a digit.
    pub fn update(&mut self, ctx: &egui::Context, host: &Host, desk: &Desk, active: bool) {
        let free = self.free.take();
        if !active || !ctx.input(|input| input.focused) {
            self.held.drain(..).for_each(|name| host.press_in_play(name, false));
            free.inspect(|(screen, _)| point(host, *screen, None));
            return self.grab(ctx, false);
        }
        let (mut events, modifiers) = ctx.input_mut(|input| (std::mem::take(&mut input.events), input.modifiers));
        let is_group = |key| free.is_some() && (Key::Num1..=Key::Num9).contains(&key);
        events.retain(|event| match *event {
            // By place, so that WASD is under the same fingers on any layout.
            Event::Key { key, physical_key, pressed, modifiers, .. } => {
                let place = physical_key.unwrap_or(key);
                let is_shortcut = pressed && (modifiers.alt || (modifiers.command && !is_group(place)));
                if is_shortcut || (Key::F1..=Key::F35).contains(&key) {
                    return true;
                }
                self.hold_modifiers(host, modifiers, free.is_some());
                if place == Key::Escape {
                    (pressed && !self.grabbed).then(|| desk.request(Request::Run("play.stop".into())));
                    self.grab(ctx, self.grabbed && !pressed);
                } else {
                    self.hold(host, name(place), pressed);
                }
                false
            }
            _ => {
                free.inspect(|&(screen, is_over)| self.pass_pointer(host, event, screen, is_over));
                true
            }
        });
        ctx.input_mut(|input| input.events = events);
        self.hold_modifiers(host, modifiers, free.is_some());
        if let Some((screen, is_over)) = free {
            let is_dragging = self.held.iter().any(|held| held.starts_with("Mouse"));
            point(host, screen, ctx.pointer_latest_pos().filter(|_| is_over || is_dragging));
        }
    }

    fn pass_pointer(&mut self, host: &Host, event: &Event, screen: egui::Rect, is_over: bool) {
        match *event {
            Event::PointerButton { pos, button, pressed, modifiers }
                if !pressed || (is_over && screen.contains(pos)) =>
            {
                let name = match button {
                    PointerButton::Primary => "MouseLeft",
                    PointerButton::Secondary => "MouseRight",
                    PointerButton::Middle => "MouseMiddle",
                    _ => return,
                };
                if self.held.contains(&name) != pressed {
                    self.hold_modifiers(host, modifiers, true);
                    point(host, screen, Some(pos));
                    self.hold(host, name, pressed);
                }
            }
            Event::MouseWheel { unit, delta, .. } if is_over => {
                host.scroll_in_play((delta.y / if unit == MouseWheelUnit::Point { POINTS_A_NOTCH } else { 1.0 }).into())
            }
            _ => {}
        }
    }

    fn hold_modifiers(&mut self, host: &Host, modifiers: egui::Modifiers, all: bool) {
        self.hold(host, "Shift", modifiers.shift);
        self.hold(host, "Ctrl", all && modifiers.command);
        self.hold(host, "Alt", all && modifiers.alt);
    }

    fn hold(&mut self, host: &Host, name: &'static str, down: bool) {
        if self.held.contains(&name) != down {
            self.held.retain(|held| *held != name);
            self.held.extend(down.then_some(name));
            host.press_in_play(name, down);
        }
    }

    /// Leaves the pointer to the game.
    pub fn free_pointer(&mut self, view: &Response) {
        self.grab(&view.ctx, false);
        self.free = Some((view.rect, view.contains_pointer()));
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

fn point(host: &Host, screen: egui::Rect, at: Option<Pos2>) {
    // Whole points keep recordings short.
    let points = |length: f32| (f64::from(length / screen.height()) * hud::HEIGHT).round();
    let at = at.map(|at| DVec2::new(points(at.x - screen.left()), points(at.y - screen.top())));
    host.point_in_play(at, points(screen.width()));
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
