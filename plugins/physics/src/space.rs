//! The editor's double precision to and from the simulation's single.

use maquette_sdk::prelude::*;
use rapier3d::math::{Pose as Placement, Rotation, Vector};

pub fn narrow(vector: DVec3) -> Vector {
    Vector::from_array(vector.as_vec3().to_array())
}

pub fn widen(vector: Vector) -> DVec3 {
    DVec3::from_array(vector.to_array().map(f64::from))
}

pub fn widen_rotation(rotation: Rotation) -> DQuat {
    DQuat::from_array(rotation.to_array().map(f64::from))
}

/// Where an object is in the world. Its scale is in its shape.
pub fn placement(object: Object<'_>) -> Placement {
    let pose = object.pose(Space::World);
    let rotation = Rotation::from_array(pose.rotation.as_quat().to_array()).normalize();
    Placement::from_parts(narrow(pose.position), rotation)
}
