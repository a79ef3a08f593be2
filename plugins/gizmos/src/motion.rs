//! What a drag amounts to, and the pose that it gives each object. All of it works from the poses at the start.

use std::f64::consts::FRAC_1_SQRT_2;

use maquette_sdk::model::glam::DMat3;
use maquette_sdk::prelude::*;

use crate::marks::{AXIS_NAMES, short};
use crate::snapping::Steps;

/// Anything smaller is rounding noise, not something that the designer did.
const NOISE: f64 = 1e-9;
/// Metres. A handle that gives less than this along an axis does not move along it.
pub const UNMOVED: f64 = 1e-7;

/// Where the gizmo is and how it is turned, in the world.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Pivot {
    pub position: DVec3,
    pub rotation: DQuat,
}

/// The space that an object's pose is given in.
#[derive(Clone, Copy, Debug)]
pub struct Parent {
    world_from_parent: DAffine3,
    /// Its directions without scale or shear. It may mirror.
    axes: DMat3,
}

impl Parent {
    pub fn new(world_from_parent: DAffine3) -> Self {
        let pose = Pose::from_affine(world_from_parent, Pose::IDENTITY);
        Self { world_from_parent, axes: DMat3::from_quat(pose.rotation) * DMat3::from_diagonal(pose.scale.signum()) }
    }

    /// A pivot on a child, along the child's own axes.
    pub fn pivot(&self, child: Pose) -> Pivot {
        let axes = DAffine3::from_mat3(self.axes * DMat3::from_quat(child.rotation.normalize()));
        let position = self.world_from_parent.transform_point3(child.position);
        Pivot { position, rotation: Pose::from_affine(axes, Pose::IDENTITY).rotation }
    }

    /// `position` after a shift in the world. A parent that is squashed flat cannot be moved within.
    fn shifted(&self, position: DVec3, shift: DVec3) -> DVec3 {
        let shift = self.world_from_parent.matrix3.inverse() * shift;
        if shift.is_finite() { keep_untouched(position, position + shift) } else { position }
    }
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Motion {
    /// By metres along each of the pivot's axes.
    Move(DVec3),
    /// Anticlockwise about an axis in the world.
    Turn { axis: DVec3, degrees: f64 },
    /// By a factor along each of the pivot's axes.
    Stretch(DVec3),
    /// A turn about the pivot, and then a move, both along the world's axes.
    Carry { turn: DQuat, by: DVec3 },
}

impl Motion {
    pub fn rounded(self, pivot: Pivot, steps: Steps) -> Self {
        let round = |number: f64, step: f64| (number / step).round() * step;
        match self {
            Self::Move(by) => Self::Move(DVec3::from([0, 1, 2].map(|axis| {
                let direction = pivot.rotation * DVec3::AXES[axis];
                // The grid has no lines along an axis that is askew to the world's.
                let on_grid = steps.on_grid && direction.abs().max_element() > 1.0 - NOISE;
                let start = if on_grid { pivot.position.dot(direction.round()) } else { 0.0 };
                if by[axis].abs() < UNMOVED { 0.0 } else { round(start + by[axis], steps.metres) - start }
            }))),
            Self::Turn { axis, degrees } => Self::Turn { axis, degrees: round(degrees, steps.degrees) },
            Self::Stretch(by) => Self::Stretch(by.map(|factor| tidy(round(factor, steps.factor).max(steps.factor)))),
            Self::Carry { .. } => self,
        }
    }

    /// The local pose of an object that began the drag at `start`.
    pub fn apply(self, pivot: Pivot, parent: &Parent, start: Pose) -> Pose {
        let arm = parent.world_from_parent.transform_point3(start.position) - pivot.position;
        match self {
            Self::Move(by) => Pose { position: parent.shifted(start.position, pivot.rotation * by), ..start },
            Self::Turn { degrees, .. } if (degrees % 360.0).abs() < NOISE => start,
            Self::Turn { axis, degrees } => {
                // In a mirror, a turn goes the other way.
                let local_axis = parent.axes.transpose() * axis * parent.axes.determinant().signum();
                let turn = |axis: DVec3| DQuat::from_axis_angle(axis.normalize(), degrees.to_radians());
                let position = parent.shifted(start.position, turn(axis) * arm - arm);
                Pose { position, rotation: tidy_rotation(turn(local_axis) * start.rotation), ..start }
            }
            Self::Stretch(by) => {
                let stretch = |vector: DVec3| pivot.rotation * (by * (pivot.rotation.inverse() * vector));
                let own_axes = DVec3::AXES.map(|axis| parent.axes * (start.rotation.normalize() * axis));
                let factors = DVec3::from(own_axes.map(|axis| stretch(axis).length()));
                let position = parent.shifted(start.position, stretch(arm) - arm);
                Pose { position, scale: keep_untouched(start.scale, start.scale * factors), ..start }
            }
            Self::Carry { turn, by } => {
                let (axis, angle) = turn.to_axis_angle();
                let turned = Self::Turn { axis, degrees: angle.to_degrees() }.apply(pivot, parent, start);
                Pose { position: parent.shifted(turned.position, by), ..turned }
            }
        }
    }

    /// Such as `X +1.5 m`, or nothing if there is no motion.
    pub fn label(self) -> String {
        let per_axis = |by: DVec3, rest: f64, spell: &dyn Fn(f64) -> String| {
            let moved = AXIS_NAMES.into_iter().zip(by.map(short).to_array()).filter(|&(_, part)| part != rest);
            moved.map(|(axis, part)| format!("{axis} {}", spell(part))).collect::<Vec<_>>().join("   ")
        };
        match self {
            Self::Move(by) | Self::Carry { by, .. } => per_axis(by, 0.0, &|metres| format!("{metres:+} m")),
            Self::Turn { degrees, .. } => format!("{}°", short(degrees)),
            Self::Stretch(by) if by.min_element() == by.max_element() => format!("×{}", short(by.x)),
            Self::Stretch(by) => per_axis(by, 1.0, &|factor| format!("×{factor}")),
        }
    }
}

fn tidy(number: f64) -> f64 {
    let near = (number * 1e7).round() / 1e7;
    // Adding zero turns -0.0 into 0.0.
    if (near - number).abs() < 1e-11 { near + 0.0 } else { number }
}

/// `new`, but with the very bits of `old` on each axis that has not really changed.
pub fn keep_untouched(old: DVec3, new: DVec3) -> DVec3 {
    [0, 1, 2].map(|axis| if (new[axis] - old[axis]).abs() < NOISE { old[axis] } else { tidy(new[axis]) }).into()
}

/// Gives each rotation by right angles one spelling, however it was reached.
fn tidy_rotation(rotation: DQuat) -> DQuat {
    let parts = rotation.normalize().to_array().map(|part| {
        let exact = [0.0, 0.5, FRAC_1_SQRT_2, 1.0].into_iter().find(|exact| (part.abs() - exact).abs() < 1e-12);
        exact.map_or(part, |exact| exact.copysign(part))
    });
    let sign = parts.iter().rfind(|&&part| part != 0.0).map_or(1.0, |part| part.signum());
    DQuat::from_array(parts.map(|part| part * sign + 0.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SNAPPED: Steps = Steps { metres: 0.5, degrees: 15.0, factor: 0.1, on_grid: true };

    fn root() -> Parent {
        Parent::new(DAffine3::IDENTITY)
    }

    fn at(x: f64, y: f64, z: f64) -> Pose {
        Pose { position: DVec3::new(x, y, z), ..Pose::IDENTITY }
    }

    fn dragged(motion: Motion, steps: Steps, parent: &Parent, start: Pose) -> Pose {
        let pivot = parent.pivot(start);
        motion.rounded(pivot, steps).apply(pivot, parent, start)
    }

    fn awkward_parents() -> [DAffine3; 3] {
        let rotation = DQuat::from_axis_angle(DVec3::new(1.0, 2.0, 3.0).normalize(), 0.8);
        [DVec3::splat(2.0), DVec3::new(2.0, -2.0, 2.0), DVec3::splat(-0.5)]
            .map(|scale| Pose { position: DVec3::new(3.0, 1.0, -2.0), rotation, scale }.to_affine())
    }

    #[test]
    fn a_snapped_move_lands_on_the_grid_and_leaves_other_axes_alone() {
        let start = at(0.123, 0.1 + 0.2, -7.77);
        let end = dragged(Motion::Move(DVec3::new(1.3, 1e-13, 0.0)), SNAPPED, &root(), start);
        assert_eq!(end, at(1.5, 0.1 + 0.2, -7.77));
    }

    #[test]
    fn a_local_axis_that_lies_along_a_world_axis_snaps_to_the_grid() {
        let start = Pose { rotation: DQuat::from_rotation_y(90_f64.to_radians()), ..at(0.3, 0.0, 0.2) };
        let end = dragged(Motion::Move(DVec3::X * 1.1), SNAPPED, &root(), start);
        assert_eq!(end.position, DVec3::new(0.3, 0.0, -1.0));
    }

    #[test]
    fn a_free_move_is_rounded_below_what_can_be_seen() {
        let end = dragged(Motion::Move(DVec3::X * 0.123_456_789), Steps::free(0.02), &root(), at(0.1, 0.0, 0.0));
        assert_eq!(end, at(0.22, 0.0, 0.0));
    }

    #[test]
    fn quarter_turns_are_exact_and_four_come_back_to_the_start() {
        let turn = |pose| dragged(Motion::Turn { axis: DVec3::Y, degrees: 88.0 }, SNAPPED, &root(), pose);
        let start = at(0.1, 0.2, 0.3);
        assert_eq!(turn(start), Pose { rotation: DQuat::from_xyzw(0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2), ..start });
        assert_eq!(Value::from(turn(turn(turn(turn(start)))).rotation), Value::from(DQuat::IDENTITY));
    }

    #[test]
    fn other_objects_swing_about_the_pivot_and_stay_on_the_grid() {
        let turn = Motion::Turn { axis: DVec3::Y, degrees: 90.0 };
        let end = turn.apply(root().pivot(at(1.0, 0.0, 1.0)), &root(), at(3.5, 2.0, 1.0));
        assert_eq!(end.position, DVec3::new(1.0, 2.0, -1.5));
    }

    #[test]
    fn objects_follow_the_gizmo_under_turned_scaled_and_mirrored_parents() {
        let start =
            Pose { rotation: DQuat::from_rotation_x(0.4), scale: DVec3::new(-1.0, 2.0, 3.0), ..at(1.0, 2.0, 3.0) };
        let pivot = Pivot { position: DVec3::ZERO, rotation: DQuat::IDENTITY };
        let motions = [
            (Motion::Move(DVec3::X), DAffine3::from_translation(DVec3::X)),
            (Motion::Turn { axis: DVec3::Z, degrees: 30.0 }, DAffine3::from_rotation_z(30_f64.to_radians())),
            (Motion::Stretch(DVec3::splat(1.5)), DAffine3::from_scale(DVec3::splat(1.5))),
        ];
        for parent in awkward_parents() {
            for (motion, expected) in motions {
                let end = motion.apply(pivot, &Parent::new(parent), start);
                let expected = expected * parent * start.to_affine();
                assert!((parent * end.to_affine()).abs_diff_eq(expected, 1e-9), "{motion:?} in {parent}");
            }
        }
    }

    #[test]
    fn a_stretch_changes_one_axis_of_the_scale_and_keeps_its_mirror() {
        let start =
            Pose { rotation: DQuat::from_rotation_x(0.4), scale: DVec3::new(0.3, -2.0, 0.7), ..at(1.0, 2.0, 3.0) };
        for parent in awkward_parents() {
            let end = dragged(Motion::Stretch(DVec3::new(1.0, 1.52, 1.0)), SNAPPED, &Parent::new(parent), start);
            assert_eq!(end, Pose { scale: DVec3::new(0.3, -3.0, 0.7), ..start });
        }
    }

    #[test]
    fn a_stretch_never_reaches_zero() {
        let end = dragged(Motion::Stretch(DVec3::splat(1e-4)), SNAPPED, &root(), Pose::IDENTITY);
        assert_eq!(end.scale, DVec3::splat(0.1));
    }

    #[test]
    fn nothing_moves_within_a_flattened_parent() {
        let flat = Parent::new(DAffine3::from_scale(DVec3::new(1.0, 0.0, 1.0)));
        assert_eq!(dragged(Motion::Move(DVec3::Y), SNAPPED, &flat, at(1.0, 2.0, 3.0)), at(1.0, 2.0, 3.0));
    }

    #[test]
    fn a_label_names_only_the_axes_that_changed() {
        assert_eq!(Motion::Move(DVec3::new(1.5, 0.0, -0.1 - 0.2)).label(), "X +1.5 m   Z -0.3 m");
        assert_eq!(Motion::Stretch(DVec3::new(1.0, 2.0, 1.0)).label(), "Y ×2");
        assert_eq!(Motion::Stretch(DVec3::splat(0.5)).label(), "×0.5");
    }
}
