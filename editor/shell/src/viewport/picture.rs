//! The open scene, drawn from a view into a rectangle.

use egui::{Pos2, Rect, Ui};
use maquette_host::Host;
use maquette_model::glam::DVec3;
use maquette_render::Style;
use maquette_stage::{Ray, View};

use super::switches::ANIMATION;
use crate::desk::Desk;
use crate::graphics;
use crate::points::{points, vector};

/// How long the picture must be still before a slow renderer smooths it.
const SETTLE_SECONDS: f64 = 0.35;
/// How long a slow renderer rests between frames that only animation has asked for.
const REST_SECONDS: f64 = 0.08;

/// A view, and where it is in the window.
#[derive(Clone, Copy, PartialEq)]
pub struct Screen {
    pub view: View,
    pub rect: Rect,
}

impl Screen {
    /// Where a point is in the window, unless it is behind the eye.
    pub fn project(&self, point: DVec3) -> Option<Pos2> {
        let at = self.view.project(point, vector(self.rect.size()))?;
        Some(self.rect.min + points(at))
    }

    /// Where the part of a line that is ahead of the eye is in the window.
    pub fn project_line(&self, [from, to]: [DVec3; 2]) -> Option<[Pos2; 2]> {
        let View { position, near, .. } = self.view;
        let [a, b] = [from, to].map(|end| (end - position).dot(self.view.forward()) - (2.0 * near).max(1e-6));
        let [from, to] = match (a >= 0.0, b >= 0.0) {
            (true, true) => [from, to],
            (true, false) => [from, from.lerp(to, a / (a - b))],
            (false, true) => [from.lerp(to, a / (a - b)), to],
            (false, false) => return None,
        };
        Some([self.project(from)?, self.project(to)?])
    }

    pub fn ray(&self, pointer: Pos2) -> Ray {
        self.view.ray(vector(pointer - self.rect.min), vector(self.rect.size()))
    }
}

/// Paints the host's stage and nothing over it. Each `id` keeps a canvas, which is drawn again only upon a change.
pub fn paint(ui: &Ui, host: &Host, desk: &Desk, id: egui::Id, screen: &Screen, style: Style) {
    let now = ui.input(|input| input.time);
    host.follow_clock(ANIMATION.is_on(host).then_some(now));
    let stage = host.stage_for(&screen.view, graphics::size_of_picture(screen.rect.size() * ui.pixels_per_point()));
    let mut graphics = desk.graphics.borrow_mut();
    let Some(graphics) = graphics.as_mut() else { return };
    if let Some(wait) = host.next_change() {
        let rest = if graphics.is_slow() { REST_SECONDS } else { 0.0 };
        ui.ctx().request_repaint_after_secs(wait.clamp(rest, 3600.0) as f32);
    }
    let picture = (stage.revision(), stage.scenery().revision(), *screen, style);
    let since = ui.data_mut(|data| {
        let shown = data.get_temp_mut_or(id, (picture, now));
        if shown.0 != picture {
            *shown = (picture, now);
        }
        shown.1
    });
    let wait = since + SETTLE_SECONDS - now;
    if graphics.is_slow() && wait > 0.0 {
        ui.ctx().request_repaint_after_secs(wait as f32 + 0.02);
    }
    let hurried = graphics.is_slow() && (wait > 0.0 || host.document().gesture().is_some());
    let style = Style { antialias: style.antialias && !hurried, ..style };
    host.console().report(graphics.show(ui, id, screen.rect, &stage, &screen.view, &style));
}
