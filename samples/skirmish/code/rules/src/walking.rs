//! A unit following its path, and finding another when it has to.

use glam::DVec2;

use crate::{Battle, Grid, Handle, Path, RATE, TICK};

/// The cells that all searches in one tick may look at. Those who come later wait for the next.
const EFFORT: u32 = 12_000;
/// How near a turn of a path is near enough.
const CORNER: f64 = 0.3;

#[derive(Clone, PartialEq, Debug, Default)]
pub(crate) struct Route {
    pub path: Path,
    /// The point of the smoothed path that it is making for.
    pub leg: usize,
    /// What the path was found for: a goal, and a revision of the grid.
    plan: Option<(DVec2, u32)>,
    /// The nearest that it has come to that point.
    nearest: f64,
    /// The ticks since then.
    held_up: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Walk {
    Going,
    /// It is there, or as near as the ground lets it get.
    Over,
    /// It is near, and others are in its way.
    Crowded,
}

impl Battle {
    /// Sets a unit's stride for this tick.
    pub(crate) fn walk(&mut self, me: Handle, goal: DVec2, pace: f64) -> Walk {
        let speed = self.kind_of(me).speed * pace * TICK;
        let (grid, unit) = (&self.grid, &mut self.actors[me.0]);
        let (from, room, route) = (unit.position, Grid::room_for(unit.radius), &mut unit.route);
        let slack = (from.distance(goal) * 0.15).max(0.3);
        let is_fresh = route.plan.is_some_and(|(to, made)| made == grid.revision && to.distance(goal) <= slack);
        let is_stuck = route.held_up > RATE;
        if is_stuck && from.distance(goal) < 1.5 + unit.radius * 2.0 {
            *route = Route::default();
            return Walk::Crowded;
        }
        let is_planning = !is_fresh || is_stuck;
        if is_planning && self.pathfinder.effort < EFFORT {
            let path = self.pathfinder.find(grid, from, goal, unit.radius);
            *route = Route { path, leg: 0, plan: Some((goal, grid.revision)), nearest: f64::MAX, held_up: 0 };
        } else if is_planning && route.leg == route.path.smooth.len() {
            return Walk::Going;
        }
        while let Some(&point) = route.path.smooth.get(route.leg) {
            let distance = from.distance(point);
            let is_passed = match route.path.smooth.get(route.leg + 1) {
                // A crowd cannot all tread on one corner.
                Some(&next) => distance < CORNER || (distance < 2.5 && grid.is_clear(from, next, room)),
                None => distance < speed.max(0.1),
            };
            if is_passed {
                (route.leg, route.nearest) = (route.leg + 1, f64::MAX);
                continue;
            }
            let is_nearer = distance < route.nearest - speed;
            (route.nearest, route.held_up) = if is_nearer { (distance, 0) } else { (route.nearest, route.held_up + 1) };
            unit.stride = (point - from).clamp_length_max(speed);
            unit.turn(point - from);
            return Walk::Going;
        }
        *route = Route::default();
        Walk::Over
    }

    /// The same, up to another actor.
    pub(crate) fn walk_up_to(&mut self, me: Handle, target: Handle, pace: f64) -> Walk {
        self.walk(me, self.doorstep(me, target).unwrap_or(self[target].position), pace)
    }

    /// Where a unit would stand beside a building or a site, if it can get there.
    pub(crate) fn doorstep(&self, me: Handle, target: Handle) -> Option<DVec2> {
        self.grid.doorstep(self[target].footprint?, self[me].position, Grid::room_for(self[me].radius))
    }
}
