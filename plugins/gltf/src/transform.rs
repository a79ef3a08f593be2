//! A node's transform, as a matrix for drawing and as tidy poses for records.

use maquette_sdk::model::Pose;
use maquette_sdk::model::glam::{DAffine3, DMat3, DMat4, DQuat, DVec3};

/// Relative differences below this are an exporter's rounding.
const NOISE: f64 = 5e-7;
/// Relative differences below this cannot be seen.
const UNSEEN: f64 = 5e-5;

/// A node's transform relative to its parent, in the form that the file gives it.
#[derive(Clone, Copy)]
pub(crate) enum Local {
    Pose(Pose),
    Matrix(DAffine3),
}

/// A transform as objects can hold it.
pub(crate) enum Poses {
    One(Pose),
    /// A shear is a stretch between two turns, so it takes a parent and a child.
    Two {
        outer: Pose,
        inner: Pose,
    },
    /// The best there is for a matrix that flattens.
    Nearest(Pose),
}

impl Local {
    pub fn of(node: &gltf::json::Node) -> Self {
        let matrix = node.matrix.map(|matrix| DAffine3::from_mat4(DMat4::from_cols_array(&matrix.map(decimal))));
        // Some exporters write an identity matrix beside the real transform.
        if let Some(matrix) = matrix.filter(|matrix| *matrix != DAffine3::IDENTITY) {
            return Self::Matrix(matrix);
        }
        let rotation = node.rotation.map_or(DQuat::IDENTITY, |rotation| DQuat::from_array(rotation.0.map(decimal)));
        Self::Pose(Pose {
            position: node.translation.map_or(DVec3::ZERO, |position| position.map(decimal).into()),
            rotation: match rotation.length() {
                0.0 => DQuat::IDENTITY,
                length if (length - 1.0).abs() < NOISE => rotation,
                length => DQuat::from_array((rotation / length).to_array().map(tidy)),
            },
            scale: node.scale.map_or(DVec3::ONE, |scale| scale.map(decimal).into()),
        })
    }

    pub fn to_affine(self) -> DAffine3 {
        match self {
            Self::Pose(pose) => Pose { rotation: pose.rotation.normalize(), ..pose }.to_affine(),
            Self::Matrix(matrix) => matrix,
        }
    }

    pub fn to_poses(self) -> Poses {
        let matrix = match self {
            Self::Pose(pose) => return Poses::One(pose),
            Self::Matrix(matrix) => matrix,
        };
        let size = matrix.matrix3.to_cols_array().into_iter().fold(0.0, |most, entry| entry.abs().max(most));
        let matches = |other: DAffine3| other.matrix3.abs_diff_eq(matrix.matrix3, size * UNSEEN);
        let pose = decompose(matrix);
        if matches(pose.to_affine()) {
            return Poses::One(pose);
        }
        let turn = unshearing_turn(matrix.matrix3);
        let outer = decompose(matrix * DAffine3::from_mat3(turn));
        let inner = decompose(DAffine3::from_mat3(turn.transpose()));
        if matches(outer.to_affine() * inner.to_affine()) { Poses::Two { outer, inner } } else { Poses::Nearest(pose) }
    }
}

/// The number that the file's author meant: 0.1, not 0.10000000149. Never -0.0, which would differ from a default.
pub(crate) fn decimal(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(f64::from(number)) + 0.0
}

/// A computed number, cut to the precision of those that it came from.
fn tidy(number: f64) -> f64 {
    let single = number as f32;
    if single.is_finite() { decimal(single) } else { number }
}

fn decompose(matrix: DAffine3) -> Pose {
    let Pose { position, rotation, scale } = Pose::from_affine(matrix, Pose::IDENTITY);
    let whole = |x: f64| if (x - x.round()).abs() < NOISE * x.abs() { x.round() } else { tidy(x) };
    let rotation = rotation.to_array().map(|x| if x.abs() < NOISE { 0.0 } else { whole(x) });
    Pose { position, rotation: DQuat::from_array(rotation), scale: scale.map(whole) }
}

/// The rotation `turn` for which the axes of `matrix * turn` are at right angles, by one-sided Jacobi sweeps.
fn unshearing_turn(matrix: DMat3) -> DMat3 {
    let mut turn = DMat3::IDENTITY;
    for (i, j) in [(0, 1), (1, 2), (0, 2)].into_iter().cycle().take(24) {
        let (a, b) = (matrix * turn.col(i), matrix * turn.col(j));
        let (sin, cos) = (0.5 * (2.0 * a.dot(b)).atan2(a.length_squared() - b.length_squared())).sin_cos();
        let (u, v) = (turn.col(i), turn.col(j));
        *turn.col_mut(i) = cos * u + sin * v;
        *turn.col_mut(j) = cos * v - sin * u;
    }
    turn
}
