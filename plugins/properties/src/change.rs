//! Comparing the values of several objects, and carrying a change made to one over to another.

use maquette_sdk::model::Adjustment;
use maquette_sdk::prelude::*;

/// Whether two values differ in X, Y and Z, or in the first place whether they differ at all if they have no axes.
pub fn differences(one: &Value, other: &Value) -> [bool; 3] {
    match (one, other) {
        _ if one == other => [false; 3],
        (Value::Vec2(one), Value::Vec2(other)) => apart(one.extend(0.0), other.extend(0.0)),
        (Value::Vec3(one), Value::Vec3(other)) => apart(*one, *other),
        (Value::Quat(one), Value::Quat(other)) => {
            let turns = Adjustment::degrees(*one) - Adjustment::degrees(*other);
            // By the sine, because a half turn may read back with either sign.
            turns.to_array().map(|turn| (turn.to_radians() / 2.0).sin().abs() > 1e-7)
        }
        _ => [true, false, false],
    }
}

/// World positions that are meant to be alike differ by rounding.
fn apart(one: DVec3, other: DVec3) -> [bool; 3] {
    (one - other).abs().cmpgt(DVec3::splat(1e-9)).into()
}

/// What `other` becomes when the value on show goes from `before` to `after`: only the axes that changed are copied.
pub fn carry(before: &Value, after: &Value, other: &Value) -> Value {
    let changed = differences(before, after);
    let blend = |after: DVec3, other: DVec3| DVec3::select(changed.into(), after, other);
    match (after, other) {
        _ if other == before => after.clone(),
        (Value::Vec2(after), Value::Vec2(other)) => blend(after.extend(0.0), other.extend(0.0)).truncate().into(),
        (Value::Vec3(after), Value::Vec3(other)) => blend(*after, *other).into(),
        (Value::Quat(after), Value::Quat(other)) => {
            Adjustment::rotation(blend(Adjustment::degrees(*after), Adjustment::degrees(*other))).into()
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
        let turn = |yaw: f64, pitch: f64| Adjustment::rotation(DVec3::new(pitch, yaw, 0.0));
        let carried = carry(&turn(180.0, 0.0).into(), &turn(-180.0, 20.0).into(), &turn(45.0, -5.0).into());
        assert!(carried.to::<DQuat>().is_some_and(|carried| carried.abs_diff_eq(turn(45.0, 20.0), 1e-9)), "{carried}");
    }

    #[test]
    fn any_other_value_is_replaced_whole() {
        let [white, red, blue] = [0xffffff, 0xff0000, 0x0000ff].map(|rgb| Value::from(Colour::hex(rgb)));
        assert_eq!(carry(&white, &red, &blue), red);
    }
}
