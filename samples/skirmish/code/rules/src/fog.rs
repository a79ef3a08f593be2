//! What each team sees, and the enemy buildings that it remembers.

use std::collections::BTreeMap;

use glam::DVec2;

use crate::{Battle, Grid, Handle};

/// An enemy building as it was last seen.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Sighting {
    /// Its middle.
    pub position: DVec2,
    /// The share of it that was done.
    pub built: f64,
}

/// One team's fog of war.
#[derive(Clone, Debug)]
pub struct Fog {
    /// The enemy buildings that it has seen, and has not seen to be gone.
    pub remembered: BTreeMap<Handle, Sighting>,
    corner: DVec2,
    size: i32,
    /// The tick after the one on which each cell was last seen, or 0 for never.
    seen: Vec<u32>,
    /// The same for the latest look.
    now: u32,
}

impl Fog {
    /// Teams look around once in this many ticks.
    pub const PERIOD: u32 = 5;

    pub(crate) fn new(grid: &Grid) -> Self {
        let seen = vec![0; grid.size.pow(2) as usize];
        Self { remembered: BTreeMap::new(), corner: grid.corner, size: grid.size, seen, now: 1 }
    }

    /// Whether a point is in sight.
    pub fn sees(&self, point: DVec2) -> bool {
        self.last_seen(point) == Some(self.now - 1)
    }

    /// Whether each cell is in sight, row by row.
    pub fn cells(&self) -> impl Iterator<Item = bool> {
        self.seen.iter().map(|&seen| seen == self.now)
    }

    pub(crate) fn last_seen(&self, point: DVec2) -> Option<u32> {
        let cell = (point - self.corner).as_ivec2().map(|at| at.clamp(0, self.size - 1));
        self.seen[(cell.y * self.size + cell.x) as usize].checked_sub(1)
    }

    fn lift(&mut self, point: DVec2, radius: f64) {
        let (middle, size) = (point - self.corner - 0.5, self.size);
        let span = |middle: f64, half: f64| {
            ((middle - half).ceil() as i32).clamp(0, size)..((middle + half + 1.0).floor() as i32).clamp(0, size)
        };
        for y in span(middle.y, radius) {
            let row = span(middle.x, (radius * radius - (f64::from(y) - middle.y).powi(2)).max(0.0).sqrt());
            self.seen[(y * size + row.start) as usize..(y * size + row.end) as usize].fill(self.now);
        }
    }
}

impl Battle {
    /// Whether an actor is a team's own, or any part of it is in the team's sight.
    pub fn is_seen_by(&self, team: usize, actor: Handle) -> bool {
        let (actor, fog) = (&self[actor], &self.teams[team].fog);
        actor.team == team
            || match actor.footprint {
                Some(footprint) => footprint.cells().any(|cell| fog.sees(self.grid.centre(cell))),
                None => fog.sees(actor.position),
            }
    }

    /// Whether a team sees an actor or remembers it. Everyone knows where the resource sites are.
    pub fn is_known_to(&self, team: usize, actor: Handle) -> bool {
        self[actor].team == 0 || self.teams[team].fog.remembered.contains_key(&actor) || self.is_seen_by(team, actor)
    }

    pub(crate) fn look_around(&mut self) {
        self.teams.iter_mut().for_each(|team| team.fog.now = self.tick + 1);
        for actor in self.actors.iter().filter(|actor| actor.is_alive() && actor.team != 0) {
            self.teams[actor.team].fog.lift(actor.position, self.rules.kinds[actor.kind].sight);
        }
        for building in self.handles() {
            let actor = &self[building];
            let (owner, is_alive) = (actor.team, actor.is_alive());
            if actor.is_unit() || owner == 0 {
                continue;
            }
            let sighting = Sighting { position: actor.position, built: actor.built };
            for team in (1..self.teams.len()).filter(|&team| team != owner) {
                match (self.is_seen_by(team, building), is_alive) {
                    (true, true) => self.teams[team].fog.remembered.insert(building, sighting),
                    (true, false) => self.teams[team].fog.remembered.remove(&building),
                    _ => None,
                };
            }
        }
    }
}
