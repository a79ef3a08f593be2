//! Position, rotation and scale in world space. Only local values are stored.

use maquette_model::glam::{DAffine3, DMat3, DVec3};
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
            Pose { position: local_from_world(world, record.parent)?.transform_point3(*position), ..local }
                .tidied()
                .position
                .into()
        }
        _ if world_from_parent.matrix3 == DMat3::IDENTITY => value,
        (names::ROTATION, Value::Quat(rotation)) => {
            let wanted = Pose { rotation: *rotation, ..unit_in_world() };
            Pose::from_affine(local_from_world(world, record.parent)? * wanted.to_affine(), unit)
                .tidied()
                .rotation
                .into()
        }
        (names::SCALE, Value::Vec3(scale)) => {
            local_from_world(world, record.parent)?;
            Pose { scale: *scale / (unit_in_world().scale * unit.scale), ..local }.tidied().scale.into()
        }
        _ => value,
    })
}

/// What must be stored for an object to stay where it is in the world under a new parent.
pub(crate) struct KeptPose {
    pub values: Vec<(Id, &'static str, Value)>,
    /// False if it would need shear, or a pose property that it does not have.
    pub exact: bool,
}

pub(crate) fn keep_pose(world: &World, record: &Record, parent: Option<Id>) -> Result<KeptPose, EditError> {
    const NOISE: f64 = 1e-12;
    let from = world.world_from_local(record.parent);
    let mut kept = KeptPose { values: Vec::new(), exact: true };
    if from == world.world_from_local(parent) {
        return Ok(kept);
    }
    let mut waiting = vec![record];
    while let Some(record) = waiting.pop() {
        // Something with no place in space, such as a logic node, has nothing to keep, but what is inside it may.
        if [names::POSITION, names::ROTATION, names::SCALE].iter().all(|name| world.value(record, name).is_none()) {
            waiting.extend(world.children(Some(record.id)));
            continue;
        }
        let old = world.local_pose(record);
        let wanted = local_from_world(world, parent)? * from * old.to_affine();
        let new = nearest_pose(wanted, old).tidied();
        let tolerance = (1e-6 * new.scale.abs().max_element()).max(NOISE);
        kept.exact &= new.to_affine().matrix3.abs_diff_eq(wanted.matrix3, tolerance);
        for (name, value, unchanged) in [
            (names::POSITION, Value::from(new.position), new.position.abs_diff_eq(old.position, NOISE)),
            (names::ROTATION, new.rotation.into(), new.rotation.abs_diff_eq(old.rotation, NOISE)),
            (names::SCALE, new.scale.into(), new.scale.abs_diff_eq(old.scale, NOISE)),
        ] {
            match world.value(record, name) {
                _ if unchanged => {}
                Some(present) if present.kind() == value.kind() => kept.values.push((record.id, name, value)),
                _ => kept.exact = false,
            }
        }
    }
    Ok(kept)
}

/// As [`Pose::from_affine`], but an object that is flat or a line is still turned the way that its other axes say.
fn nearest_pose(matrix: DAffine3, like: Pose) -> Pose {
    let mut axes = [0, 1, 2].map(|axis| matrix.matrix3.col(axis));
    let lengths = DVec3::from(axes.map(DVec3::length));
    let flat = lengths.cmple(DVec3::splat(lengths.max_element() * 1e-12));
    if !flat.any() || flat.all() {
        return Pose::from_affine(matrix, like);
    }
    let (longest, handedness) = (lengths.max_position(), like.scale.signum().element_product());
    let missing: Vec<usize> = (0..3).filter(|&axis| flat.test(axis)).collect();
    if let [first, _] = missing[..] {
        axes[first] = (axes[longest] / lengths[longest]).any_orthonormal_vector();
    }
    if let Some(&last) = missing.last() {
        axes[last] = axes[(last + 1) % 3].cross(axes[(last + 2) % 3]).normalize_or_zero() * handedness;
    }
    let pose = Pose::from_affine(DAffine3::from_cols(axes[0], axes[1], axes[2], matrix.translation), like);
    Pose { scale: DVec3::select(flat, DVec3::ZERO, pose.scale), ..pose }
}

fn local_from_world(world: &World, id: Option<Id>) -> Result<DAffine3, EditError> {
    // The determinant cannot tell: a turn leaves that of a flat space with rounding noise in place of zero.
    let is_flat = world.lineage(id).any(|record| world.local_pose(record).scale.cmpeq(DVec3::ZERO).any());
    let matrix = Some(world.world_from_local(id)).filter(|matrix| !is_flat && matrix.matrix3.determinant().is_normal());
    matrix.map(|matrix| matrix.inverse()).filter(DAffine3::is_finite).ok_or(EditError::FlatParent)
}
