//! Position, rotation and scale, and the spaces that they are given in.

use glam::{DAffine3, DMat3, DQuat, DVec3};

/// What a position, rotation or scale is relative to.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Space {
    /// The object's parent. This is what is stored.
    #[default]
    Local,
    /// The scene: right-handed, Y up, in metres.
    World,
}

/// Scale, then rotation, then translation.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Pose {
    /// In metres.
    pub position: DVec3,
    /// Of unit length.
    pub rotation: DQuat,
    /// Negative on an axis that is mirrored.
    pub scale: DVec3,
}

impl Pose {
    /// Changes nothing.
    pub const IDENTITY: Self = Self { position: DVec3::ZERO, rotation: DQuat::IDENTITY, scale: DVec3::ONE };

    /// The pose as a matrix.
    pub fn to_affine(self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(self.scale, self.rotation, self.position)
    }

    /// The pose nearest to `matrix`, which is exact unless the matrix shears.
    ///
    /// A mirror could go on any axis, so the scale keeps the signs of `like`'s where it can. An axis of zero length
    /// says nothing about rotation, so then `like`'s rotation is kept.
    pub fn from_affine(matrix: DAffine3, like: Self) -> Self {
        let axes = matrix.matrix3;
        let mut scale =
            DVec3::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length()) * like.scale.signum();
        if (axes.determinant() < 0.0) != (scale.signum().element_product() < 0.0) {
            let mirrored = (0..3).find(|&axis| scale[axis] < 0.0).unwrap_or(0);
            scale[mirrored] = -scale[mirrored];
        }
        let x = (axes.x_axis / scale.x).try_normalize();
        let z = x.and_then(|x| x.cross(axes.y_axis / scale.y).try_normalize());
        let rotation = match x.zip(z) {
            Some((x, z)) => DQuat::from_mat3(&DMat3::from_cols(x, z.cross(x), z)).normalize(),
            None => like.rotation,
        };
        let rotation = if rotation.dot(like.rotation) < 0.0 { -rotation } else { rotation };
        Self { position: matrix.translation, rotation, scale }
    }

    /// The pose without the last few bits of rounding noise, so that a move by 2 m is saved as `2.0`.
    pub fn tidied(self) -> Self {
        fn tidy(number: f64) -> f64 {
            let near = (number * 1e6).round() / 1e6;
            // Adding zero turns -0.0 into 0.0.
            if (near - number).abs() < 1e-11 { near + 0.0 } else { number }
        }
        let rotation = DQuat::from_array(self.rotation.to_array().map(tidy));
        Self { position: self.position.map(tidy), rotation, scale: self.scale.map(tidy) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mirrored_pose_comes_back_with_its_own_signs() {
        for scale in [DVec3::new(1.0, -2.0, 3.0), DVec3::new(-1.0, -2.0, 3.0), DVec3::new(-1.0, -2.0, -3.0)] {
            let pose = Pose { position: DVec3::X, rotation: DQuat::from_rotation_y(0.7), scale };
            let back = Pose::from_affine(pose.to_affine(), pose);
            assert!(back.scale.abs_diff_eq(scale, 1e-12) && back.rotation.abs_diff_eq(pose.rotation, 1e-12));
            assert!(
                Pose::from_affine(pose.to_affine(), Pose::IDENTITY).to_affine().abs_diff_eq(pose.to_affine(), 1e-12)
            );
        }
    }

    #[test]
    fn a_zero_scale_gives_a_finite_pose() {
        let pose = Pose { scale: DVec3::new(0.0, 1.0, 1.0), ..Pose::IDENTITY };
        assert_eq!(Pose::from_affine(pose.to_affine(), Pose::IDENTITY), pose);
    }
}
