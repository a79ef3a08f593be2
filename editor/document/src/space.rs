//! Position, rotation and scale in world space. Only local values are stored.

use maquette_model::glam::{DAffine3, DMat3};
use maquette_model::{EditError, Id, Pose, Record, Space, Value, World, names};

/// A record's own value or its default, in either space.
pub fn value_in(world: &World, record: &Record, name: &str, space: Space) -> Option<Value> {
    let local = world.value(record, name)?;
    Some(match (name, local) {
        _ if space == Space::Local || record.parent.is_none() => local.clone(),
        (names::POSITION, Value::Vec3(_)) => world.world_pose(record).position.into(),
        (names::ROTATION, Value::Quat(_)) => world.world_pose(record).rotation.into(),
        (names::SCALE, Value::Vec3(_)) => world.world_pose(record).scale.into(),
        _ => local.clone(),
    })
}

/// The local value that gives `record` this value in world space.
pub fn to_local(world: &World, record: &Record, name: &str, value: Value) -> Result<Value, EditError> {
    if record.parent.is_none() || ![names::POSITION, names::ROTATION, names::SCALE].contains(&name) {
        return Ok(value);
    }
    let world_from_parent = world.world_from_local(record.parent);
    let local = world.local_pose(record);
    // The pose in the scene of the object at unit size, which has a rotation even if the object is flat.
    let unit = Pose { scale: local.scale.signum(), ..local };
    let unit_in_world = || Pose::from_affine(world_from_parent * unit.to_affine(), unit);
    Ok(match (name, &value) {
        (names::POSITION, Value::Vec3(position)) => {
            Pose { position: inverse(world_from_parent)?.transform_point3(*position), ..local }.tidied().position.into()
        }
        _ if world_from_parent.matrix3 == DMat3::IDENTITY => value,
        (names::ROTATION, Value::Quat(rotation)) => {
            let wanted = Pose { rotation: *rotation, ..unit_in_world() };
            Pose::from_affine(inverse(world_from_parent)? * wanted.to_affine(), unit).tidied().rotation.into()
        }
        (names::SCALE, Value::Vec3(scale)) => {
            inverse(world_from_parent)?;
            Pose { scale: *scale / (unit_in_world().scale * unit.scale), ..local }.tidied().scale.into()
        }
        _ => value,
    })
}

/// What an object must store to stay where it is in the world under a new parent.
pub(crate) struct KeptPose {
    pub values: Vec<(&'static str, Value)>,
    /// False if it would need shear, or a pose property that it does not have.
    pub exact: bool,
}

pub(crate) fn keep_pose(world: &World, record: &Record, parent: Option<Id>) -> Result<KeptPose, EditError> {
    const NOISE: f64 = 1e-12;
    let (from, to) = (world.world_from_local(record.parent), world.world_from_local(parent));
    let mut kept = KeptPose { values: Vec::new(), exact: true };
    if from == to {
        return Ok(kept);
    }
    let old = world.local_pose(record);
    let wanted = inverse(to)? * from * old.to_affine();
    let new = Pose::from_affine(wanted, old).tidied();
    kept.exact = new.to_affine().matrix3.abs_diff_eq(wanted.matrix3, 1e-6 * new.scale.abs().max_element());
    for (name, value, unchanged) in [
        (names::POSITION, Value::from(new.position), new.position.abs_diff_eq(old.position, NOISE)),
        (names::ROTATION, new.rotation.into(), new.rotation.abs_diff_eq(old.rotation, NOISE)),
        (names::SCALE, new.scale.into(), new.scale.abs_diff_eq(old.scale, NOISE)),
    ] {
        match world.value(record, name) {
            _ if unchanged => {}
            Some(present) if present.kind() == value.kind() => kept.values.push((name, value)),
            // Something with no place in space, such as a logic node, has nothing to keep.
            _ => kept.exact &= world.value(record, names::POSITION).is_none(),
        }
    }
    Ok(kept)
}

fn inverse(matrix: DAffine3) -> Result<DAffine3, EditError> {
    let invertible = matrix.matrix3.determinant().is_normal();
    invertible.then(|| matrix.inverse()).filter(DAffine3::is_finite).ok_or(EditError::FlatParent)
}
