//! Poses to and from Bevy. Both are right-handed with Y up, and the level's have double precision.

use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_transform::components::Transform;
use maquette_game::glam::{DQuat, DVec3};
use maquette_game::model::names;
use maquette_game::{Game, Pose, Value};

use crate::LevelObject;

/// A pose as Bevy holds it.
pub fn transform_of(pose: Pose) -> Transform {
    Transform {
        translation: Vec3::from_array(pose.position.as_vec3().to_array()),
        rotation: Quat::from_array(pose.rotation.as_quat().to_array()),
        scale: Vec3::from_array(pose.scale.as_vec3().to_array()),
    }
}

/// Tells logic where the game has moved things. What it has not touched keeps its precision.
pub(crate) fn write_back(
    game: Option<NonSendMut<Game>>,
    mut moved: Query<(&mut LevelObject, &Transform), Changed<Transform>>,
) {
    let Some(mut game) = game else { return };
    let vector = |vector: Vec3| Value::from(DVec3::from_array(vector.as_dvec3().to_array()));
    for (mut object, now) in moved.iter_mut().filter(|(object, now)| object.agreed != **now) {
        let was = std::mem::replace(&mut object.agreed, *now);
        let rotation = DQuat::from_array(now.rotation.as_dquat().to_array()).into();
        let writes = [
            (names::POSITION, vector(now.translation), was.translation != now.translation),
            (names::ROTATION, rotation, was.rotation != now.rotation),
            (names::SCALE, vector(now.scale), was.scale != now.scale),
        ];
        for (property, value, _) in writes.into_iter().filter(|(.., has_changed)| *has_changed) {
            if let Err(error) = game.set(object.id, property, value) {
                game.scene_mut().report(object.id, &error.message);
            }
        }
    }
}
