//! The line that a wire takes.

use egui::{Pos2, Rect, pos2, vec2};

/// A cubic that leaves and arrives level.
#[derive(Clone, Copy)]
pub struct Curve([Pos2; 4]);

impl Curve {
    pub fn new(from: Pos2, to: Pos2) -> Self {
        let across = to.x - from.x;
        let swing = (from.distance(to) * 0.4).min(if across > 0.0 { 40.0 } else { 140.0 });
        let handle = vec2((across / 2.0).max(swing), 0.0);
        Self([from, from + handle, to - handle, to])
    }

    /// Between boxes that have no pins: by the sides that face each other, or round their right if they are in line.
    pub fn between(from: Rect, to: Rect) -> Self {
        if from.right() < to.left() {
            return Self::new(from.right_center(), to.left_center());
        }
        if to.right() < from.left() {
            let [a, b, c, d] = Self::new(to.right_center(), from.left_center()).0;
            return Self([d, c, b, a]);
        }
        let (start, end) = (from.right_center(), to.right_center());
        let x = start.x.max(end.x) + 40.0 + ((start.y - end.y).abs() * 0.4).min(160.0);
        Self([start, pos2(x, start.y), pos2(x, end.y), end])
    }

    /// An arrowhead at its end.
    pub fn head(&self) -> Vec<Pos2> {
        let (tip, along) = (self.0[3], (self.0[3] - self.at(0.95)).normalized());
        vec![tip, tip - along * 10.0 + along.rot90() * 4.5, tip - along * 10.0 - along.rot90() * 4.5]
    }

    pub fn bounds(&self) -> Rect {
        Rect::from_points(&self.0)
    }

    pub fn at(&self, along: f32) -> Pos2 {
        let [a, b, c, d] = self.0;
        let [ab, bc, cd] = [a.lerp(b, along), b.lerp(c, along), c.lerp(d, along)];
        ab.lerp(bc, along).lerp(bc.lerp(cd, along), along)
    }

    /// Enough points to look smooth at this zoom.
    pub fn points(&self, zoom: f32) -> Vec<Pos2> {
        let steps = ((self.bounds().size().length() * zoom).sqrt() * 1.5).clamp(3.0, 40.0) as usize;
        (0..=steps).map(|step| self.at(step as f32 / steps as f32)).collect()
    }

    pub fn passes(&self, point: Pos2, slack: f32) -> bool {
        let near = |pair: &[Pos2]| {
            let (step, offset) = (pair[1] - pair[0], point - pair[0]);
            let along = (offset.dot(step) / step.length_sq().max(1e-6)).clamp(0.0, 1.0);
            (offset - step * along).length() <= slack
        };
        self.bounds().expand(slack).contains(point) && self.points(1.0).windows(2).any(near)
    }
}
