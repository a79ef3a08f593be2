//! What is painted on top of the scene: sprites, the tools' drawing and the axis indicator.

use egui::{Align2, Color32, FontId, Painter, Pos2, Sense, Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2};
use maquette_host::{Host, Overlay};
use maquette_model::Id;
use maquette_model::glam::DVec3;
use maquette_model::visual::Sprite;
use maquette_stage::Stage;

use super::pane::Pane;
use super::picture::Screen;
use crate::points::points;
use crate::shortcuts::worded;
use crate::{theme, widgets};

const SPRITE_RADIUS: f32 = 12.0;
/// More than this would hide each other and the scene, so only the nearest are shown.
const MAX_SPRITES: usize = 2_000;

/// The sprites in sight, from near to far.
fn placed<'a>(stage: &'a Stage, screen: &Screen) -> Vec<(f64, Id, Pos2, &'a Sprite)> {
    let placed = stage.sprites().filter_map(|(id, position, sprite)| {
        let centre = screen.project(position).filter(|&centre| screen.rect.expand(SPRITE_RADIUS).contains(centre))?;
        let distance = position.distance(screen.view.position);
        (distance > screen.view.near).then_some((distance, id, centre, sprite))
    });
    let mut placed: Vec<_> = placed.collect();
    placed.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    placed.truncate(MAX_SPRITES);
    placed
}

/// The objects that may be picked by a sprite at `pointer`, from near to far.
pub fn sprites_at(host: &Host, screen: &Screen, pointer: Pos2) -> Vec<Id> {
    let stage = host.stage();
    let touched = placed(&stage, screen).into_iter().filter(|one| pointer.distance(one.2) <= SPRITE_RADIUS);
    touched.map(|one| one.1).filter(|&id| host.is_pickable(id)).collect()
}

/// Paints the sprites, and brightens the one that a click at `pointer` would pick.
pub fn sprites(painter: &Painter, host: &Host, screen: &Screen, pointer: Option<Pos2>) {
    let (stage, document) = (host.stage(), host.document());
    let placed = placed(&stage, screen);
    let is_touched = |centre: Pos2| pointer.is_some_and(|pointer| pointer.distance(centre) <= SPRITE_RADIUS);
    let hovered = placed.iter().find(|one| is_touched(one.2) && host.is_pickable(one.1)).map(|one| one.1);
    for (_, id, centre, sprite) in placed.into_iter().rev() {
        let ring = match document.selection().contains(&id) {
            true => Stroke::new(2.0, theme::accent()),
            false => Stroke::new(1.0, Color32::from_white_alpha(if hovered == Some(id) { 160 } else { 30 })),
        };
        painter.circle(centre, SPRITE_RADIUS, Color32::from_black_alpha(150), ring);
        painter.text(
            centre,
            Align2::CENTER_CENTER,
            theme::icon(&sprite.icon),
            FontId::proportional(15.0),
            theme::colour(sprite.colour),
        );
    }
}

pub fn tools(painter: &Painter, host: &Host, screen: &Screen, overlays: Vec<Overlay>) {
    let corner = screen.rect.min;
    for overlay in overlays {
        match overlay {
            Overlay::Triangles(vertices, indices) => {
                let mut mesh = egui::Mesh { indices, ..Default::default() };
                mesh.vertices.extend(vertices.iter().map(|vertex| {
                    let [r, g, b, a] = vertex.colour;
                    let (pos, color) = (corner + vertex.position.into(), Color32::from_rgba_premultiplied(r, g, b, a));
                    egui::epaint::Vertex { pos, uv: egui::epaint::WHITE_UV, color }
                }));
                painter.add(mesh);
            }
            Overlay::Line(ends, colour, width) => {
                if let Some(ends) = screen.project_line(ends) {
                    painter.line_segment(ends, Stroke::new(width as f32, theme::colour(colour)));
                }
            }
            Overlay::Mark(mark) => widgets::marks::paint(painter, host, mark, |at| corner + points(at)),
            Overlay::Label(at, text) => {
                widgets::paint_tag(painter, corner + points(at), &worded(painter.ctx(), &text));
            }
        }
    }
}

/// Shows which way X, Y and Z point, and gives the direction of the one that was clicked.
pub fn axes(ui: &Ui, pane: &Pane) -> Option<DVec3> {
    let (screen, mut clicked) = (&pane.screen, None);
    if pane.pinned || screen.rect.width() < 260.0 || screen.rect.height() < 120.0 {
        return None;
    }
    let centre = pos2(screen.rect.right() - 46.0, screen.rect.top() + 46.0);
    let ends = (0..3).flat_map(|axis| {
        [1.0, -1.0].map(|sign| (axis, sign, screen.view.rotation.inverse() * DVec3::AXES[axis] * sign))
    });
    let mut ends: Vec<(usize, f64, DVec3)> = ends.collect();
    ends.sort_by(|a, b| a.2.z.total_cmp(&b.2.z));
    for (axis, sign, seen) in ends {
        let (end, name) = (centre + vec2(seen.x as f32, -seen.y as f32) * 29.0, ["X", "Y", "Z"][axis]);
        let label = format!("Look from {}{name}", if sign > 0.0 { "+" } else { "-" });
        let response = ui.interact(
            egui::Rect::from_center_size(end, vec2(16.0, 16.0)),
            ui.id().with((&label, pane.index)),
            Sense::click(),
        );
        crate::focus::mark(&response, crate::focus::Kind::Member { selected: false });
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &label));
        let (colour, painter) = (if response.hovered() { theme::strong() } else { theme::AXES[axis] }, ui.painter());
        if sign > 0.0 {
            painter.line_segment([centre, end], Stroke::new(2.0, theme::AXES[axis]));
            painter.circle_filled(end, 8.0, colour);
            painter.text(end, Align2::CENTER_CENTER, name, FontId::monospace(11.0), Color32::BLACK);
        } else {
            painter.circle(end, 6.0, colour.gamma_multiply(0.2), Stroke::new(1.0, colour.gamma_multiply(0.7)));
        }
        if response.on_hover_text(label).clicked() {
            // The near end hides the far one, so a second click must reach that.
            clicked = Some(
                DVec3::AXES[axis] * if seen.z > 1.0 - 1e-9 && pane.camera.is_orthographic() { -sign } else { sign },
            );
        }
    }
    clicked
}
