//! Ground too large to take whole: only its patches near what can move are colliders.
//!
//! Any object can be such ground, by answering two queries in world space. `solid_patches`, given `min` and `max`, lists
//! the keys of those that may meet that box. `solid_patch`, given a `key`, lists three corners for each triangle.

use std::collections::{BTreeMap, BTreeSet};

use maquette_sdk::prelude::*;
use rapier3d::prelude::{ColliderBuilder, ColliderHandle, PhysicsWorld, RigidBodyHandle};

use crate::shape;
use crate::space::{narrow, placement};

/// The side in metres of the cubes of space that are asked about.
const CUBE: f64 = 4.0;
/// How many metres around a body must be solid, which is enough for a camera behind the player.
const MARGIN: f64 = 5.0;
/// The farthest that a body is taken to reach from its middle.
const LARGEST: f64 = 24.0;
/// How many cubes beyond those in use are kept, before their patches are let go.
const SPARE: usize = 1_000;

pub type Cube = [i64; 3];

/// The cubes around something that reaches `radius` metres from a point.
pub fn cubes_around(point: DVec3, radius: f64) -> impl Iterator<Item = Cube> {
    let reach = radius.min(LARGEST) + MARGIN;
    let [min, max] = [-reach, reach].map(|way| ((point + way) / CUBE).floor().as_i64vec3());
    (min.x..=max.x).flat_map(move |x| (min.y..=max.y).flat_map(move |y| (min.z..=max.z).map(move |z| [x, y, z])))
}

/// One object's colliders.
#[derive(Default)]
pub struct Patches {
    cubes: BTreeMap<Cube, Vec<i64>>,
    colliders: BTreeMap<i64, Option<ColliderHandle>>,
}

fn list<T: for<'v> TryFrom<&'v Value>>(answer: Option<Value>) -> Option<Vec<T>> {
    let Value::List(items) = answer? else { return None };
    Some(items.iter().filter_map(Value::to).collect())
}

fn keys(object: Object<'_>, cube: Cube) -> Result<Option<Vec<i64>>> {
    let min = DVec3::from_array(cube.map(|index| index as f64 * CUBE));
    Ok(list(object.editor().ask(object.id(), "solid_patches", &[("min", min.into()), ("max", (min + CUBE).into())])?))
}

impl Patches {
    /// With none yet, if the object comes in patches. One that fails to say so is asked again, and then reported.
    pub fn of(object: Object<'_>) -> Option<Self> {
        (!matches!(keys(object, [0; 3]), Ok(None))).then(Self::default)
    }

    /// Gives `body` the patches in these cubes, and lists the colliders that were added or removed.
    pub fn cover(
        &mut self,
        object: Object<'_>,
        wanted: &BTreeSet<Cube>,
        world: &mut PhysicsWorld,
        body: RigidBodyHandle,
    ) -> Result<Vec<ColliderHandle>> {
        let (mut changed, place) = (Vec::new(), placement(object));
        for &cube in wanted {
            if self.cubes.contains_key(&cube) {
                continue;
            }
            let keys = keys(object, cube)?.unwrap_or_default();
            for &key in &keys {
                if self.colliders.contains_key(&key) {
                    continue;
                }
                let corners = list(object.editor().ask(object.id(), "solid_patch", &[("key", key.into())])?);
                let corners = corners.into_iter().flatten().map(|corner| place.inverse_transform_point(narrow(corner)));
                let mesh = shape::mesh(corners.collect());
                let collider = mesh.map(|mesh| world.insert_collider(ColliderBuilder::new(mesh), Some(body)));
                self.colliders.insert(key, collider);
                changed.extend(collider);
            }
            self.cubes.insert(cube, keys);
        }
        if self.cubes.len() > wanted.len() + SPARE {
            self.cubes.retain(|cube, _| wanted.contains(cube));
            let needed: BTreeSet<i64> = self.cubes.values().flatten().copied().collect();
            for collider in self.colliders.extract_if(.., |key, _| !needed.contains(key)).filter_map(|patch| patch.1) {
                world.remove_collider(collider);
                changed.push(collider);
            }
        }
        Ok(changed)
    }
}
