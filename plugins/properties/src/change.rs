//! Carrying a change made to one object's value over to another's.

use maquette_sdk::model::glam::EulerRot;
use maquette_sdk::prelude::*;

/// The order of the angles that the editor's rotation field shows.
const ANGLES: EulerRot = EulerRot::YXZ;

/// What `other` becomes when the value on show goes from `before` to `after`: only the axes that changed are copied.
pub fn carry(before: &Value, after: &Value, other: &Value) -> Value {
    match (before, after, other) {
        _ if other == before => after.clone(),
        (Value::Vec2(before), Value::Vec2(after), Value::Vec2(other)) => {
            DVec2::select(before.cmpeq(*after), *other, *after).into()
        }
        (Value::Vec3(before), Value::Vec3(after), Value::Vec3(other)) => {
            DVec3::select(before.cmpeq(*after), *other, *after).into()
        }
        (Value::Quat(before), Value::Quat(after), Value::Quat(other)) => {
            let [before, after, other] =
                [before, after, other].map(|turn| DVec3::from(turn.normalize().to_euler(ANGLES)));
            // By the sine, because a half turn may read back with either sign.
            let same = (after - before).map(|angle| (angle / 2.0).sin().abs()).cmplt(DVec3::splat(1e-7));
            let angles = DVec3::select(same, other, after);
            let rotation = DQuat::from_euler(ANGLES, angles.x, angles.y, angles.z);
            Pose { rotation, ..Pose::IDENTITY }.tidied().rotation.into()
        }
        _ => after.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_to_one_axis_leaves_the_others_alone() {
        let vector = |x, y, z| Value::from(DVec3::new(x, y, z));
        assert_eq!(
            carry(&vector(1.0, 2.0, 3.0), &vector(1.0, 5.0, 3.0), &vector(7.0, 8.0, 9.0)),
            vector(7.0, 5.0, 9.0)
        );
    }

    #[test]
    fn a_change_to_one_angle_leaves_the_others_alone() {
        let turn = |yaw: f64, pitch: f64| DQuat::from_euler(ANGLES, yaw.to_radians(), pitch.to_radians(), 0.0);
        let carried = carry(&turn(180.0, 0.0).into(), &turn(-180.0, 20.0).into(), &turn(45.0, -5.0).into());
        assert!(carried.to::<DQuat>().is_some_and(|carried| carried.abs_diff_eq(turn(45.0, 20.0), 1e-9)), "{carried}");
    }

    #[test]
    fn any_other_value_is_replaced_whole() {
        let [white, red, blue] = [0xffffff, 0xff0000, 0x0000ff].map(|rgb| Value::from(Colour::hex(rgb)));
        assert_eq!(carry(&white, &red, &blue), red);
    }
}
