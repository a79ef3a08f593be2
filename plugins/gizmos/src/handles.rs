//! The arrows and rings on screen, which `transform-gizmo` draws and hit-tests.

use maquette_sdk::model::glam::DMat4;
use maquette_sdk::prelude::*;
use transform_gizmo::math::{Pos2, Transform};
use transform_gizmo::mint::RowMatrix4;
use transform_gizmo::{
    Color32, Gizmo, GizmoConfig, GizmoInteraction, GizmoMode, GizmoOrientation, GizmoResult, GizmoVisuals, Rect,
};

use crate::lens::Lens;
use crate::marks::AXIS_COLOURS;
use crate::motion::{Motion, Pivot};
use crate::options::Mode;

pub struct Handles {
    gizmo: Gizmo,
    mode: Mode,
    pivot: Pivot,
}

impl Handles {
    pub fn new(mode: Mode, pivot: Pivot) -> Self {
        Self { gizmo: Gizmo::default(), mode, pivot }
    }

    /// Points at the handles with the button up, or at nothing. True if that is over one.
    pub fn hover(&mut self, lens: Lens, pointer: Option<DVec2>) -> bool {
        self.update(lens, pointer, false, None);
        self.gizmo.is_focused()
    }

    /// Takes hold of the handle under the pointer, and then gives the whole motion so far, unrounded. A ring shows
    /// a mark for each `ticks` degrees.
    pub fn pull(&mut self, lens: Lens, pointer: DVec2, ticks: Option<f64>) -> Option<Motion> {
        Some(match self.update(lens, Some(pointer), true, ticks)? {
            GizmoResult::Translation { total, .. } => Motion::Move(DVec3::from_array(total.into())),
            GizmoResult::Scale { total } => Motion::Stretch(DVec3::from_array(total.into())),
            GizmoResult::Rotation { axis, total, is_view_axis, .. } => {
                let axis = DVec3::from_array(axis.into());
                // The library's total runs clockwise.
                Motion::Turn {
                    axis: if is_view_axis { axis } else { self.pivot.rotation * axis },
                    degrees: -total.to_degrees(),
                }
            }
            GizmoResult::Arcball { .. } => return None,
        })
    }

    fn update(&mut self, lens: Lens, pointer: Option<DVec2>, down: bool, ticks: Option<f64>) -> Option<GizmoResult> {
        let rows = |matrix: DMat4| RowMatrix4::from(matrix.transpose().to_cols_array_2d());
        let [x_color, y_color, z_color] = AXIS_COLOURS.map(|colour| {
            let [red, green, blue, _] = colour.0.map(|channel| (channel * 255.0).round() as u8);
            Color32::from_rgb(red, green, blue)
        });
        let facing = lens.view_from_world.transform_vector3(self.pivot.rotation * DVec3::Z);
        let is_face_on = lens.clip_from_view.w_axis.w != 0.0 && facing.z > 1.0 - 1e-9;
        self.gizmo.update_config(GizmoConfig {
            // The pivot is made the origin, because the library fades the wrong handles of a gizmo far from it.
            view_matrix: rows(lens.view_from_world * DMat4::from_translation(self.pivot.position)),
            projection_matrix: rows(lens.clip_from_view),
            viewport: Rect::from_min_max(Pos2::ZERO, Pos2::new(lens.size.x as f32, lens.size.y as f32)),
            modes: match self.mode {
                Mode::Move => GizmoMode::all_translate(),
                // The other rings would be edge on, and would tip a flat picture out of its plane.
                Mode::Rotate if is_face_on => GizmoMode::RotateZ.into(),
                Mode::Rotate => GizmoMode::all_rotate(),
                Mode::Scale => GizmoMode::all_scale(),
            },
            orientation: GizmoOrientation::Local,
            snapping: self.mode == Mode::Rotate && ticks.is_some_and(|degrees| degrees >= 1.0),
            snap_angle: ticks.unwrap_or(1.0).to_radians() as f32,
            visuals: GizmoVisuals {
                x_color,
                y_color,
                z_color,
                s_color: Color32::from_gray(235),
                highlight_color: Some(Color32::from_rgb(255, 214, 102)),
                inactive_alpha: 0.95,
                highlight_alpha: 1.0,
                stroke_width: 3.5,
                gizmo_size: 88.0,
            },
            pixels_per_point: lens.pixels_per_point as f32,
            ..GizmoConfig::default()
        });
        let cursor_pos = pointer.unwrap_or_default().as_vec2().into();
        let interaction =
            GizmoInteraction { cursor_pos, hovered: pointer.is_some(), drag_started: down, dragging: down };
        let target = Transform { rotation: self.pivot.rotation.to_array().into(), ..Transform::default() };
        self.gizmo.update(interaction, &[target]).map(|(result, _)| result)
    }

    pub fn draw(&self, viewport: Viewport<'_>) {
        let data = self.gizmo.draw();
        // A dark rim keeps a green arrow in sight over grass. Squaring the alpha leaves translucent fills clear.
        for [right, down] in [[-0.8, -0.8], [0.8, -0.8], [0.8, 0.8], [-0.8, 0.8]] {
            let shade = |(&[x, y], colour): (&[f32; 2], &[f32; 4])| {
                ([x + right, y + down], [0, 0, 0, (colour[3].powi(2) * 110.0) as u8])
            };
            viewport.triangles(data.vertices.iter().zip(&data.colors).map(shade), &data.indices);
        }
        viewport.triangles(data.vertices.into_iter().zip(data.colors.into_iter().map(to_srgb)), &data.indices);
    }
}

/// From premultiplied linear light to premultiplied sRGB.
fn to_srgb([red, green, blue, alpha]: [f32; 4]) -> [u8; 4] {
    if alpha <= 0.0 {
        return [0; 4];
    }
    let straight = Colour::from_linear([red / alpha, green / alpha, blue / alpha, 1.0]);
    straight.0.map(|channel| (channel * f64::from(alpha) * 255.0).round() as u8)
}

#[cfg(test)]
mod tests {
    use maquette_sdk::model::glam::DVec4;

    use super::*;

    const PLACE: DVec3 = DVec3::new(500.0, 20.0, -300.0);
    const CENTRE: DVec2 = DVec2::splat(200.0);

    /// Looks along -Z at `PLACE` from 10 m, where a point on screen is 5 cm.
    fn lens() -> Lens {
        let depth = [DVec4::new(0.0, 0.0, -101.0 / 99.0, -1.0), DVec4::new(0.0, 0.0, -200.0 / 99.0, 0.0)];
        Lens {
            view_from_world: DMat4::from_translation(-PLACE - DVec3::Z * 10.0),
            clip_from_view: DMat4::from_cols(DVec4::X, DVec4::Y, depth[0], depth[1]),
            size: CENTRE * 2.0,
            pixels_per_point: 1.0,
        }
    }

    fn drag(mode: Mode, from: [f64; 2], to: [f64; 2]) -> Option<Motion> {
        let (mut handles, from) =
            (Handles::new(mode, Pivot { position: PLACE, rotation: DQuat::IDENTITY }), DVec2::from(from));
        handles.hover(lens(), Some(CENTRE + from)).then_some(())?;
        handles.pull(lens(), CENTRE + from, None);
        handles.pull(lens(), CENTRE + DVec2::from(to), None)
    }

    #[test]
    fn an_arrow_moves_along_its_axis_only() {
        assert_eq!(lens().metres_per_point(PLACE), 0.05);
        let Some(Motion::Move(by)) = drag(Mode::Move, [60.0, 0.0], [100.0, 0.0]) else { panic!("no move") };
        assert!(by.abs_diff_eq(DVec3::X * 2.0, 1e-3) && by.y == 0.0 && by.z == 0.0, "{by}");
    }

    #[test]
    fn a_ring_dragged_anticlockwise_turns_anticlockwise() {
        let Some(Motion::Turn { axis, degrees }) = drag(Mode::Rotate, [60.0, -60.0], [-60.0, -60.0]) else {
            panic!("no turn")
        };
        assert!((axis * degrees).abs_diff_eq(DVec3::Z * 90.0, 1e-3), "{degrees} about {axis}");
    }

    #[test]
    fn a_press_beside_the_handles_takes_hold_of_nothing() {
        assert_eq!(drag(Mode::Move, [-120.0, 120.0], [0.0, 0.0]), None);
    }
}
