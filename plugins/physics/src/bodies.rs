//! Keeps a body in the simulation for each object that takes room.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use maquette_sdk::prelude::*;
use rapier3d::prelude::{
    ColliderBuilder, ColliderHandle, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, RigidBodyType,
};

use crate::patches::{Patches, cubes_around};
use crate::shape::{self, Role};
use crate::space::{placement, widen, widen_rotation};

/// Metres in a tick beyond which scenery has jumped, and should not hurl what it touches.
const JUMP: f32 = 1.0;

#[derive(Default)]
pub struct Bodies {
    pub world: PhysicsWorld,
    handles: HashMap<Id, RigidBodyHandle>,
    pub owners: HashMap<ColliderHandle, Id>,
    pub dynamic: BTreeMap<Id, RigidBodyHandle>,
    /// Those inside a rigid body or the player, whose moves logic does not report.
    carried: BTreeSet<Id>,
    patched: BTreeMap<Id, Patches>,
}

impl Bodies {
    pub fn of_scene(editor: Editor<'_>) -> Self {
        let mut bodies = Self::default();
        editor.descendants(None).into_iter().for_each(|id| bodies.rebuild(editor, id));
        bodies
    }

    /// Takes in what logic and the designer have done.
    pub fn follow(&mut self, editor: Editor<'_>, changes: Changes<'_>) {
        changes.deleted().for_each(|id| self.remove(id));
        let with_inside = |id| std::iter::once(id).chain(editor.descendants(Some(id)));
        let mut reshaped: BTreeSet<Id> = changes.created().chain(changes.moved().flat_map(with_inside)).collect();
        let mut moved = self.carried.clone();
        for (id, name) in changes.changed() {
            match name {
                names::POSITION | names::ROTATION => moved.extend(with_inside(id)),
                _ if name.is_empty() || name == names::SCALE || name.contains("physics.") => {
                    reshaped.extend(with_inside(id));
                }
                // A figure's clips change often, and its shape is not taken from them.
                _ if name.starts_with("animation_") || name.starts_with("animation.") => {}
                _ => drop(reshaped.insert(id)),
            }
        }
        // Scenery gives its triangles to the collider that it is inside.
        let holder = |&id: &Id| editor.lineage(id).find(|&one| shape::role(editor.object(one)) != Role::Scenery);
        reshaped.extend(reshaped.iter().filter_map(holder).collect::<Vec<_>>());
        reshaped.into_iter().for_each(|id| self.rebuild(editor, id));
        moved.into_iter().for_each(|id| self.place(editor.object(id)));
    }

    /// Makes ground that comes in patches solid around the player and every rigid body.
    pub fn lay_ground(&mut self, editor: Editor<'_>, player: Option<DVec3>) -> Result {
        if self.patched.is_empty() {
            return Ok(());
        }
        let colliders = self.dynamic.values().flat_map(|&body| self.world.bodies[body].colliders());
        let boxes = colliders.map(|&collider| self.world.colliders[collider].compute_aabb());
        let balls = boxes.map(|one| (widen(one.center()), one.half_extents().length().into()));
        let balls = balls.chain(player.map(|feet| (feet, 1.0)));
        let wanted = balls.flat_map(|(middle, radius)| cubes_around(middle, radius)).collect();
        for (&id, patches) in &mut self.patched {
            for collider in patches.cover(editor.object(id), &wanted, &mut self.world, self.handles[&id])? {
                if self.owners.remove(&collider).is_none() {
                    self.owners.insert(collider, id);
                }
            }
        }
        Ok(())
    }

    /// The highest that such ground is at a point, by its answer to the query `height`.
    pub fn ground_height(&self, editor: Editor<'_>, at: DVec3) -> Result<Option<f64>> {
        let answers = self.patched.keys().map(|&id| editor.ask(id, "height", &[("at", at.into())]));
        Ok(answers.collect::<Result<Vec<_>>>()?.iter().flatten().filter_map(Value::to).reduce(f64::max))
    }

    /// Tells logic where the bodies that are awake have got to.
    pub fn report(&self, editor: Editor<'_>) -> Result {
        for (&id, &handle) in &self.dynamic {
            let body = &self.world.bodies[handle];
            if !body.is_sleeping() && body.position().translation.is_finite() {
                editor.write_in_play(id, names::POSITION, widen(body.position().translation), Space::World)?;
                editor.write_in_play(id, names::ROTATION, widen_rotation(body.position().rotation), Space::World)?;
            }
        }
        Ok(())
    }

    fn remove(&mut self, id: Id) {
        self.dynamic.remove(&id);
        self.carried.remove(&id);
        self.patched.remove(&id);
        if let Some(handle) = self.handles.remove(&id) {
            self.world.bodies[handle].colliders().iter().for_each(|collider| _ = self.owners.remove(collider));
            self.world.remove_body(handle);
        }
    }

    fn rebuild(&mut self, editor: Editor<'_>, id: Id) {
        let motion = self.dynamic.get(&id).map(|&handle| &self.world.bodies[handle]);
        let (linear, angular) = motion.map(|body| (body.linvel(), body.angvel())).unwrap_or_default();
        self.remove(id);
        let (object, outer) = (editor.object(id), || editor.lineage(id).skip(1).map(|id| editor.object(id)));
        let role = shape::role(object);
        let is_held = || outer().any(|one| shape::role(one) != Role::Scenery);
        // Only a volume, which has a `shape`, takes room of its own there. An animated figure changes on every tick.
        if role == Role::Scenery && object.value("shape").is_none() && is_held() {
            return;
        }
        if let Some(patches) = (role == Role::Scenery).then(|| Patches::of(object)).flatten() {
            self.handles.insert(id, self.world.insert_body(RigidBodyBuilder::fixed().pose(placement(object))));
            self.patched.insert(id, patches);
            return;
        }
        let Some(form) = shape::form(object, role) else { return };
        let is_carried = outer().any(|one| shape::role(one) == Role::Body || shape::is_player(one));
        let is_absorbed = match role {
            _ if form.is_trigger => false,
            Role::Scenery => is_held(),
            Role::Solid => is_carried,
            _ => false,
        };
        if is_absorbed {
            return;
        }
        let number = |name: &str| object.get::<f64>(&format!("physics.body/{name}")).unwrap_or_default() as f32;
        let mut collider = ColliderBuilder::new(form.shape).translation(form.offset).sensor(form.is_trigger);
        let mut body = RigidBodyBuilder::fixed();
        if role == Role::Body {
            collider =
                collider.mass(number("mass").max(0.001)).friction(number("friction")).restitution(number("bounce"));
            body = RigidBodyBuilder::dynamic().linvel(linear).angvel(angular).ccd_enabled(true);
            body = body.linear_damping(number("drag")).angular_damping(number("drag") * 2.0);
            if object.get("physics.body/upright") == Some(true) {
                body = body.lock_rotations();
            }
        }
        let (handle, collider) = self.world.insert(body.pose(placement(object)), collider);
        self.handles.insert(id, handle);
        self.owners.insert(collider, id);
        self.dynamic.extend((role == Role::Body).then_some((id, handle)));
        self.carried.extend((is_carried && role != Role::Body).then_some(id));
    }

    fn place(&mut self, object: Object<'_>) {
        let Some(&handle) = self.handles.get(&object.id()) else { return };
        let (body, to) = (&mut self.world.bodies[handle], placement(object));
        if body.is_dynamic() || body.translation().distance(to.translation) > JUMP {
            body.set_position(to, true);
        } else {
            body.set_body_type(RigidBodyType::KinematicPositionBased, true);
            body.set_next_kinematic_position(to);
        }
    }
}
