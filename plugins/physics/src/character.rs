//! The player, who walks, jumps, pushes and uses.

use maquette_sdk::model::glam::EulerRot;
use maquette_sdk::model::visual::Camera;
use maquette_sdk::prelude::*;
use rapier3d::math::{Pose as Placement, Vector};
use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::prelude::{Ball, ColliderBuilder, QueryFilter, RigidBodyBuilder, RigidBodyHandle, SharedShape};

use crate::bodies::Bodies;
use crate::parts::{GROUNDED, JUMPED, THIRD_PERSON, VELOCITY, girth};
use crate::space::{narrow, widen};
use crate::walking::{Footing, SKIN, Touch, Walker, solids};

/// Stronger than a body's, which makes a jump feel less like floating.
const GRAVITY: f64 = 20.0;
/// Radians a second, for the arrow keys.
const TURNING: f64 = 2.2;
const RUNNING: f64 = 1.7;
/// The share of walking speed at which things are pushed.
const PUSHING: f32 = 0.5;
/// How long it may fall before it is brought back.
const LOST_SECONDS: f64 = 4.0;
/// How long it still counts as on the ground, for a jump just after the edge.
const GRACE_SECONDS: f64 = 0.1;

pub struct Character {
    pub id: Id,
    pub body: RigidBodyHandle,
    /// Where a level test is steering it.
    pub goal: Option<DVec3>,
    shape: SharedShape,
    height: f64,
    feet: DVec3,
    /// Where it comes back after a fall.
    home: DVec3,
    yaw: f64,
    pitch: f64,
    facing: f64,
    rising: f64,
    /// Seconds since it was on the ground.
    airborne: f64,
    footing: Option<Footing>,
    /// From the start of a jump until it lands.
    has_jumped: bool,
    was_using: bool,
}

impl Character {
    pub fn new(player: Object<'_>, bodies: &mut Bodies) -> Self {
        let (height, pose) = (player.get("height").unwrap_or(1.8).max(0.2), player.pose(Space::World));
        let shape = SharedShape::cylinder(height as f32 / 2.0, girth(height) as f32);
        // A sensor, since walking keeps it out of things, and a solid one would crush them into walls.
        let collider = ColliderBuilder::new(shape.clone()).sensor(true);
        let (body, _) = bodies.world.insert(RigidBodyBuilder::kinematic_position_based(), collider);
        let pitch = if player.text("view") == THIRD_PERSON { -0.35 } else { 0.0 };
        let (id, feet, yaw) = (player.id(), pose.position, pose.rotation.to_euler(EulerRot::YXZ).0);
        let (goal, rising, airborne, footing, has_jumped, was_using) = Default::default();
        Self {
            id,
            body,
            goal,
            shape,
            height,
            feet,
            home: feet,
            yaw,
            pitch,
            facing: yaw,
            rising,
            airborne,
            footing,
            has_jumped,
            was_using,
        }
    }

    /// Stands it on ground that has been raised over its start, unless it is in a room down there.
    pub fn surface(&mut self, editor: Editor<'_>, bodies: &Bodies) -> Result {
        let Some(ground) = bodies.ground_height(editor, self.feet)?.filter(|&ground| ground > self.feet.y + 0.05)
        else {
            return Ok(());
        };
        let (knees, girth) = (self.feet + DVec3::Y * self.height * 0.25, girth(self.height));
        if ground < self.eye().y || sweep(bodies, knees, DVec3::NEG_Y, girth, self.height, solids()).is_none() {
            self.feet.y = ground + girth;
            self.home = self.feet;
        }
        Ok(())
    }

    /// Lays an unseen floor if there is nothing at all below it, as in a new scene, and says whether it did.
    pub fn ensure_ground(&self, bodies: &mut Bodies) -> bool {
        let is_needed = sweep(bodies, self.eye(), DVec3::NEG_Y, girth(self.height), 10_000.0, solids()).is_none();
        if is_needed {
            let centre = narrow(self.feet.with_y(self.feet.y.min(0.0) - 0.5));
            bodies
                .world
                .insert(RigidBodyBuilder::fixed().translation(centre), ColliderBuilder::cuboid(50.0, 0.5, 50.0));
            bodies.world.step();
        }
        is_needed
    }

    /// Goes to where logic or the designer has put its object.
    pub fn follow(&mut self, player: Object<'_>, property: &str) {
        let pose = player.pose(Space::World);
        if property == names::POSITION {
            (self.feet, self.rising, self.airborne, self.footing) = (pose.position, 0.0, 0.0, None);
        } else if property == names::ROTATION {
            self.yaw = pose.rotation.to_euler(EulerRot::YXZ).0;
            self.facing = self.yaw;
        }
    }

    pub fn remember_place(&mut self) {
        self.home = self.feet;
    }

    pub fn launch(&mut self, speed: f64) {
        self.rising += speed;
    }

    pub fn tick(&mut self, editor: Editor<'_>, bodies: &mut Bodies, seconds: f64) -> Result {
        let player = editor.object(self.id);
        let number = |name| player.get::<f64>(name).unwrap_or_default();
        let held = |keys: &[&str]| f64::from(keys.iter().any(|key| editor.is_key_down(key)));
        self.yaw += (held(&["ArrowLeft"]) - held(&["ArrowRight"])) * TURNING * seconds - editor.control_axis("look_x");
        self.pitch = (self.pitch - editor.control_axis("look_y")).clamp(-1.5, 1.5);

        let keys = DVec3::new(held(&["D"]) - held(&["A"]), 0.0, held(&["S", "ArrowDown"]) - held(&["W", "ArrowUp"]));
        let stride = number("speed") * seconds * (1.0 + held(&["Shift"]) * (RUNNING - 1.0));
        let step = match self.goal {
            Some(goal) => (goal - self.feet).with_y(0.0).clamp_length_max(stride),
            None => DQuat::from_rotation_y(self.yaw) * keys.normalize_or_zero() * stride,
        };
        let is_third_person = player.text("view") == THIRD_PERSON;
        let strafes = !is_third_person || player.text("facing") == "camera";
        if step.length() > 1e-4 && (!strafes || self.goal.is_some()) {
            self.facing = (-step.x).atan2(-step.z);
            self.yaw = if self.goal.is_some() { self.facing } else { self.yaw };
        } else if strafes {
            self.facing = self.yaw;
        }
        if held(&["Space"]) > 0.0 && self.airborne < GRACE_SECONDS && self.rising <= 0.0 {
            self.rising = (2.0 * GRAVITY * number("jump_height").max(0.0)).sqrt();
            self.has_jumped = true;
        }
        let (touched, moved) = self.walk(bodies, step, seconds);
        self.publish(player, (moved / seconds).with_y(self.rising))?;
        push(bodies, &touched, narrow(step / seconds) * PUSHING, number("strength") as f32, seconds as f32);

        let using = held(&["E"]) > 0.0;
        if !std::mem::replace(&mut self.was_using, using) && using {
            let aim = if is_third_person { DQuat::from_rotation_y(self.facing) } else { self.gaze() };
            self.aimed_at(bodies, aim, number("reach")).map(|used| editor.report_use(used, self.id)).transpose()?;
        }
        let eye = if is_third_person { self.behind(bodies) } else { self.eye() };
        editor.set_player_camera(eye, self.gaze(), Camera::perspective(number("field_of_view").to_radians()))?;
        let (was, rotation) = (player.pose(Space::World), DQuat::from_rotation_y(self.facing));
        if was.position.distance(self.feet) > 1e-4 {
            editor.write_in_play(self.id, names::POSITION, self.feet, Space::World)?;
        }
        if !was.rotation.abs_diff_eq(rotation, 1e-5) {
            editor.write_in_play(self.id, names::ROTATION, rotation, Space::World)?;
        }
        Ok(())
    }

    /// Tells logic, and so its figure's animation, how it is moving.
    fn publish(&mut self, player: Object<'_>, velocity: DVec3) -> Result {
        self.has_jumped &= self.airborne > 0.0;
        let is_grounded = self.airborne < GRACE_SECONDS && self.rising <= 0.0 && !self.has_jumped;
        let velocity = Value::from((velocity * 100.0).round() / 100.0 + 0.0);
        let state = [(VELOCITY, velocity), (GROUNDED, is_grounded.into()), (JUMPED, self.has_jumped.into())];
        let mut changed = state.into_iter().filter(|(name, value)| player.value(name).as_ref() != Some(value));
        changed.try_for_each(|(name, value)| player.editor().write_in_play(self.id, name, value, Space::Local))
    }

    /// Gives what it walked into, and how far it got by its own effort.
    fn walk(&mut self, bodies: &mut Bodies, step: DVec3, seconds: f64) -> (Vec<Touch>, DVec3) {
        let walker = Walker { world: &bodies.world, shape: &*self.shape, step_height: self.height as f32 * 0.25 };
        let middle = DVec3::Y * (self.height / 2.0 + f64::from(SKIN));
        let grounded = self.footing.is_some() && self.rising <= 0.0;
        let from = walker.settle(narrow(self.feet + middle), self.footing);
        let (mut at, touched) = walker.stride(from, narrow(step), grounded);
        let moved = widen(at - from);
        self.rising -= GRAVITY * seconds;
        let rise = (self.rising * seconds) as f32;
        let ground =
            (rise <= 0.0).then(|| walker.ground(at, if grounded { walker.step_height } else { -rise })).flatten();
        self.footing = ground.map(|(_, footing)| footing);
        if let Some((standing, _)) = ground {
            (at, self.rising, self.airborne) = (standing, 0.0, 0.0);
        } else {
            let (reached, met) = walker.slide(at, Vector::Y * rise, false);
            // It has hit a ceiling, or is wedged between slopes, which must count as ground to be jumped out of.
            let is_stopped = !met.is_empty() && (reached.y - at.y).abs() < rise.abs() * 0.1;
            self.airborne = if is_stopped && rise < 0.0 { 0.0 } else { self.airborne + seconds };
            (at, self.rising) = (reached, if is_stopped { 0.0 } else { self.rising });
        }
        self.feet = widen(at) - middle;
        if self.airborne > LOST_SECONDS || !self.feet.is_finite() {
            (self.feet, self.rising, self.airborne) = (self.home, 0.0, 0.0);
        }
        bodies.world.bodies[self.body].set_translation(narrow(self.feet + middle), true);
        (touched, moved)
    }

    fn gaze(&self) -> DQuat {
        DQuat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, 0.0)
    }

    fn eye(&self) -> DVec3 {
        self.feet + DVec3::Y * self.height * 0.9
    }

    /// Over its shoulder, but on this side of any wall.
    fn behind(&self, bodies: &Bodies) -> DVec3 {
        let (back, farthest) = (self.gaze() * DVec3::Z, self.height * 2.6);
        let filter = QueryFilter::exclude_dynamic().exclude_sensors();
        self.eye() + back * sweep(bodies, self.eye(), back, 0.2, farthest, filter).map_or(farthest, |hit| hit.1)
    }

    /// What is straight ahead, or failing that anything roughly ahead, down to the knees.
    fn aimed_at(&self, bodies: &Bodies, aim: DQuat, reach: f64) -> Option<Id> {
        let (ahead, chest) = (aim * DVec3::NEG_Z, self.feet + DVec3::Y * self.height * 0.55);
        let level = ahead.with_y(0.0).normalize_or_zero();
        let triggers = QueryFilter::new().exclude_solids().exclude_rigid_body(self.body);
        let wide = girth(self.height) * 0.95;
        let (slim, low) = (0.1, sweep(bodies, chest, level, wide, reach, solids()));
        // A level gaze may pass over a lever to the wall behind, so it counts only for something nearer than that.
        sweep(bodies, self.eye(), ahead, slim, reach, solids())
            .filter(|(_, far)| ahead.y.abs() > 0.1 || low.is_some_and(|(_, other)| far + slim < other + wide))
            .or(low)
            .or_else(|| sweep(bodies, self.eye(), ahead, wide, reach, solids()))
            .or_else(|| sweep(bodies, chest, level, wide, reach, triggers))
            .map(|(id, _)| id)
    }
}

/// The first object that a moving ball meets, and how far it got.
fn sweep(
    bodies: &Bodies,
    from: DVec3,
    along: DVec3,
    radius: f64,
    far: f64,
    filter: QueryFilter<'_>,
) -> Option<(Id, f64)> {
    let (start, options) =
        (Placement::from_translation(narrow(from)), ShapeCastOptions::with_max_time_of_impact(far as f32));
    let queries = bodies.world.query_pipeline_with_filter(filter);
    let (collider, hit) = queries.cast_shape(&start, narrow(along), &Ball::new(radius as f32), options)?;
    Some((*bodies.owners.get(&collider)?, hit.time_of_impact.into()))
}

/// Steers what was walked into towards `velocity`. Going by the contact instead would send a ball off sideways.
fn push(bodies: &mut Bodies, touched: &[Touch], velocity: Vector, strength: f32, seconds: f32) {
    let ahead = touched.iter().filter(|one| one.normal.dot(velocity.normalize_or_zero()) < -0.3);
    let mut handles: Vec<_> = ahead.map(|one| one.body).collect();
    handles.dedup();
    for handle in handles {
        let body = &mut bodies.world.bodies[handle];
        if body.is_dynamic() && body.mass() <= strength {
            let change = (velocity - body.linvel().with_y(0.0)).clamp_length_max(60.0 * seconds);
            body.apply_impulse(change * body.mass(), true);
        }
    }
}
