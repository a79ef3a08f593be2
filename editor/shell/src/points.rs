//! Between egui's points and the model's vectors.

use egui::{Vec2, vec2};
use maquette_model::glam::DVec2;

pub fn vector(points: Vec2) -> DVec2 {
    DVec2::new(points.x.into(), points.y.into())
}

pub fn points(vector: DVec2) -> Vec2 {
    vec2(vector.x as f32, vector.y as f32)
}
