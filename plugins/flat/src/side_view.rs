//! Running and jumping as seen from the side.

use maquette_sdk::prelude::*;
use maquette_tile_logic::Solidity;

use crate::body::{Body, Hit, STEEPEST, Shape, X, Y};

/// The highest ledge that it walks up or down without a jump, in metres.
const STEP: f64 = 0.2;
/// How long a jump that is pressed before landing is remembered, in seconds.
const EARLY_JUMP: f64 = 0.1;
/// The share of its upward speed that is left when the key is let go.
const CUT_SHORT: f64 = 0.45;
/// Metres a second.
const FASTEST_FALL: f64 = 30.0;

/// What the player asks for in one tick.
pub struct Intent {
    /// Metres a second, to the right.
    pub speed: f64,
    pub jump: bool,
    pub down: bool,
}

#[derive(Default)]
pub struct Jumper {
    pub velocity: DVec2,
    pub ground: Option<Hit>,
    /// Seconds since it was on the ground.
    pub airborne: f64,
    can_jump: bool,
    /// It is on the way up, with the key still held.
    is_soaring: bool,
    held_jump: bool,
    /// For how many more seconds the last press counts.
    wish: f64,
}

impl Jumper {
    pub fn tick(&mut self, character: Object<'_>, body: &mut Body, shapes: &[Shape], intent: &Intent, seconds: f64) {
        let number = |name| character.get::<f64>(name).unwrap_or_default().max(0.0);
        let riding = self.ground.map(|ground| ground.source);
        if let Some(platform) = shapes.iter().find(|shape| Some(shape.source) == riding) {
            body.shift(shapes.iter().filter(|shape| shape.source != platform.source), platform.moved);
        }
        body.give_way(shapes, riding);

        let change = number("acceleration") * seconds;
        self.velocity.x += (intent.speed - self.velocity.x).clamp(-change, change);
        let pressed = !std::mem::replace(&mut self.held_jump, intent.jump) && intent.jump;
        self.wish = if pressed { EARLY_JUMP } else { self.wish - seconds };
        if self.wish > 0.0 && intent.down && self.ground.is_some_and(|ground| ground.solidity == Solidity::OneWay) {
            body.slide(shapes.iter().filter(|shape| shape.solidity == Solidity::Solid), Y, -0.05);
            (self.ground, self.can_jump, self.wish) = (None, false, 0.0);
        } else if self.wish > 0.0 && self.can_jump && self.airborne <= number("coyote_time") + 1e-9 {
            self.velocity.y = (2.0 * number("gravity") * number("jump_height")).sqrt();
            (self.ground, self.can_jump, self.is_soaring, self.wish) = (None, false, true, 0.0);
        }
        if self.is_soaring && !intent.jump && self.velocity.y > 0.0 {
            self.velocity.y *= CUT_SHORT;
        }
        self.is_soaring &= intent.jump && self.velocity.y > 0.0;

        let stride = self.velocity.x * seconds;
        self.run(body, shapes, stride);
        self.fall(body, shapes, stride, number("gravity"), seconds);
        self.can_jump |= self.ground.is_some();
        self.airborne = if self.ground.is_some() { 0.0 } else { self.airborne + seconds };
    }

    /// Forgets its motion, but not the keys.
    pub fn stop(&mut self) {
        *self = Self { held_jump: self.held_jump, ..Self::default() };
    }

    pub fn launch(&mut self, by: DVec2) {
        self.velocity = (self.velocity + by).clamp_length_max(FASTEST_FALL * 10.0);
        if by.y > 0.0 {
            (self.ground, self.can_jump, self.is_soaring) = (None, false, false);
        }
    }

    /// Goes straight on, or up, on and down again if that gets as far and ends on firm ground.
    fn run(&mut self, body: &mut Body, shapes: &[Shape], stride: f64) {
        let (start, mut raised) = (body.feet, *body);
        let mut stop = body.slide(shapes, X, stride);
        if stride != 0.0 && (stop.is_some() || self.ground.is_some()) {
            raised.slide(shapes, Y, stride.abs() * STEEPEST + if self.ground.is_some() { STEP } else { 0.0 });
            let stop_above = raised.slide(shapes, X, stride);
            let is_firm = raised.slide(shapes, Y, start.y - raised.feet.y).is_none_or(|hit| hit.downhill.is_none());
            if is_firm && (raised.feet.x - body.feet.x) * stride.signum() > -1e-9 {
                (*body, stop) = (raised, stop_above);
            }
        }
        if stop.is_some() {
            self.velocity.x = 0.0;
        }
    }

    fn fall(&mut self, body: &mut Body, shapes: &[Shape], stride: f64, gravity: f64, seconds: f64) {
        if self.ground.take().is_some() {
            let mut lowered = *body;
            self.ground =
                lowered.slide(shapes, Y, -stride.abs() * STEEPEST - STEP).filter(|hit| hit.downhill.is_none());
            if self.ground.is_some() {
                *body = lowered;
                return;
            }
        }
        let before = self.velocity.y;
        self.velocity.y = (before - gravity * seconds).max(-FASTEST_FALL);
        let rise = (before + self.velocity.y) / 2.0 * seconds;
        let Some(hit) = body.slide(shapes, Y, rise) else { return };
        let start = body.feet.x;
        if let Some(downhill) = hit.downhill.filter(|_| rise < 0.0) {
            body.slide(shapes, X, downhill * -rise / 2.0);
        }
        // Wedged between two steep slopes counts as standing, or there would be no way out.
        if (body.feet.x - start).abs() < 1e-5 {
            (self.velocity.y, self.ground) = (0.0, Some(hit).filter(|_| rise <= 0.0));
        }
    }
}
