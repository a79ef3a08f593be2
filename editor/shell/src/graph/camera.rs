//! Panning and zooming a graph.

use egui::emath::TSTransform;
use egui::{Pos2, Rect, Vec2};

pub const LEAST_ZOOM: f32 = 0.015;
pub const GREATEST_ZOOM: f32 = 1.6;
/// Below this, nodes are only coloured boxes and cannot be wired.
const NEAR: f32 = 0.4;
const READABLE: f32 = 0.7;
/// Kept clear round what is fitted or revealed, in points on the screen.
const BORDER: f32 = 32.0;

pub struct Camera {
    /// Where the graph is on the screen.
    pub window: Rect,
    /// The point of the graph at the window's top left corner.
    corner: Pos2,
    pub zoom: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self { window: Rect::ZERO, corner: Pos2::ZERO, zoom: 1.0 }
    }
}

impl Camera {
    pub fn screen_from_graph(&self) -> TSTransform {
        TSTransform::new((self.window.min.to_vec2() - self.corner.to_vec2() * self.zoom).round(), self.zoom)
    }

    pub fn to_graph(&self, on_screen: Pos2) -> Pos2 {
        self.screen_from_graph().inverse() * on_screen
    }

    /// The part of the graph that is in view.
    pub fn view(&self) -> Rect {
        Rect::from_min_size(self.corner, self.window.size() / self.zoom)
    }

    pub fn is_near(&self) -> bool {
        self.zoom >= NEAR
    }

    /// Drags the graph along by this many points on the screen.
    pub fn pan(&mut self, by: Vec2) {
        self.corner -= by / self.zoom;
    }

    pub fn zoom_about(&mut self, on_screen: Pos2, factor: f32) {
        let (offset, zoom) = (on_screen - self.window.min, (self.zoom * factor).clamp(LEAST_ZOOM, GREATEST_ZOOM));
        self.corner += offset / self.zoom - offset / zoom;
        self.zoom = zoom;
    }

    pub fn fit(&mut self, bounds: Rect) {
        self.zoom =
            ((self.window.size() - Vec2::splat(2.0 * BORDER)) / bounds.size()).min_elem().clamp(LEAST_ZOOM, 1.0);
        self.corner = bounds.center() - self.window.size() / self.zoom / 2.0;
    }

    /// Comes close enough to read what is there, unless it is already.
    pub fn approach(&mut self, point: Pos2) {
        if !self.is_near() {
            self.zoom = READABLE;
            self.corner = point - self.window.size() / self.zoom / 2.0;
        }
    }

    /// What is too large to see whole is left alone, as long as some of it is in view.
    pub fn reveal(&mut self, bounds: Rect) {
        let (view, wanted) = (self.view(), bounds.expand(BORDER / self.zoom));
        let fits = wanted.width() <= view.width() && wanted.height() <= view.height();
        if fits && !view.contains_rect(bounds) {
            self.corner += (wanted.min - view.min).min(Vec2::ZERO) + (wanted.max - view.max).max(Vec2::ZERO);
        } else if !view.intersects(bounds) {
            self.fit(bounds);
        }
    }
}
