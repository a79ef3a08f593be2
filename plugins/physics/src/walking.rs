//! Moves an upright shape through the world: along walls, up steps and slopes, and with what it stands on.
//!
//! Rapier's own controller loses speed on triangle meshes, slips on platforms, and sticks to doors as they move.

use rapier3d::math::{Pose as Placement, Vector};
use rapier3d::parry::query::{self, ShapeCastOptions};
use rapier3d::prelude::{PhysicsWorld, QueryFilter, RigidBodyHandle, Shape};

/// Metres that it keeps from every surface.
pub const SKIN: f32 = 0.02;
/// The least Y in the normal of a surface that it can stand on, which makes a slope of about 50°.
const STANDING: f32 = 0.64;
/// The cosine of the angle within which walking into a loose body is pushing it, rather than brushing past.
const HEAD_ON: f32 = 0.8;

#[derive(Clone, Copy)]
pub struct Touch {
    pub body: RigidBodyHandle,
    pub normal: Vector,
    distance: f32,
}

/// What it stands on, and where that was.
pub type Footing = (RigidBodyHandle, Placement);

pub struct Walker<'a> {
    pub world: &'a PhysicsWorld,
    pub shape: &'a dyn Shape,
    pub step_height: f32,
}

impl Walker<'_> {
    /// Where `at` is once its footing has moved, and it has been pushed out of anything that has moved into it.
    pub fn settle(&self, mut at: Vector, footing: Option<Footing>) -> Vector {
        if let Some((body, was)) = footing.and_then(|(body, was)| Some((self.world.bodies.get(body)?, was))) {
            at = if body.is_kinematic() { (*body.position() * was.inverse()).transform_point(at) } else { at };
        }
        let (queries, place) = (self.world.query_pipeline_with_filter(solids()), Placement::from_translation);
        for (_, collider) in queries.intersect_aabb_conservative(self.shape.compute_aabb(&place(at))) {
            let contact = query::contact(collider.position(), collider.shape(), &place(at), self.shape, 0.0);
            if let Ok(Some(contact)) = contact {
                at += contact.normal1 * (SKIN - contact.dist).min(self.step_height);
            }
        }
        at
    }

    /// Goes sideways, over a step if it is on the ground and that gets it farther. Also gives what was in the way.
    pub fn stride(&self, from: Vector, step: Vector, grounded: bool) -> (Vector, Vec<Touch>) {
        let (flat, touched) = self.slide(from, step, true);
        let is_step = |touch: &Touch| touch.normal.y < STANDING && !self.world.bodies[touch.body].is_dynamic();
        if !grounded || !touched.iter().any(is_step) {
            return (flat, touched);
        }
        let rise = self.cast(from, Vector::Y * self.step_height).map_or(self.step_height, |roof| roof.distance);
        let (above, _) = self.slide(from + Vector::Y * rise, step, true);
        match self.ground(above, rise) {
            Some((landed, _)) if (landed - flat).dot(step) > step.length_squared() * 0.05 => (landed, Vec::new()),
            _ => (flat, touched),
        }
    }

    /// Where it would stand within `drop` below `from`, and on what.
    pub fn ground(&self, from: Vector, drop: f32) -> Option<(Vector, Footing)> {
        let touch = self.cast(from, Vector::NEG_Y * drop).filter(|touch| touch.normal.y >= STANDING)?;
        Some((from - Vector::Y * touch.distance, (touch.body, *self.world.bodies[touch.body].position())))
    }

    /// Goes as far as it can, and along what it meets. With `walls`, what is too steep to stand on is as if upright.
    pub fn slide(&self, mut at: Vector, wanted: Vector, walls: bool) -> (Vector, Vec<Touch>) {
        let (mut motion, mut touched) = (wanted, Vec::new());
        while touched.len() < 4 && motion.dot(wanted) > 1e-9 {
            let Some(touch) = self.cast(at, motion) else { return (at + motion, touched) };
            let gone = motion.clamp_length_max(touch.distance);
            let is_wall = walls && touch.normal.y < STANDING;
            let normal = if is_wall { touch.normal.with_y(0.0).normalize_or(touch.normal) } else { touch.normal };
            // Sliding would take it round a ball that it means to push.
            if is_wall && self.world.bodies[touch.body].is_dynamic() && -normal.dot(wanted.normalize()) > HEAD_ON {
                touched.push(touch);
                return (at + gone, touched);
            }
            // A hair outwards, or rounding would have it meet the same surface again.
            (at, motion) = (at + gone, (motion - gone).reject_from_normalized(normal) + normal * 1e-4);
            touched.push(touch);
        }
        (at, touched)
    }

    /// It looks a little farther than it goes and then stops short, since a cast that starts within its margin of a
    /// surface gives a poor normal.
    fn cast(&self, from: Vector, motion: Vector) -> Option<Touch> {
        let (direction, length) = (motion.try_normalize()?, motion.length());
        let options =
            ShapeCastOptions { stop_at_penetration: false, ..ShapeCastOptions::with_max_time_of_impact(length + SKIN) };
        let queries = self.world.query_pipeline_with_filter(solids());
        let (collider, hit) = queries.cast_shape(&Placement::from_translation(from), direction, self.shape, options)?;
        let margin = SKIN / (-direction.dot(hit.normal1)).max(0.3);
        let (body, distance) =
            (self.world.colliders[collider].parent()?, (hit.time_of_impact - margin).clamp(0.0, length));
        Some(Touch { body, normal: hit.normal1, distance })
    }
}

pub fn solids() -> QueryFilter<'static> {
    QueryFilter::new().exclude_sensors()
}
