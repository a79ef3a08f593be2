//! Paints what a plugin has drawn on a canvas.

use egui::epaint::{Mesh, Vertex};
use egui::{Align2, FontId, Painter, Pos2, Shape, Stroke, pos2};
use maquette_abi::MqPatch;
use maquette_host::Host;
use maquette_host::marks::{Ink, Mark, Picture};
use maquette_model::glam::DVec2;

use super::pictures;
use crate::shortcuts::worded;
use crate::theme;

/// `place` takes a canvas's units to the window.
pub fn paint(painter: &Painter, host: &Host, mark: Mark, place: impl Fn(DVec2) -> Pos2) {
    let stroke = |ink: Ink| Stroke::new(ink.width as f32, theme::colour(ink.line));
    match mark {
        Mark::Line(points, ink) => drop(painter.line(points.into_iter().map(place).collect(), stroke(ink))),
        Mark::Polygon(points, ink) => {
            let mut corners: Vec<Pos2> = points.into_iter().map(place).collect();
            corners.dedup();
            if ink.fill.0[3] > 0.0 {
                let mut mesh = Mesh::default();
                corners.iter().for_each(|&corner| mesh.colored_vertex(corner, theme::colour(ink.fill)));
                let flat = corners.iter().map(|corner| [corner.x, corner.y]);
                earcut::Earcut::new().earcut(flat, &[], &mut mesh.indices);
                painter.add(mesh);
            }
            painter.add(Shape::closed_line(corners, stroke(ink)));
        }
        Mark::Dot(centre, radius, ink) => {
            painter.circle(place(centre), radius as f32, theme::colour(ink.fill), stroke(ink));
        }
        Mark::Text(corner, text, colour) => {
            let colour = colour.map_or(theme::text(), theme::colour);
            painter.text(
                place(corner),
                Align2::LEFT_TOP,
                worded(painter.ctx(), &text),
                FontId::proportional(11.0),
                colour,
            );
        }
        Mark::Image(picture, patches) => image(painter, host, &picture, &patches, place),
    }
}

fn image(painter: &Painter, host: &Host, picture: &Picture, patches: &[MqPatch], place: impl Fn(DVec2) -> Pos2) {
    /// Of a pixel. It keeps a neighbour in a sheet from showing along a part's edge.
    const INSET: f64 = 1.0 / 128.0;
    let (texture, size) = pictures::texture(painter.ctx(), host, picture);
    let (mut mesh, color) = (Mesh::with_texture(texture), theme::colour(picture.tint));
    for patch in patches {
        let [left, top, right, bottom] = match (size, patch.source) {
            (Some(size), [left, top, right, bottom]) if patch.source != [0.0; 4] => {
                [(left + INSET) / size.x, (top + INSET) / size.y, (right - INSET) / size.x, (bottom - INSET) / size.y]
            }
            _ => [0.0, 0.0, 1.0, 1.0],
        }
        .map(|share| share as f32);
        let uvs = [pos2(left, top), pos2(right, top), pos2(right, bottom), pos2(left, bottom)];
        let (first, corners) = (mesh.vertices.len() as u32, patch.corners.as_chunks::<2>().0);
        mesh.vertices.extend(corners.iter().zip(uvs).map(|(&at, uv)| Vertex { pos: place(at.into()), uv, color }));
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|index| first + index));
    }
    painter.add(mesh);
}
