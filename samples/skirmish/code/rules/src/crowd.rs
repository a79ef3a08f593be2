//! Finding the units near a point, and moving all of them so that they keep out of each other's way.

use glam::{DVec2, IVec2};

use crate::{Actor, Battle, Grid, Handle, Motion};

/// The side of a bucket.
const BUCKET: f64 = 2.0;
/// How far ahead a unit looks for others to step round.
const FORESIGHT: f64 = 0.9;
/// The most that a unit is pushed at once.
const SHOVE: f64 = 0.12;

/// The living units, by where they were when the tick began.
pub(crate) struct Crowd {
    corner: DVec2,
    side: i32,
    buckets: Vec<Vec<Handle>>,
    largest: f64,
}

impl Crowd {
    pub fn new(grid: &Grid) -> Self {
        let side = grid.size / BUCKET as i32 + 1;
        Self { corner: grid.corner, side, buckets: vec![Vec::new(); side.pow(2) as usize], largest: 0.0 }
    }

    pub fn gather(&mut self, actors: &[Actor]) {
        self.buckets.iter_mut().for_each(Vec::clear);
        self.largest = 0.0;
        for (at, unit) in actors.iter().enumerate().filter(|(_, actor)| actor.is_alive() && actor.is_unit()) {
            let bucket = self.bucket(unit.position);
            self.buckets[(bucket.y * self.side + bucket.x) as usize].push(Handle(at));
            self.largest = self.largest.max(unit.radius);
        }
    }

    /// Every unit whose edge is within `reach` of a point, and some more.
    pub fn around(&self, point: DVec2, reach: f64) -> impl Iterator<Item = Handle> {
        let [least, most] = [-1.0, 1.0].map(|way| self.bucket(point + way * (reach + self.largest)));
        let row = move |y| &self.buckets[(y * self.side + least.x) as usize..=(y * self.side + most.x) as usize];
        (least.y..=most.y).flat_map(row).flatten().copied()
    }

    fn bucket(&self, point: DVec2) -> IVec2 {
        ((point - self.corner) / BUCKET).as_ivec2().clamp(IVec2::ZERO, IVec2::splat(self.side - 1))
    }
}

/// How hard a unit is to push aside.
fn weight(unit: &Actor) -> f64 {
    let is_busy = matches!(unit.motion.0, Motion::Ability(_)) || unit.progress > 0.0;
    let will = if unit.stride != DVec2::ZERO { 2.0 } else { 1.0 };
    unit.radius * unit.radius * if is_busy { 8.0 } else { will }
}

impl Battle {
    /// Takes every unit's stride at once, and then eases apart those that overlap.
    pub(crate) fn move_crowd(&mut self) {
        let units: Vec<_> = self.living().filter(|(_, actor)| actor.is_unit()).map(|(me, _)| me).collect();
        units.iter().for_each(|&me| self[me].was_at = self[me].position);
        for step in [Self::steered, Self::shoved, Self::shoved] {
            let places: Vec<_> = units.iter().map(|&me| self.slide(&self[me], step(self, me))).collect();
            units.iter().zip(places).for_each(|(&me, place)| self[me].position = place);
        }
        units.iter().for_each(|&me| self[me].stride = DVec2::ZERO);
    }

    /// The others whose edges are within `reach` of a unit's, and how far.
    fn neighbours(&self, me: Handle, reach: f64) -> impl Iterator<Item = (Handle, f64)> {
        let around = self.crowd.around(self[me].position, self[me].radius + reach);
        let others = around.filter(move |&near| near != me && self[near].is_alive());
        others.map(move |near| (near, self[me].gap(&self[near]))).filter(move |&(_, gap)| gap < reach)
    }

    /// A unit's stride, turned aside from slower ones ahead.
    fn steered(&self, me: Handle) -> DVec2 {
        let (unit, mut swerve) = (&self[me], 0.0);
        let Some(heading) = unit.stride.try_normalize() else { return DVec2::ZERO };
        for (near, gap) in self.neighbours(me, FORESIGHT).filter(|&(near, _)| Some(near) != unit.foe) {
            let (other, offset) = (&self[near], self[near].position - unit.position);
            let (aside, is_slower) = (heading.perp_dot(offset), other.stride.dot(heading) < unit.stride.length() * 0.5);
            if heading.dot(offset) > 0.0 && aside.abs() < unit.radius + other.radius && is_slower {
                // Two who meet head on both keep to the same hand, and so pass.
                swerve += (1.0 - gap.max(0.0) / FORESIGHT) * if aside > 0.0 { -1.0 } else { 1.0 };
            }
        }
        (heading + heading.perp() * (swerve * 1.5).clamp(-2.0, 2.0)).normalize() * unit.stride.length()
    }

    /// How far a unit gives way to those that it overlaps.
    fn shoved(&self, me: Handle) -> DVec2 {
        let shove = |(near, gap): (Handle, f64)| {
            let (unit, other) = (&self[me], &self[near]);
            let apart = DVec2::new(0.8, 0.6) * if me < near { 1.0 } else { -1.0 };
            (other.position - unit.position).normalize_or(apart) * gap * weight(other) / (weight(unit) + weight(other))
        };
        self.neighbours(me, 0.0).map(shove).sum::<DVec2>().clamp_length_max(SHOVE)
    }

    /// Where a step takes a unit: along a wall that it meets, or out of one that has been built on it.
    fn slide(&self, unit: &Actor, step: DVec2) -> DVec2 {
        let (from, room) = (unit.position, Grid::room_for(unit.radius));
        if !self.grid.fits(from, room) {
            let way_out = self.grid.nearest(from, room, None);
            return way_out.map_or(from, |cell| from.move_towards(self.grid.centre(cell), 0.1));
        }
        let [x, y] = [step * DVec2::X, step * DVec2::Y];
        let tries = if step.x.abs() > step.y.abs() { [step, x, y] } else { [step, y, x] };
        tries.into_iter().map(|step| from + step).find(|&to| self.grid.fits(to, room)).unwrap_or(from)
    }
}
