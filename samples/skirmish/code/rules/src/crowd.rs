//! Finding the units near a point, and moving all of them so that they keep out of each other's way.

use glam::{DVec2, IVec2};

use crate::{Actor, Battle, Grid, Handle, Motion};

/// The side of a bucket.
const BUCKET: f64 = 2.0;
/// How far ahead a unit looks for others to step round.
const FORESIGHT: f64 = 0.9;
/// The most that a unit is pushed in a tick.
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
    /// Takes every unit's stride at once, so that their order does not matter.
    pub(crate) fn move_crowd(&mut self) {
        let units = self.living().filter(|(_, actor)| actor.is_unit());
        let places: Vec<_> = units.map(|(me, unit)| (me, self.slide(unit, self.step_among_others(me)))).collect();
        for (me, place) in places {
            let unit = &mut self[me];
            (unit.was_at, unit.position, unit.stride) = (unit.position, place, DVec2::ZERO);
        }
    }

    fn step_among_others(&self, me: Handle) -> DVec2 {
        let (unit, mut push, mut swerve) = (&self[me], DVec2::ZERO, 0.0);
        let heading = unit.stride.normalize_or_zero();
        for near in self.crowd.around(unit.position, unit.radius + FORESIGHT).filter(|&near| near != me) {
            let other = &self[near];
            let (offset, width) = (other.position - unit.position, unit.radius + other.radius);
            let gap = offset.length() - width;
            if gap > FORESIGHT || !other.is_alive() {
                continue;
            }
            if gap < 0.0 {
                let apart = if me < near { DVec2::new(0.8, 0.6) } else { DVec2::new(-0.8, -0.6) };
                push += offset.normalize_or(apart) * gap * weight(other) / (weight(unit) + weight(other));
            }
            let (aside, is_slower) = (heading.perp_dot(offset), other.stride.dot(heading) < unit.stride.length() * 0.5);
            if heading.dot(offset) > 0.0 && aside.abs() < width && is_slower && Some(near) != unit.foe {
                // Two who meet head on both keep to the same hand, and so pass.
                swerve += (1.0 - gap.max(0.0) / FORESIGHT) * if aside > 0.0 { -1.0 } else { 1.0 };
            }
        }
        let heading = (heading + heading.perp() * (swerve * 1.5).clamp(-2.0, 2.0)).normalize_or_zero();
        heading * unit.stride.length() + push.clamp_length_max(SHOVE)
    }

    /// Where a step takes a unit: along a wall that it meets, or out of one that has been built on it.
    fn slide(&self, unit: &Actor, step: DVec2) -> DVec2 {
        let (from, room) = (unit.position, Grid::room_for(unit.radius));
        if !self.grid.fits(from, room) {
            let way_out = self.grid.nearest(from, room, None);
            return way_out.map_or(from, |cell| from.move_towards(self.grid.centre(cell), 0.3));
        }
        let [x, y] = [step * DVec2::X, step * DVec2::Y];
        let tries = if step.x.abs() > step.y.abs() { [step, x, y] } else { [step, y, x] };
        tries.into_iter().map(|step| from + step).find(|&to| self.grid.fits(to, room)).unwrap_or(from)
    }
}
