//! A change to one number of a value, which can be made to many different values.

use glam::{DQuat, DVec3, EulerRot};

use crate::{Pose, Value};

/// What an [`Adjustment`] does with its operand.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Operation {
    /// Replaces the number.
    Set,
    /// Adds to it.
    Add,
    /// Multiplies it.
    Multiply,
    /// Divides it.
    Divide,
}

/// What typing `+=0.5` in a number field, or sliding it, asks for.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Adjustment {
    /// 0, 1 or 2 for X, Y or Z of a vector or a rotation. 0 for a lone number.
    pub axis: usize,
    /// What to do.
    pub operation: Operation,
    /// In degrees for a rotation.
    pub operand: f64,
}

impl Adjustment {
    /// A rotation as its field shows it: degrees about X, Y and Z, of which yaw about Y comes first and roll last.
    pub fn degrees(rotation: DQuat) -> DVec3 {
        let (y, x, z) = rotation.normalize().to_euler(EulerRot::YXZ);
        DVec3::new(x, y, z).map(|angle| (angle.to_degrees() * 1e6).round() / 1e6 + 0.0)
    }

    /// The reverse of [`degrees`](Self::degrees).
    pub fn rotation(degrees: DVec3) -> DQuat {
        let DVec3 { x, y, z } = degrees.map(f64::to_radians);
        Pose { rotation: DQuat::from_euler(EulerRot::YXZ, y, x, z), ..Pose::IDENTITY }.tidied().rotation
    }

    /// The value with its number changed and kept within `range`. `None` if it has no such number, or the result is
    /// too large to hold.
    pub fn apply(self, value: &Value, range: (f64, f64)) -> Option<Value> {
        let adjusted = |old: f64, (min, max): (f64, f64)| {
            let new = match self.operation {
                Operation::Set => self.operand,
                Operation::Add => old + self.operand,
                Operation::Multiply => old * self.operand,
                Operation::Divide => old / self.operand,
            };
            new.is_finite().then(|| new.max(min).min(max) + 0.0)
        };
        let among = |mut numbers: DVec3, count: usize, range| {
            let number = numbers.as_mut()[..count].get_mut(self.axis)?;
            *number = adjusted(*number, range)?;
            Some(numbers)
        };
        Some(match *value {
            Value::Int(old) => {
                let new = adjusted(old as f64, range)?.round();
                // A seed may have more digits than an `f64` keeps.
                let is_exact = self.operation == Operation::Add && new == old as f64 + self.operand.round();
                if is_exact { old.saturating_add(self.operand.round() as i64) } else { new as i64 }.into()
            }
            Value::Number(old) => adjusted(old, range)?.into(),
            Value::Vec2(old) => among(old.extend(0.0), 2, range)?.truncate().into(),
            Value::Vec3(old) => among(old, 3, range)?.into(),
            Value::Quat(old) => Self::rotation(among(Self::degrees(old), 3, (f64::MIN, f64::MAX))?).into(),
            _ => return None,
        })
    }
}
